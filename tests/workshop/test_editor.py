import json
from random import Random

import pytest
import tomli_w

from eights import Rules, presets
from eights.engine.rules.file import parse_rules
from tests.support import random_table


def describe(api, preset="crazy-eights", **changes):
    rules = {"extends": preset} | changes
    return api.post("rules/describe", json={"rules": rules, "preset": preset}).json()


@pytest.mark.parametrize("seed", range(25))
def test_rules_keep_their_meaning_through_import_export_and_a_link(api, seed):
    rules, _ = random_table(Random(seed))
    opened = api.post("rules/import", content=tomli_w.dumps(rules.to_dict())).json()
    described = api.post("rules/describe", json=opened).json()
    linked = api.post("unpack", json={"code": described["code"]}).json()
    for result in (parse_rules(described["toml"].encode()), Rules.from_dict(linked)):
        assert [result.card(card) for card in described["cards"]] == [
            rules.card(card) for card in described["cards"]
        ]
        assert result.model_dump(exclude={"cards"}) == rules.model_dump(exclude={"cards"})


@pytest.mark.parametrize("preset", presets.NAMES)
def test_a_file_that_extends_nothing_is_set_beside_the_preset_most_like_it(api, preset):
    text = tomli_w.dumps(Rules.preset(preset).changed({"hand": 4}).to_dict())
    assert api.post("rules/import", content=text).json()["preset"] == preset


def test_a_file_stays_with_the_preset_that_it_names(api):
    like_american_8 = "[cards]\nQ.skip = true\nA.reverse = true\n2.next_draws = 2"
    assert api.post("rules/import", content=like_american_8).json()["preset"] == "crazy-eights"
    written = '\ufeffExtends = "Vandatta"\r\nhand = 4\r\n'
    opened = api.post("rules/import", content=written).json()
    assert (opened["preset"], opened["rules"]["hand_for_two"]) == ("vandatta", 4)


@pytest.mark.parametrize(
    ("content", "status", "message"),
    [
        (b"hand = ", 422, "not valid TOML"),
        (b"\xff\xfe\x00", 422, "not UTF-8"),
        (b"hnad = 4", 422, "Did you mean 'hand'?"),
        (b'extends = "other.toml"', 422, "There is no preset"),
        (b"#" * 100_000, 413, "at most 64 KB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_damaged_file_is_refused_with_the_cause(api, content, status, message):
    response = api.post("rules/import", content=content)
    assert response.status_code == status
    assert message in response.json()["detail"]


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"target": 0}, "target"),
        ({"hand": 99}, "hand"),
        ({"eliminate": True, "scoring": "winner-collects"}, "eliminate"),
        ({"cards": {"QS": {"skip": True, "next_draws": 5}}}, "cards.QS"),
    ],
)
def test_a_conflict_is_a_plain_sentence_with_the_key_of_its_control(api, changes, key):
    conflict = describe(api, **changes)["conflict"]
    assert conflict["key"] == key
    assert conflict["reason"][0].isupper()
    assert not set(conflict["reason"]) & set("(_")


def test_a_deal_too_big_for_a_full_table_is_a_warning(api):
    assert "to 4 players leaves no card" in describe(api, hand=13)["deal_warning"]
    assert describe(api, hand=7)["deal_warning"] is None


@pytest.mark.slow
def test_the_report_sets_rules_beside_their_preset_and_warns(api):
    body = {"rules": {"extends": "vandatta", "max_moves": 3}, "preset": "vandatta", "players": 3}
    report = api.post("balance", json=body).json()
    assert report["preset"]["name"] == "Vandatta"
    assert "never end" in report["warnings"][0]


@pytest.mark.parametrize(
    "change",
    [
        {"players": 1},
        {"players": 10**30},
        {"preset": "none"},
        {"rules": {"hand": 15}},
        {"rules": {"name": json.loads("[" * 500 + "]" * 500)}},
    ],
)
def test_a_report_that_cannot_be_made_is_refused(api, change):
    body = {"rules": {}, "preset": "vandatta", "players": 4} | change
    assert api.post("balance", json=body).status_code == 422
