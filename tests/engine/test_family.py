"""The keys of the national games: what the scenarios leave out, and the words for it."""

import json
from collections import Counter
from random import Random

import pytest

from eights import (
    Card,
    Game,
    IllegalMoveError,
    NotationError,
    RecordError,
    Rules,
    RulesError,
    load_rules,
    presets,
)
from eights.engine.deal import cut_for_dealer
from eights.engine.record import from_record, to_record
from eights.engine.rules.file import parse_rules, with_assignments
from eights.engine.rules.samples import random_table
from eights.engine.rules.settings import CARD_KEYS, GAME_KEYS
from eights.engine.rules.warnings import idle_keys
from eights.files import load_played
from eights.text.narration import narrate, needed, reckoning, verdict
from tests.support import NAMES, position, record

SHORT = {"pile": "KH", "stock": "9D 10D QD"}


def log(game, seat=None):
    view = game.view(seat)
    return [narrate(event, view.rules, view.players, seat) for event in view.events]


@pytest.mark.parametrize(
    ("preset", "players", "cards"),
    [("mau-mau", 2, 32), ("tschau-sepp", 3, 36), ("pesten", 4, 54), ("pesten", 5, 108)],
)
def test_the_deck_is_the_games_own(preset, players, cards):
    view = Game(preset, NAMES[:players], seed=1).view(0)
    assert sum(view.counts) + view.stock + 1 == cards


def test_a_single_joker_is_the_red_and_nobody_cuts_one():
    rules = Rules.from_dict({"jokers": 1})
    assert rules.deck[-2:] == ("KS", "XR")
    rng = Random(0)
    assert "XR" not in {card for _ in range(200) for _, card in cut_for_dealer(rules, 7, rng)[1]}


def test_a_table_is_refused_if_a_later_deal_to_two_would_leave_no_starter():
    short = {"without": list("234567"), "hand": 3, "hand_for_two": 14}
    Rules.from_dict(short).check_table(3)
    with pytest.raises(RulesError, match="14 cards each to 2 players"):
        Rules.from_dict(short | {"eliminate": True}).check_table(3)


@pytest.mark.parametrize(
    ("hands", "details", "move", "words"),
    [
        (["AH 9S", "9H AC"], {"extends": "prsi", "moves": ["play AH"]}, "play 9H", "miss this"),
        (["AH 9S", "9H AC"], {"extends": "prsi", "moves": ["play AH"]}, "draw", "cannot draw on"),
        (["9H 9S", "9C"], {"extends": "prsi"}, "pass", "while you have a card to play"),
        (["9H 9S", "9C"], {"extends": "mau-mau", "moves": ["draw"]}, "play 9H", "drew last"),
        (["9H 9S", "9C"], {"extends": "mau-mau", "moves": ["draw"]}, "play 9D", "not enough"),
        (["XR 9S", "9C"], {"extends": "pesten"}, "play XR H", "The red joker names no suit."),
        (["2H 9S", "5H 5C"], {"extends": "last-card", "moves": ["play 2H call"]}, "play 5H", "owe"),
    ],
)
def test_refusals_say_why(hands, details, move, words):
    with pytest.raises(IllegalMoveError, match=words):
        position(*hands, **SHORT, **details).move(move)


def test_an_error_has_a_code_and_parameters():
    with pytest.raises(IllegalMoveError) as caught:
        position("8H 2H", "KS", extends="vandatta", pile="AH").move("play 8H S")
    assert (caught.value.code, caught.value.params) == ("refusal.not_on", {"rank": "8", "top": "A"})


def test_an_error_keeps_only_the_start_of_a_huge_text():
    with pytest.raises(NotationError) as caught:
        Card("x" * 1_000_000)
    assert len(caught.value.params["text"]) == 2000


def test_a_halt_is_told():
    game = position("AH 9S", "AC 9H", extends="prsi", moves=["play AH"], **SHORT)
    assert str(needed(game.view(1))) == "Miss a turn, or answer with an Ace"
    game.move("pass")
    assert log(game, 1)[-2:] == ["You must miss a turn, or pass that on.", "You miss your turn."]


def test_a_cancelled_debt_is_told():
    game = position("JS 9S 9C", "JH 9H 4C", extends="switch", pile="6S", moves=["play JS"])
    assert str(needed(game.view(1))) == "Draw 5 cards, or answer with a 2 or a Jack"
    game.move("play JH")
    assert log(game)[-1] == "East cancels the debt of 5 cards."


def test_a_new_level_is_told_and_changes_the_wild_cards():
    game = position("2H", "7S", extends="countdown", countdown=4, moves=["play 2H"])
    assert "You reach level 3: your 3s are wild." in log(game, 0)
    assert (game.view(0).wild, game.view(0).levels, game.view(1).wild) == (("3D",), (3, 4), ())


def test_every_deal_starts_the_levels_afresh():
    moves = ["play 3H", "play KH", "play 3H"]
    details = {"countdown": 2, "target": 2, "two_decks_from": 2, "stock": "3H 4D"}
    game = position("3H", "KH KS", extends="countdown", moves=moves, **details)
    assert game.view(0).levels == (1, 2)
    game.next_round()
    assert game.view(0).levels == (2, 2)


def test_the_games_own_word_is_called():
    game = position("9H 9S", "9C", extends="mau-mau", moves=["play 9H call"], **SHORT)
    assert log(game)[-1] == 'North calls "Mau".'


def test_wins_are_counted_as_wins():
    view = position("9H", "9C", extends="prsi", target=1, moves=["play 9H"], **SHORT).view(0)
    assert reckoning(view) == [
        "North: no cards left. Wins the round, and has 1 win.",
        "East: 9♣ left. Has 0 wins.",
    ]
    assert verdict(view, 0) == "You win with 1 win."


def test_a_doubled_round_says_why():
    view = position("JH", "9C", extends="mau-mau", moves=["play JH C"], **SHORT).view(0)
    assert "Scores 18 (times 2 for the Jack of hearts)" in reckoning(view)[1]


def test_a_player_called_you_is_not_taken_for_the_reader():
    game = from_record(record("5H 2C", "KC", moves=["play 5H"]) | {"players": ["You", "East"]})
    assert (log(game, 1)[-1], log(game, 0)[-1]) == ("“You” plays 5♥.", "You play 5♥.")


def test_a_starter_cannot_act_for_a_dealer_who_is_out():
    rules = {"target": 5, "eliminate": True, "cards": {"Q": {"again": True, "starter": "acts"}}}
    written = record("2H", "2C", "KC", moves=["play 2H"], **rules)
    later = {"dealer": 2, "hands": [["2H"], ["2C"], []], "pile": ["QH"], "stock": []}
    with pytest.raises(RecordError, match="South is out of the game"):
        from_record(written | {"rounds": [*written["rounds"], later]})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('without = ["joker"]', "without: must be a list of at most 9 ranks"),
        ("without = [2, 3, 4, 5, 6, 7, 8, 9, 10, 'J']", "without: must be a list of at most 9"),
        ("jokers = 3", "jokers: must be a whole number from 0 to 2"),
        (f'call_word = "{"x" * 21}"', "call_word: must be text of at most 20"),
        ('cards.2.answered_by = ["1H"]', "cards.2.answered_by: must be a list of ranks and cards"),
        ("countdown = 2\nreshuffle = false", "countdown: Counting down"),
        ('scoring = "wins"\neliminate = true', "eliminate: Putting players out cannot"),
        ('extends = "prsi"\nscoring = "penalty"', "target: That score can never"),
    ],
)
def test_wrong_rules_name_the_key_and_the_reason(text, words):
    with pytest.raises(RulesError, match=words):
        parse_rules(text.encode())


def test_the_new_keys_as_people_type_them_mean_the_same():
    typed = (
        'Extends = "Mau Mau"\r\nWithout = [2, " t "]\r\nJokers = 1\r\nAfter-Draw = "None"\r\n'
        'call_word = " Mau Mau! "\r\n[Cards.Joker]\r\nAnswered_By = ["JOKER", "q♠", 7]\r\n'
    )
    assignments = ["without=2,10", "jokers=1", "after_draw=none", "call_word=Mau Mau!"]
    assignments += ["cards.joker.answered_by=[joker,Q♠,7]", "name=House rules"]
    rules = parse_rules(typed.encode())
    assert rules == with_assignments(Rules.preset("mau-mau"), assignments)
    assert (rules.call_word, rules.without) == ("Mau Mau!", ("2", "10"))
    assert rules.card(Card("xr")).answered_by == ("joker", "QS", "7")


@pytest.mark.parametrize(
    ("typed", "preset"),
    [
        ("vändåtta", "vandatta-lappen"),
        ("VA\u0308NDA\u030aTTA", "vandatta-lappen"),
        ("Vandatta", "vandatta"),
        ("Mau Mau", "mau-mau"),
        ("maumau", "mau-mau"),
        ("prší", "prsi"),
        ("8 americain", "huit-americain"),
        ("huit américain", "huit-americain"),
        ("Classic Crazy Eights", "crazy-eights-classic"),
    ],
)
def test_a_game_is_found_by_its_name_as_people_type_it(typed, preset):
    assert load_rules(typed) is Rules.preset(preset)


def test_a_file_keeps_its_name_when_a_later_game_has_it_too(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("switch", "vandatta"):
        (tmp_path / name).write_text("hand = 3")
    assert (load_rules("switch").hand, load_rules("vandatta").hand) == (3, 7)


def test_a_record_leaves_out_a_later_key_only_where_that_changes_nothing():
    cards = {"Q": {"anywhere": True}, "QS": {"anywhere": False}, "KS": {"finish_times": 1}}
    rules = Rules.from_dict({"jokers": 0, "cards": cards | {"joker": {"points": 5}}})
    written = rules.to_dict()
    assert "jokers" not in written and "joker" not in written["cards"]
    assert (written["cards"]["QS"], written["cards"]["KS"]) == ({"anywhere": False}, {})
    assert Rules.from_dict(written) == rules
    assert set(rules.to_dict(complete=True)) == {"extends", "cards", *GAME_KEYS}


def test_a_changed_copy_is_not_taken_for_its_original():
    rules = Rules.preset("vandatta")
    assert hash(rules) and len(rules.deck) == 52
    copy = rules.model_copy(update={"jokers": 2})
    assert copy != rules
    assert (len(copy.deck), copy.to_dict()["jokers"]) == (54, 2)


def test_a_record_without_a_round_is_a_new_game_but_nothing_to_look_back_on(tmp_path):
    empty = to_record(Game("prsi", NAMES[:3]), finished_only=True)
    assert from_record(empty).view(0).counts == (4, 4, 4)
    (tmp_path / "game.json").write_text(json.dumps(empty))
    with pytest.raises(RecordError, match="no round yet"):
        load_played(tmp_path / "game.json")


def test_random_rules_reach_every_key_and_choice():
    seen = Counter()
    for seed in range(150):
        rules, _ = random_table(Random(seed))
        for holder, keys in [(rules, GAME_KEYS), *((r, CARD_KEYS) for r in rules.cards.values())]:
            for key in keys.values():
                if (value := getattr(holder, key.name)) != key.default:
                    seen.update([key.name, (key.name, value)])
    for key in (GAME_KEYS | CARD_KEYS).values():
        assert seen[key.name] > 5, key.name
        if key.kind == "choice":
            assert all(seen[key.name, choice] for choice in set(key.choices) - {key.default})


@pytest.mark.parametrize("preset", presets.NAMES)
def test_no_preset_has_a_key_that_does_nothing(preset):
    assert idle_keys(Rules.preset(preset), presets.read(preset)["extends"]) == {}


@pytest.mark.parametrize(
    ("preset", "assignment", "words"),
    [
        ("american-8", "cards.Q.answerable=true", "(answered_by)"),
        ("crazy-eights", "cards.Q.answerable=true", "(next_draws)"),
        ("mau-mau", "cards.7.answerable=true", "only the listed cards"),
        ("crazy-eights", "cards.5.answered_by=5", "neither skips"),
        ("mau-mau", "cards.2.skip=true", "no such card"),
        ("crazy-eights", "cards.joker.points=50", "no such card"),
        ("mau-mau", "cards.7.answered_by=7,2", "2 in this list"),
        ("crazy-eights", "cards.8.follow=anything", "(wild)"),
        ("pesten", "cards.XR.anywhere=true", "a joker always"),
        ("crazy-eights", "cards.K.stack=false", "(stacking)"),
        ("crazy-eights", "cards.K.starter=acts", "who moves next"),
        ("vandatta", "cards.8.finish_times=2", "(finish)"),
        ("prsi", "cards.K.points=4", "(scoring)"),
        ("prsi", "draw_limit=3", "one draw at most"),
        ("crazy-eights", "pass_early=false", "(draw_by_choice)"),
        ("crazy-eights", "call_word=Mau", "(call_at)"),
        ("crazy-eights", "after_debt=turn", "(next_draws)"),
        ("crazy-eights", "reverse_for_two=true", "(reverse)"),
        ("crazy-eights", "finish_penalty=2", "no last card"),
        ("crazy-eights", "two_decks_from=9", "(max_players)"),
    ],
)
def test_a_key_that_can_do_nothing_gets_a_warning(preset, assignment, words):
    [(key, reason)] = idle_keys(
        with_assignments(Rules.preset(preset), [assignment]), preset
    ).items()
    assert key == assignment.partition("=")[0]
    assert words in str(reason)


def test_what_is_only_inherited_gets_no_warning():
    rules = Rules.preset("vandatta").changed({"without": ["2", "3"], "stacking": False})
    assert idle_keys(rules, "vandatta") == {}
