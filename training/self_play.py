"""Rounds in which the first seat explores with `expert`'s instinct, noted down to learn from."""

from typing import NamedTuple

import numpy as np
from numba import njit

from eights.kernel.bits import below
from eights.kernel.layout import (
    FEATURES,
    GREEDY,
    HARD,
    INSTINCT,
    MOST_PLAYS,
    NOBODY,
    PASS,
    POSITION,
    RANDOM,
)
from eights.kernel.policies.features import describe_move, describe_turn
from eights.kernel.policies.policy_network import GOING_OUT, list_moves, rate
from eights.kernel.rules.game import deal, score_round, standing, start_game
from eights.kernel.rules.round import allowed
from eights.kernel.simulation.loop import play_on

STYLES = (RANDOM, GREEDY, HARD, INSTINCT)
# Each round has one kind of rival, drawn from these.
RIVALS = np.repeat(STYLES, (1, 7, 4, 8))
LONGEST_ROUND = 400


class Notes(NamedTuple):
    moves: np.ndarray  # The features of every move that was weighed.
    # The rest have a row for each decision.
    starts: np.ndarray  # Where its moves begin.
    chosen: np.ndarray
    hands: np.ndarray  # The features of a pass by the learner, and by its closest rival.
    rivals: np.ndarray  # Their style.
    rewards: np.ndarray  # For the last decision of a round, and otherwise NaN.

    @classmethod
    def with_room_for(cls, decisions):
        room = decisions + LONGEST_ROUND
        numbers = [np.zeros(room + 1, np.int64) for _ in range(3)]
        moves, hands = np.zeros(room * (MOST_PLAYS + 2), FEATURES), np.zeros((room, 2), FEATURES)
        return cls(moves, *numbers[:2], hands, numbers[2], np.zeros(room))


def as_matrix(features):
    return features.view(np.float32).reshape(len(features), -1)


def practise(tables, swings, notes, decisions, seed):
    """Play whole rounds, on tables drawn at random, until there are this many decisions."""
    made = _practise(tables, swings, np.zeros(1, POSITION), notes, decisions, seed)
    moves = notes.moves[: notes.starts[made]]
    return Notes(moves, *(column[:made] for column in notes[1:]))


@njit(nogil=True)
def _practise(tables, swings, positions, notes, decisions, seed):
    at, made, number = positions[0], 0, 0
    while made < decisions:
        number += 1
        kind = below(at, len(tables))
        table, before = tables[kind], made
        start_game(table, at, seed, number, False)
        at.level[:] = RIVALS[below(at, len(RIVALS))]
        at.level[0] = INSTINCT
        deal(table, at)
        while not at.is_over and at.moves < LONGEST_ROUND:
            move = _explore(table, at, notes, made) if at.seat == 0 else NOBODY
            made += move != NOBODY
            play_on(table, at, move, 1)
        if made > before:
            notes.rewards[made - 1] = _reward(table, at, swings[kind])
    return made


@njit
def _explore(table, at, notes, made):
    """A move drawn by the softmax of the ratings, or NOBODY if there is nothing to decide."""
    options = at.hand[0] & allowed(table, at)
    moves = list_moves(table, at, options) if options else 0
    if moves < 2:
        return NOBODY
    describe_turn(table, at)
    start, chosen, best = notes.starts[made], 0, -np.inf
    for place in range(moves):
        rating = rate(table, at, at.plays[place])
        if rating == GOING_OUT:
            return NOBODY
        notes.moves[start + place] = at.features
        rating -= np.log(-np.log((below(at, 1 << 30) + 0.5) / (1 << 30)))  # Gumbel noise.
        if rating > best:
            chosen, best = place, rating
    notes.starts[made + 1], notes.chosen[made] = start + moves, start + chosen
    notes.rivals[made], notes.rewards[made] = at.level[1], np.nan
    describe_move(table, at, PASS)
    notes.hands[made, 0] = at.features
    at.seat = at.closest
    describe_turn(table, at)
    describe_move(table, at, PASS)
    notes.hands[made, 1] = at.features
    at.seat = 0
    return at.plays[chosen]


@njit
def _reward(table, at, swing):
    """Going out, in a game of one round, and otherwise points. Either varies by about 1."""
    if not table.point_worth:
        return 2 * (at.went_out == 0) - 2 / table.players
    score_round(table, at)
    lead = 0.0
    for rival in range(1, table.players):
        lead += (standing(table, at, 0) - standing(table, at, rival)) / (table.players - 1)
    return 2 * np.tanh(lead / swing / 2)
