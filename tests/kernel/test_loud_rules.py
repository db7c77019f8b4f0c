"""What the bots make of runs, demands, swaps, challenges, cutting in, partners and places."""

from random import Random

import numpy as np
import pytest

from eights import Move, Rules
from eights.bots import LEVELS, make_bot, out_of_turn, search
from eights.bots.memory import Memory
from eights.engine.cards import STANDARD_DECK
from eights.engine.rules.switches import with_switches
from eights.kernel.simulation.bulk import play_bulk
from tests.kernel.test_inference import deals
from tests.support import position

strong = pytest.mark.parametrize("level", ["hard", "expert"])
COLOURS = {"extends": "four-colours"}
SWAPS = {"cards": {"7": {"hands": "swap"}}}
CATCHING = {"call_at": 1, "call_when": "reaching", "missed_call": "caught"}


def move_of(level, game):
    return str(make_bot(level, 0.3)(game.view(game.turn), Random(0)))


@strong
def test_a_run_that_turns_on_a_rank_goes_out(level):
    game = position("4H 3H 3S 2S AS KS", "2C 3C", runs=True, stacking=True, rounds=1)
    assert move_of(level, game) == "play 4H 3H 3S 2S AS KS"


@pytest.mark.parametrize("level", LEVELS)
def test_a_hand_of_forty_with_runs_gets_a_legal_move(level):
    hand = " ".join(card for card in STANDARD_DECK[:42] if card not in ("6H", "KC"))
    game = position(hand, "KC", stock="QS KS", runs=True, stacking=True)
    move = Move.parse(move_of(level, game))
    game.move(move)
    assert len(move.cards) > 10 or level in ("random", "greedy")


@strong
def test_a_demand_is_for_a_rank_in_hand(level):
    game = position("JH 9S 9C", "2C 3C 4C", extends="makao", draw_by_choice=False)
    assert move_of(level, game) == "play JH demand 9"


@pytest.mark.parametrize("level", LEVELS)
def test_a_swap_is_with_the_smallest_hand(level):
    game = position("7H 2S 3S 4S 5S", "2C 3C 4C 5C", "KC", "9C 10C JC", rounds=1, **SWAPS)
    assert move_of(level, game) == "play 7H swap 2"


@strong
def test_a_small_hand_is_not_swapped_for_a_large_one(level):
    game = position("7H 2H", "2C 3C 4C 5C 9C 10C", rounds=1, **SWAPS)
    assert move_of(level, game) == "play 2H"


@strong
def test_a_hand_that_was_given_away_is_remembered(level):
    moves = ["play 7H swap 1", "play 9H"]
    game = position("7H 9H 2S", "8C 3S 2D", moves=moves, rounds=1, **SWAPS)
    assert {tuple(deal[1]) for deal in deals(game.view(0), 20)} == {("2S",)}
    assert move_of(level, game) == "play 8C D"


def test_the_cards_that_a_challenge_showed_are_remembered():
    game = position("XB 3H 2S", "KC QC", moves=["play XB S", "challenge"], **COLOURS)
    assert all({"3H", "2S"} <= set(deal[0]) for deal in deals(game.view(1), 20))


@strong
def test_a_bluff_that_is_known_is_challenged_and_an_unlikely_one_is_not(level):
    rules = {"cards": {"7": {"hands": "swap"}}, **COLOURS}
    known = position("7H XB 3H 2S", "9C 4C 5C", moves=["play 7H swap 1", "play XB S"], **rules)
    assert move_of(level, known) == "challenge"
    assert move_of(level, position("XB 2S 3S", "9C 4C", moves=["play XB S"], **rules)) == "draw"


@pytest.mark.parametrize("level", LEVELS)
def test_out_of_turn_a_bot_calls_or_catches_and_only_then_cuts_in(level):
    hands, rules = ("9H 2S", "KC QC", "9H 4S 5S"), {"cut_in": True, "two_decks_from": 2, **CATCHING}
    game = position(*hands, moves=["play 9H"], **rules)

    def offered():
        return [str(out_of_turn(level, game.view(seat), Random(0))) for seat in range(3)]

    assert offered() == ["0: call", "1: catch", "2: catch"]
    game.move("0: call")
    assert offered() == ["None", "None", "2: play 9H"]


def test_only_the_fixed_bots_catch_their_partner():
    game = position("9H 2S", "KC", "QC", "JC", moves=["play 9H"], partners=True, **CATCHING)
    catches = [level for level in LEVELS if out_of_turn(level, game.view(2), Random(0))]
    assert catches == ["random", "greedy"]


def test_a_partners_going_out_counts_as_ones_own():
    game = position("9H 2S 3S", "4H 4C 5C", "8D", "KC QC JC", partners=True, rounds=1)
    trials = search.try_out(Memory(game.view(0)), [Move.parse("play 9H")], Random(0), 0.1)
    assert trials.round.mean() > 0.6
    assert trials.game.mean() == pytest.approx(trials.round.mean() / 2, abs=0.05)


def test_the_search_goes_on_for_second_place():
    moves = ["play 9H", "play 4H"]
    game = position("9H", "4H 2C 3C 5C", "2H 8S", moves=moves, scoring="places", rounds=2)
    trials = search.try_out(Memory(game.view(2)), [Move.parse("play 2H")], Random(0), 0.1)
    assert trials.round.mean() == pytest.approx(0.5, abs=0.02)


def test_hard_gains_by_swapping_well():
    rules = with_switches(Rules.preset("four-colours"), "four-colours", ["seven-zero"])
    winners = play_bulk(rules, ["hard", "greedy"], 200, seed=1)["winners"]
    assert np.sum(winners == 1) > 0.8 * 200
