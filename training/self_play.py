"""Rounds in which the first seat explores with the policy network, noted down to learn from."""

import math
from typing import Final, NamedTuple

import numpy as np

from eights.kernel.bits import below
from eights.kernel.compiling import compiled, entry_point
from eights.kernel.layout import (
    BRISK,
    FEATURES,
    MOST_PLAYS,
    NOBODY,
    PASS,
    PATIENT,
    SEATS,
    Array,
    Position,
    RuleTables,
)
from eights.kernel.policies.features import describe_move
from eights.kernel.policies.hands import look_around
from eights.kernel.policies.hard import GOING_OUT
from eights.kernel.policies.policy_network import list_moves, prepare_rating, rate
from eights.kernel.rules.game import deal, start_game
from eights.kernel.rules.matching import playable_cards
from eights.kernel.search.rollouts import horizon, overtime
from eights.kernel.search.value_network import describe_seat, score_for
from eights.kernel.search.win_probability import Pace
from eights.kernel.simulation.bulk import seated
from eights.kernel.simulation.loop import play_on

_LONGEST_ROUND: Final = 1000  # The longest `horizon`.


class Notes(NamedTuple):
    moves: Array  # The features of every move that was weighed,
    ratings: Array  # and its rating.
    # The rest have a row for each decision.
    starts: Array  # Where its moves begin.
    chosen: Array
    hands: Array  # The features of a pass by the learner, and by its closest rival.
    rewards: Array  # For the last decision of a round, and otherwise NaN.


def as_matrix(features: Array) -> Array:
    return features.view(np.float32).reshape(len(features), -1)


class Recorder:
    """It has room for the notes of one call, which the next overwrites."""

    def __init__(self, decisions: int) -> None:
        self._decisions, room = decisions, decisions + _LONGEST_ROUND
        moves = room * (MOST_PLAYS + 2)
        self._room = (
            *(np.zeros(moves, FEATURES), np.zeros(moves, np.float32)),
            *(np.zeros(room + 1, np.int64), np.zeros(room, np.int64)),
            *(np.zeros((room, 2), FEATURES), np.zeros(room, np.float32)),
        )

    def practise(
        self, rules: RuleTables, pace: Pace, policy: int, rival: int, price: float, seed: int
    ) -> Notes:
        """Play whole rounds until there are enough decisions. `price` is that of `overtime`."""
        position = seated([policy, *[rival] * (SEATS - 1)])
        made = _practise(rules, position, tuple(pace), self._room, self._decisions, price, seed)
        moves, ratings, starts, *rest = self._room
        weighed = starts[made]
        return Notes(moves[:weighed], ratings[:weighed], starts[:made], *(c[:made] for c in rest))


@entry_point
def _practise(
    rules: RuleTables,
    position: Position,
    timing: tuple[float, ...],
    room: tuple[Array, Array, Array, Array, Array, Array],
    decisions: int,
    price: float,
    seed: int,
) -> int:
    # Plain tuples cross from Python much sooner than named ones.
    pace, notes, policy, made = Pace(*timing), Notes(*room), position.policy[0], 0
    for number in range(decisions):
        before = made
        start_game(rules, position, seed, number, False)
        deal(rules, position)
        # Some brisk rounds open patiently, or that policy would never learn to use a large hand.
        if policy == BRISK and rules.draw_by_choice and not below(position, 3):
            position.policy[0] = PATIENT
            play_on(rules, position, NOBODY, below(position, rules.usual_moves * 2 // 3))
            position.policy[0] = BRISK
        while not position.is_over and position.moves < horizon(pace):
            move = _explore(rules, position, notes, made) if position.seat == 0 else NOBODY
            made += move != NOBODY
            play_on(rules, position, move, 1)
        if made > before:
            cost = price * overtime(rules, position, pace)
            notes.rewards[made - 1] = score_for(rules, position, 0, pace.swing)[1] - cost
        if made >= decisions:
            break
    return made


@compiled
def _explore(rules: RuleTables, position: Position, notes: Notes, made: int) -> int:
    """A move drawn by the softmax of the ratings, or NOBODY if there is nothing to decide."""
    options = playable_cards(rules, position)
    if not options:
        return NOBODY
    look_around(rules, position)
    moves = list_moves(rules, position, options)
    if moves < 2:
        return NOBODY
    prepare_rating(rules, position)
    start, chosen, best = notes.starts[made], 0, -math.inf
    for place in range(moves):
        rating = rate(rules, position, position.plays[place])
        if rating > GOING_OUT / 2:
            return NOBODY
        notes.moves[start + place], notes.ratings[start + place] = position.features, rating
        rating -= math.log(-math.log((below(position, 1 << 30) + 0.5) / (1 << 30)))  # Gumbel noise.
        if rating > best:
            chosen, best = place, rating
    notes.starts[made + 1], notes.chosen[made] = start + moves, start + chosen
    notes.rewards[made] = math.nan
    describe_move(rules, position, PASS)
    notes.hands[made, 0] = position.features
    describe_seat(rules, position, position.closest)
    notes.hands[made, 1] = position.features
    return int(position.plays[chosen])
