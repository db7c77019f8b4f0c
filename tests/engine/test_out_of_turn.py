"""Moves out of turn, runs, hands that change places, and the deck of four colours."""

import re
from itertools import islice
from random import Random

import pytest

from eights import Event, Game, IllegalMoveError, Move, NotationError, Rules, RulesError, presets
from eights.catalogue import languages, render, speaking
from eights.engine.cards import STANDARD_DECK
from eights.engine.listing import MAX_LISTED_RUNS
from eights.engine.record import to_record
from eights.engine.rules.switches import clashes, with_switches
from eights.engine.rules.warnings import idle_keys
from eights.text.cards import card_note
from eights.text.how_to_play import how_to_play
from eights.text.narration import move_message, narrate, needed, reckoning
from tests.support import NAMES, position, random_play

COLOURS = {"extends": "four-colours"}
SWITCHES = [(game, name) for game in presets.NAMES for name in presets.switches(game)]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("PLAY xr red Demand t swap 2 CALL", "play XR H demand 10 swap 2 call"),
        (" 2 :catch", "2: catch"),
        ("1: play 6h", "1: play 6H"),
        ("Challenge", "challenge"),
    ],
)
def test_notation(typed, written):
    assert str(Move.parse(typed)) == written


@pytest.mark.parametrize(
    "typed",
    ["play JH demand", "play JH demand 14", "play 7H swap", "play 7H swap 1 demand 7", "2:"],
)
def test_what_is_not_notation(typed):
    with pytest.raises(NotationError):
        Move.parse(typed)


def test_the_round_says_who_must_move_and_who_may():
    game = position("2H 3S", "3C", "2H 4C", "5C", moves=["play 2H"], cut_in=True, **COLOURS)
    assert game.movers == (1, (1, 2, 3, 0))
    offered = {seat: list(map(str, game.legal_moves(seat))) for seat in (0, 2, 3)}
    assert offered == {0: ["0: call"], 2: ["2: catch", "2: play 2H call"], 3: ["3: catch"]}
    assert [game.view(seat).can_cut_in for seat in (None, 0, 1, 2, 3)].count(True) == 1
    game.move("catch")
    assert game.movers == (1, (2,))


def test_a_record_names_the_seat_only_out_of_turn():
    moves = ["0: play 2H", "catch", "2: play 2H call", "0: draw"]
    game = position("2H 3S", "3C", "2H 4C", moves=moves, cut_in=True, **COLOURS)
    assert to_record(game)["rounds"][0]["moves"] == ["play 2H", "1: catch", *moves[2:3], "draw"]
    assert game.view(0).to_dict()["history"][1:3] == [[1, "catch"], [2, "play 2H call"]]


@pytest.mark.parametrize(
    ("rules", "moves", "reason"),
    [
        ({}, ["1: draw"], "It is North's turn."),
        ({}, ["play 2H", "2: play 2H"], "It is East's turn."),
        ({}, ["7: catch"], "There is no seat 7 at this table."),
        ({}, ["1: catch"], "Nobody can be caught now."),
        ({}, ["play 2H", "0: catch"], "You cannot catch yourself."),
        ({}, ["challenge"], "There is nothing to challenge."),
        ({}, ["play 2H demand 7"], "This play cannot demand a rank."),
        ({}, ["play 2H swap 1"], "This play swaps no hands."),
        ({}, ["play 3S"], "The blue 3 does not match the red 6 by colour, number or symbol."),
        ({"runs": True}, ["play 2H 3S"], "The blue 3 does not follow the red 2"),
        ({"missed_call": "penalised"}, ["play 2H", "1: catch"], "a missed call costs at once"),
        ({"cut_in": True}, ["2: play 2H"], "only straight after a play"),
        ({"cut_in": True}, ["play 2H", "2: play 4C"], "Only the red 2 can cut in now."),
    ],
)
def test_each_refusal_gives_its_reason(rules, moves, reason):
    game = position("2H 3S", "3C", "2H 4C", moves=moves[:-1], **COLOURS, **rules)
    with pytest.raises(IllegalMoveError, match=re.escape(reason)):
        game.move(moves[-1])


def seen_cards(game, kind):
    seats = (None, *range(len(game.players)))
    return [[e.cards for e in game.view(seat).events if e.kind == kind] for seat in seats]


def test_only_the_challenger_sees_the_challenged_cards():
    game = position("XB 2H 3S", "3C", "4C", moves=["play XB S", "challenge"], **COLOURS)
    assert seen_cards(game, "challenged") == [[()], [()], [("2H", "3S")], [()]]


def test_only_those_who_swap_see_the_hands():
    swapping = {"cards": {"7": {"hands": "swap"}}, **COLOURS}
    game = position("7H 3S", "3C", "4C", moves=["play 7H swap 2"], **swapping)
    both, neither = [("3S",), ("4C",)], [(), ()]
    assert seen_cards(game, "gave_hand") == [neither, both, neither, both]


def test_an_event_with_no_audience_is_shown_to_nobody():
    with pytest.raises(KeyError):
        Event("peeked", 0, ("2H",)).seen_by(1)


def test_a_hand_of_forty_lists_some_runs_and_accepts_any():
    hand = [card for card in STANDARD_DECK if card.rank not in ("A", "2", "J")]
    view = position(" ".join(hand), "2C", pile="2H", stock="", extends="black-jack").view(0)
    moves = view.legal_moves()
    assert len(moves) < MAX_LISTED_RUNS + len(hand)
    assert max(len(move.cards) for move in moves) > 20
    assert not any(map(view.refusal, moves))
    assert view.refusal(Move.parse("play 10H 9H 9S 8S 8C 7C 7D 6D 6H 5H")) is None


def test_a_fresh_deck_lists_first_copies_and_then_second_ones():
    deck = Rules.preset("four-colours").fresh_deck(2)
    assert (len(deck), len(set(deck[:54])), deck[-4:]) == (108, 54, ("XR", "XB", "XR", "XB"))


@pytest.mark.parametrize(
    ("keys", "at"),
    [
        ({"cards": {"K": {"backwards": True, "challenge": 1}}}, "cards.K"),
        ({"partners": True, "eliminate": True}, "partners"),
        ({"partners": True, "scoring": "places"}, "partners"),
        ({"eliminate": True, "scoring": "places"}, "eliminate"),
        ({"faces": "colors", "match_by": "colour"}, "match_by"),
    ],
)
def test_keys_that_cannot_go_together(keys, at):
    with pytest.raises(RulesError) as refused:
        Rules.from_dict(keys)
    assert refused.value.key == at


def test_partners_need_an_even_table():
    rules = Rules.from_dict({"partners": True})
    assert rules.table_sizes() == [4, 6]
    with pytest.raises(RulesError, match="even number"):
        Game(rules, NAMES[:5])


@pytest.mark.parametrize(
    ("key", "guess"),
    [("sounds", "rounds"), ("stackign", "stacking"), ("turns_left", None), ("jump_in", None)],
)
def test_only_a_mistyped_key_gets_a_guess(key, guess):
    with pytest.raises(RulesError) as refused:
        Rules.from_dict({key: True})
    assert re.findall("Did you mean '(.*)'", str(refused.value)) == [guess] * bool(guess)


@pytest.mark.parametrize(("game", "name"), SWITCHES)
def test_every_switch_does_something(game, name):
    preset = Rules.preset(game)
    rules = with_switches(preset, game, [name])
    assert how_to_play(rules) != how_to_play(preset)
    assert idle_keys(rules, game) == {}
    assert set(clashes(game, name)) <= {"places", "partners"} - {name}


@pytest.mark.parametrize("language", languages())
def test_four_colours_never_speaks_of_suits_or_courts(language):
    names = [name for name in presets.switches("four-colours") if name != "places"]
    rules = with_switches(Rules.preset("four-colours"), "four-colours", names)
    rng = Random(1)
    with speaking(language):
        standard = [render(Rules().message("card.suit", suit=suit)) for suit in "CDHS"]
        standard += [render(Rules().message("words.rank", value=rank)) for rank in "AJQK"]
        lines = [line for section in how_to_play(rules) for line in section.sentences]
        lines += [card_note(rules, card) for card in rules.deck]
        for game in islice(random_play(Game(rules, NAMES[:4], seed=1), rng), 300):
            view = game.view(game.turn or 0)
            lines += [narrate(event, rules, view.players, view.seat) for event in view.events[-3:]]
            lines += reckoning(view) if view.round_over else [render(needed(view))]
            lines += [render(move_message(move, rules, view)) for move in view.legal_moves()[:1]]
            refusal = view.refusal_message(Move("play", (rng.choice(rules.deck),)))
            lines += [render(refusal)] if refusal else []
    words = re.compile(rf"[♣♦♥♠]|\b({'|'.join(standard)}|suit|joker)s?\b")
    assert {line for line in lines if words.search(line)} == set()
