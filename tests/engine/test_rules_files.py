import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eights import Card, Rules, RulesError, load_rules, presets
from eights.engine.cards import RANKS, STANDARD_DECK
from eights.engine.rules.file import parse_rules, with_assignments
from eights.engine.rules.settings import CARD_KEYS, GAME_KEYS, CardRule, Settings
from eights.text.how_to_play import how_to_play
from eights.text.settings import json_schema

CLEAN = """\
name = "True = FALSE"
extends = "vandatta"
match_by = "colour"
stacking = false

[cards.10H]
not_on = ["A", "8"]
starter = "all-draw"
"""


def rules(text):
    return parse_rules(text.encode())


@pytest.mark.parametrize(
    ("preset", "points"),
    [
        ("crazy-eights", [1, 2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10]),
        ("american-8", [1, 2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10]),
        ("vandatta", [5, 1, 1, 1, 1, 1, 1, 10, 1, 1, 1, 1, 1]),
        ("vandatta-traditional", [15, 5, 5, 5, 5, 5, 5, 25, 5, 10, 10, 10, 10]),
    ],
)
def test_the_points_of_each_preset(preset, points):
    assert [Rules.preset(preset).card(card).points for card in STANDARD_DECK] == points * 4


@pytest.mark.parametrize(
    "written",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "  \r\n\r\n"),
        CLEAN.replace("stacking = ", "stacking\xa0=\xa0"),
        CLEAN.replace("colour", " Color "),
        CLEAN.replace("stacking = false", "Stacking = False"),
        CLEAN.replace("10H", '"t♥"').replace('["A", "8"]', '["a", 8]'),
        CLEAN.upper().replace("TRUE", "True"),
    ],
)
def test_a_file_as_people_type_it_means_the_same(written):
    assert rules(written) == rules(CLEAN)
    assert rules(written).name == "True = FALSE"


def test_hand_alone_sets_the_hand_for_two():
    assert rules("hand = 4").hand_for_two == 4
    assert rules("hand = 4\nhand_for_two = 9").hand_for_two == 9


def test_a_file_without_a_name_is_house_rules():
    assert rules("").name == rules('extends = "vandatta"').name == "House rules"
    assert rules("").changed({"name": "Crazy Eights"}) == Rules.preset("crazy-eights")


def test_a_single_card_overrides_its_rank_key_by_key():
    house = rules("cards.8S.points = 1\ncards.8.points = 2\ncards.8.reverse = true")
    assert (house.card(Card("8S")).points, house.card(Card("8H")).points) == (1, 2)
    assert house.card(Card("8S")).wild and house.card(Card("8S")).reverse


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("stackin = true", "stackin: unknown key. Did you mean 'stacking'?"),
        ("[cards.J]\nskipp = true", "cards.J.skipp: unknown key. Did you mean 'skip'?"),
        ("[cards.J]\nhand = 3", "move it above"),
        ("skip = true", "It belongs to a card"),
        ('extends = "vandata"', "extends: There is no preset 'vandata'. Did you mean 'vandatta'?"),
        ('extends = "../mine.toml"', "extends: There is no preset"),
        ("extends = 3", "extends: must be the name"),
        ("hand = 16", "hand: must be a whole number from 1 to 15."),
        ("hand = true", "hand: must be a whole number"),
        ("stacking = 1", "stacking: must be true or false"),
        ('match_by = "suite"', "Did you mean 'suit'?"),
        ("match_by = colour", "Words go in straight quotes"),
        (f'name = "{"x" * 61}"', "name: must be text of at most 60"),
        ("hand = 3\nHand = 4", "hand: is set twice"),
        ("cards.T.points = 1\ncards.10.points = 2", "cards.10: is set twice"),
        ("cards.11.points = 1", "cards.11: is not a rank"),
        ("cards.8 = 3", "cards.8: must be a table"),
        ('cards.8.not_on = ["X"]', "cards.8.not_on: must be a list of ranks"),
        ('cards.8.not_on = "A"', "cards.8.not_on: must be a list of ranks"),
        ('extends = "american-8"\ncards.QS.next_draws = 5', "cards.QS: One card cannot make"),
        ("target = 0", "target: The game would never end"),
        ('extends = "vandatta"\neliminate = true', "eliminate: Putting players out needs"),
        ('eliminate = true\nscoring = "winner-collects"', "it would put the leader out"),
        ("".join(f'cards.{rank}.starter = "returned"\n' for rank in RANKS), "cards: Every card"),
        ("".join(f"cards.{rank}.points = 0\n" for rank in RANKS), "target: That score can never"),
        ("#" * 65_537, "at most 64 KB"),
        ("hand = " + "[" * 30_000, "nested too deeply"),
        ("a" + ".a" * 30_000 + " = 1", "nested too deeply"),
        ("hand = " + "9" * 5000, "not valid TOML: a number is far too long."),
        ('{"format": 1, "rules": {}}', "This is a saved game"),
    ],
    ids=lambda text: text[:30],
)
def test_wrong_rules_name_the_key_and_the_reason(text, words):
    with pytest.raises(RulesError) as caught:
        rules(text)
    assert words in str(caught.value)


def test_errors_name_the_file(tmp_path):
    path = tmp_path / "ours.toml"
    for content, words in [(b"hand = 0", "hand"), ("hand = 5".encode("utf-16"), "not UTF-8")]:
        path.write_bytes(content)
        with pytest.raises(RulesError, match=rf"ours\.toml: .*{words}"):
            load_rules(str(path))
    with pytest.raises(RulesError, match="Cannot read the file"):
        load_rules(tmp_path)
    with pytest.raises(RulesError, match="Did you mean 'crazy-eights'"):
        load_rules("crazy8s")


def test_control_characters_in_a_name_become_visible():
    assert rules(r'name = "\u001b[31m[b]\u202e"').name == "␛[31m[b]\ufffd"


def test_assignments_apply_together_and_keep_the_name():
    assignments = ["target=0", "Rounds = 3", "match_by=Color", "cards.qs.not_on=[A,8]", "hand=4"]
    house = with_assignments(Rules.preset("crazy-eights"), assignments)
    assert (house.name, house.rounds, house.match_by) == ("Crazy Eights", 3, "colour")
    assert (house.card(Card("QS")).not_on, house.hand_for_two) == (("A", "8"), 4)


@pytest.mark.parametrize("assignment", ["hand", "=3", "cards=1", "cards.J=1", "extends=vandatta"])
def test_wrong_assignments(assignment):
    with pytest.raises(RulesError):
        with_assignments(Rules.preset("vandatta"), [assignment])


values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 20) | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*CardRule.model_fields, "8", "qs"]), inner, max_size=3)
    ),
)


@given(st.dictionaries(st.sampled_from(["extends", *Settings.model_fields]), values, max_size=2))
def test_any_values_give_rules_or_a_rules_error(written):
    try:
        assert how_to_play(Rules.from_dict(written))
    except RulesError as error:
        assert error.key


def other_values(key, current):
    if key.kind in ("ranks", "cards"):
        return [["3"]]
    if key.kind == "number":
        return [{"two_decks_from": 3}.get(key.name, current + 1)]
    choices = {"switch": [not current], "text": ["Mau"], "choice": key.choices}[key.kind]
    return [value for value in choices if value != current]


# Rules under which every key has something to do.
BUSY = Rules.preset("vandatta").changed(
    {"target": 50, "cards": {"2": {"next_draws": 2}, "3": {"reverse": True, "finish": "draws"}}}
)
DEBTS = {"cards": {name: {"next_draws": 1} for name in ("J", "QS")}}
NEEDS = {
    "halts_add_up": {"cards": {"4": {"skip": True, "answered_by": ["4"]}}},
    "backwards": DEBTS,
    "challenge": DEBTS,
}
CHANGES = [
    {key.name: value}
    for key in GAME_KEYS.values()
    for value in other_values(key, getattr(BUSY, key.name))
    if key.group
] + [
    {"cards": {name: {key.name: value}}}
    for name in ("J", "QS")
    for key in CARD_KEYS.values()
    for value in other_values(key, getattr(BUSY.card(Card("QS")), key.name))
]


@pytest.mark.parametrize("change", CHANGES, ids=str)
def test_every_setting_shows_in_the_how_to_play(change):
    needs = [keys for name, keys in NEEDS.items() if name in str(change)]
    before = BUSY.changed(*needs or [{}])
    assert how_to_play(before.changed(change)) != how_to_play(before)


def test_the_published_schema_is_current():
    published = Path(__file__).parents[2] / "docs" / "rules.schema.json"
    assert json.loads(published.read_text()) == json_schema()
    assert set(presets.NAMES) < set(json_schema()["properties"]["extends"]["enum"])
