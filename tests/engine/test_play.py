"""Combinations of house rules that the scenarios leave out, and the words of refusals."""

import pickle

import pytest

from eights import Card, EightsError, IllegalMoveError, Move, NotationError
from eights.engine.record import from_record
from eights.text.narration import narrate, reckoning
from tests.support import position, record

VANDATTA = {"extends": "vandatta"}
AMERICAN = {"extends": "american-8"}


@pytest.mark.parametrize(
    ("text", "standard"),
    [
        (" PLAY  t♥ ", "play 10H"),
        ("play 8♣\ufe0f ♥\ufe0f Call", "play 8C H call"),
        ("play 8c Hearts", "play 8C H"),
        ("Draw\r\n", "draw"),
    ],
)
def test_notation_is_forgiving(text, standard):
    assert str(Move.parse(text)) == standard


@pytest.mark.parametrize(
    "text", ["", "play", "play call", "play H", "play 11H", "draw 2", "pass call", "play 8C H H"]
)
def test_unreadable_moves(text):
    with pytest.raises(NotationError):
        Move.parse(text)


def test_a_card_is_the_same_object_in_another_process():
    assert pickle.loads(pickle.dumps(Card("qs"))) is Card("QS")


@pytest.mark.parametrize(
    ("hand", "details", "move", "words"),
    [
        ("8H 2H", VANDATTA | {"pile": "AH"}, "play 8H S", "An 8 cannot be played on an Ace."),
        ("AH", VANDATTA, "play AH", "You cannot go out on an Ace."),
        ("KD", {}, "play KD", "The same colour is not enough: play hearts or a 6."),
        ("KC", {}, "play KC", "The King of clubs does not match the 6 of hearts by suit or rank."),
        ("6S", VANDATTA, "play 6S 6S", "You do not hold the 6 of spades 2 times."),
        ("8C", {}, "play 8C", "Name a suit"),
        ("2H", {}, "draw", "while you have a card to play"),
        ("2S", {}, "pass", "while you can still draw"),
    ],
)
def test_refusals_say_why(hand, details, move, words):
    with pytest.raises(IllegalMoveError) as caught:
        position(hand, "KS", **details).move(move)
    assert words in str(caught.value)


def test_stacks_that_differ_in_their_middle_order_count_once():
    moves = position("JH JC JD JS 2C", "KC", **VANDATTA).legal_moves()
    sizes = [len(move.cards) for move in moves if move.kind == "play"]
    assert [sizes.count(size) for size in (1, 2, 3, 4)] == [1, 3, 6, 3]


def test_others_draw_before_the_direction_turns():
    cards = {"9": {"others_draw": 1, "reverse": True}}
    game = position("9H 2C", "KC", "QC", cards=cards, moves=["play 9H"])
    assert (game.view(1).hand, game.view(2).hand, game.turn) == (("KC", "3D"), ("QC", "4D"), 2)


def test_two_reverses_cancel():
    game = position("AH AS 2C", "KC", "QC", stacking=True, moves=["play AH AS"], **AMERICAN)
    assert (game.view(0).direction, game.turn) == (1, 1)


def test_a_debt_in_a_stack_outranks_again_and_skip():
    cards = {"9H": {"again": True}, "9S": {"skip": True}, "9C": {"next_draws": 3}}
    game = position("9H 9S 9C 2C", "KC", "QC", stacking=True, cards=cards, moves=["play 9H 9C 9S"])
    assert (game.turn, game.view(1).debt) == (1, 3)


def test_a_debt_with_nothing_to_draw_is_paid_short_and_is_no_pass():
    moves = ["play 2H", "draw", "pass"]
    game = position("2H 9S", "KC", stock="", reshuffle=False, moves=moves, **AMERICAN)
    assert (game.turn, game.view(1).counts) == (1, (1, 1))


def test_a_call_stands_through_a_draw_of_nothing():
    moves = ["play 2H call", "play AH"]
    game = position("2H 3H 4H", "AH 9C JC", stock="", reshuffle=False, moves=moves, **VANDATTA)
    assert game.view(0).called == (True, False)


def test_a_call_made_too_early_does_nothing():
    moves = ["play 2H call", "play KH", "play 3H 3C"]
    game = position("2H 3H 3C 4H", "KH 9C JC 2C", moves=moves, **VANDATTA)
    assert game.view(0).counts[0] == 4


def test_a_missed_call_with_nothing_to_draw_still_goes_out():
    game = position("6S 6C", "KC", stock="", reshuffle=False, moves=["play 6S 6C"], **VANDATTA)
    assert game.view(0).results[-1].went_out == 0


def test_going_out_on_the_last_allowed_move_is_not_blocked():
    assert position("2H", "KC", max_moves=1, moves=["play 2H"]).view(0).results[-1].blocked is None


def test_tied_lowest_hands_each_collect_a_blocked_round():
    game = position("2S", "2C", "KC", stock="", scoring="winner-collects", moves=["pass"] * 3)
    assert game.scores == (10, 10, 0)


def test_when_all_are_eliminated_at_once_the_best_total_wins():
    game = position("KS", "9C", stock="", target=5, eliminate=True, moves=["pass"] * 2)
    assert game.winners == (1,)


def test_no_round_is_dealt_early_or_after_the_game():
    with pytest.raises(IllegalMoveError, match="Round 1 is not over"):
        position("2H", "KC").next_round()
    with pytest.raises(IllegalMoveError, match="The game is over"):
        position("2H", "KC", rounds=1, moves=["play 2H"]).next_round()


def test_a_negative_seat_is_not_the_last_seat():
    with pytest.raises(EightsError, match="no seat -1"):
        position("2H", "KC").view(-1)


def test_only_the_drawer_is_told_the_card():
    game = position("2S", "KC", moves=["draw"])
    told = [
        narrate(game.view(seat).events[-1], game.rules, game.players, seat) for seat in (0, 1, None)
    ]
    assert told == ["You draw 3♦.", "North draws a card.", "North draws a card."]


def test_the_reckoning_adds_up():
    assert reckoning(position("2H", "8C KS", moves=["play 2H"]).view(0)) == [
        "North: no cards left. Scores 0, total 0.",
        "East: 8♣ K♠ left, 50 + 10 = 60 points. Scores 60, total 60.",
    ]


def count_lines(written, depth):
    """How many sequences of `depth` moves follow a position."""
    game = from_record(written)
    if depth == 1:
        return len(game.legal_moves())
    [played] = written["rounds"]
    return sum(
        count_lines(written | {"rounds": [played | {"moves": [*played["moves"], move]}]}, depth - 1)
        for move in map(str, game.legal_moves())
    )


@pytest.mark.parametrize(
    ("preset", "lines"),
    [
        ("crazy-eights", 333),
        ("vandatta", 2199),
        ("american-8", 225),
        ("vandatta-traditional", 1050),
    ],
)
def test_move_counts_at_a_fixed_depth_do_not_change(preset, lines):
    written = record("2H 6S 6C 8D AH", "2S 2C QH 8H KS", extends=preset, stock="3D 4D 5H 7S 9D JC")
    assert count_lines(written, 4) == lines
