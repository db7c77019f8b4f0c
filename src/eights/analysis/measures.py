"""What some rules are like to play, measured on a bounded number of simulated games."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from eights.analysis.intervals import Interval, mean_interval, share_interval
from eights.engine.rules import Rules
from eights.engine.rules.settings import MAX_ROUNDS
from eights.kernel.layout import NOBODY
from eights.kernel.records import Array
from eights.kernel.simulation.bulk import play_bulk

# Each of the three runs stops at whichever it meets first, so the work is bounded for any rules.
_MOVES_IN_A_RUN: Final = 500_000
_ROUNDS_IN_A_RUN: Final = 10_000
_MOVES_IN_THE_TRIAL: Final = 3_000
_ORDINARY_HAND: Final = 12


@dataclass(frozen=True, slots=True)
class Measures:
    moves_per_round: Interval
    rounds_per_game: Interval
    blocked_share: Interval
    largest_hand: Interval  # The mean, over rounds, of the most cards that anyone held.
    skill: Interval  # The share of rounds that one `hard` wins among `random` players.
    positions: list[Interval]  # Shares of the rounds that someone won, first mover first.
    largest_hand_seen: int
    round_lengths: Array
    game_lengths: Array  # Of the games that finished, if any did.


def measure(rules: Rules, players: int, seed: int) -> Measures:
    budget = _affordable_moves(rules, players, seed)
    rounds = _single_rounds(rules, ["hard"] * players, seed, budget)
    decided = rounds[rounds["first_out"] != NOBODY]
    places = (decided["first_out"] - decided["dealer"] - 1) % players

    mixed = _single_rounds(rules, ["hard"] + ["random"] * (players - 1), seed, budget)
    went_out = mixed["first_out"][mixed["first_out"] != NOBODY]

    # Short rounds would let the same moves pay for far more deals.
    budget = min(budget, int(rounds["moves"].mean() * _ROUNDS_IN_A_RUN))
    games = play_bulk(rules, ["hard"] * players, _ROUNDS_IN_A_RUN, seed=seed, move_budget=budget)
    game_lengths = np.bincount(games["game"])[games["game"][games["winners"] != 0]]
    at_least = Interval(len(games), len(games), rules.rounds or MAX_ROUNDS)

    return Measures(
        moves_per_round=mean_interval(rounds["moves"].tolist()),
        rounds_per_game=mean_interval(game_lengths.tolist()) if len(game_lengths) else at_least,
        blocked_share=share_interval(int(rounds["blocked"].sum()), len(rounds)),
        largest_hand=mean_interval(rounds["largest_hand"].tolist()),
        skill=share_interval(int((went_out == 0).sum()), len(went_out)),
        positions=[
            share_interval(wins, len(decided))
            for wins in np.bincount(places, minlength=players).tolist()
        ],
        largest_hand_seen=int(rounds["largest_hand"].max()),
        round_lengths=rounds["moves"].copy(),
        game_lengths=game_lengths,
    )


def _affordable_moves(rules: Rules, players: int, seed: int) -> int:
    """Fewer where hands grow large: `hard` weighs every card, and with stacking every stack."""
    trial = _single_rounds(rules, ["hard"] * players, seed, _MOVES_IN_THE_TRIAL)
    size = max(1.0, float(trial["largest_hand"].mean()) / _ORDINARY_HAND)
    return int(_MOVES_IN_A_RUN / size ** (3 if rules.stacking else 1))


def _single_rounds(rules: Rules, levels: list[str], seed: int, budget: int) -> Array:
    return play_bulk(
        rules, levels, _ROUNDS_IN_A_RUN, seed=seed, single_rounds=True, move_budget=budget
    )
