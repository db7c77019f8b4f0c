"""Rounds in which the first seat explores with the policy network, noted down to learn from."""

import math
from typing import Final, NamedTuple, Self

import numpy as np

from eights.kernel.bits import below
from eights.kernel.compiling import compiled, entry_point
from eights.kernel.layout import (
    BRISK,
    FEATURES,
    GREEDY,
    HARD,
    MOST_PLAYS,
    NOBODY,
    PASS,
    PATIENT,
    POSITION,
    RANDOM,
    Array,
    Position,
    RuleTables,
    blank,
)
from eights.kernel.policies.features import describe_move, describe_turn
from eights.kernel.policies.hands import look_around
from eights.kernel.policies.hard import GOING_OUT
from eights.kernel.policies.policy_network import list_moves, prepare_rating, rate
from eights.kernel.rules.game import deal, score_round, standing, start_game
from eights.kernel.rules.matching import playable_cards
from eights.kernel.search.rollouts import horizon, overtime
from eights.kernel.search.win_probability import Pace
from eights.kernel.simulation.loop import play_on

# Each round has one kind of rival, drawn from these.
_RIVALS: Final = np.repeat((RANDOM, GREEDY, HARD, BRISK), (1, 7, 7, 5))
# What a unit of `overtime` costs, where going out is worth about 2. With no cost at all, the
# patient policy learns to put off going out for ever.
_BRISK_COST, _PATIENT_COST = 6.0, 0.3
_LARGEST_REWARD: Final = 3.5  # One round can do no more than decide the game.
_LONGEST_ROUND: Final = 1000  # The longest `horizon`.


class Notes(NamedTuple):
    moves: Array  # The features of every move that was weighed.
    # The rest have a row for each decision.
    starts: Array  # Where its moves begin.
    chosen: Array
    hands: Array  # The features of a pass by the learner, and by its closest rival.
    rivals: Array  # Their policy.
    rewards: Array  # For the last decision of a round, and otherwise NaN.

    @classmethod
    def with_room_for(cls, decisions: int) -> Self:
        room = decisions + _LONGEST_ROUND
        starts, chosen, rivals = (np.zeros(room + 1, np.int64) for _ in range(3))
        moves, hands = np.zeros(room * (MOST_PLAYS + 2), FEATURES), np.zeros((room, 2), FEATURES)
        return cls(moves, starts, chosen, hands, rivals, np.zeros(room))


def as_matrix(features: Array) -> Array:
    return features.view(np.float32).reshape(len(features), -1)


def practise(tables: Array, paces: Array, notes: Notes, decisions: int, seed: int) -> Notes:
    """Play whole rounds, on tables drawn at random, until there are this many decisions."""
    made = _practise(tables, paces, blank(POSITION), notes, decisions, seed)
    return Notes(notes.moves[: notes.starts[made]], *(column[:made] for column in notes[1:]))


@entry_point
def _practise(
    tables: Array, paces: Array, position: Position, notes: Notes, decisions: int, seed: int
) -> int:
    made = number = 0
    while made < decisions:
        number += 1
        which = below(position, len(tables))
        rules, before = tables[which], made
        pace = Pace(paces[which, 0], paces[which, 1], paces[which, 2])
        start_game(rules, position, seed, number, False)
        rival = _RIVALS[below(position, len(_RIVALS))]
        for seat in range(rules.players):
            position.policy[seat] = rival
        deal(rules, position)
        _pick_style(rules, position)
        while not position.is_over and position.moves < horizon(pace):
            move = _explore(rules, position, notes, made) if position.seat == 0 else NOBODY
            made += move != NOBODY
            play_on(rules, position, move, 1)
        if made > before:
            price = _BRISK_COST if position.policy[0] == BRISK else _PATIENT_COST
            cost = price * overtime(rules, position, pace)
            notes.rewards[made - 1] = _reward(rules, position, pace.swing) - cost
    return made


@compiled
def _pick_style(rules: RuleTables, position: Position) -> None:
    """Some brisk rounds open patiently, or that policy would never learn to use a large hand."""
    position.policy[0], style = PATIENT, below(position, 3)
    if style == 1 and rules.draw_by_choice:
        play_on(rules, position, NOBODY, below(position, rules.usual_moves * 2 // 3))
    if style:
        position.policy[0] = BRISK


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
        notes.moves[start + place] = position.features
        rating -= math.log(-math.log((below(position, 1 << 30) + 0.5) / (1 << 30)))  # Gumbel noise.
        if rating > best:
            chosen, best = place, rating
    notes.starts[made + 1], notes.chosen[made] = start + moves, start + chosen
    notes.rivals[made], notes.rewards[made] = position.policy[1], math.nan
    describe_move(rules, position, PASS)
    notes.hands[made, 0] = position.features
    position.seat = position.closest
    look_around(rules, position)
    describe_turn(rules, position)
    describe_move(rules, position, PASS)
    notes.hands[made, 1] = position.features
    position.seat = 0
    return int(position.plays[chosen])


@compiled
def _reward(rules: RuleTables, position: Position, swing: float) -> float:
    """Points where they count, and otherwise going out. Either varies by about 1."""
    if not rules.point_worth:
        return float(2 * (position.went_out == 0) - 2 / rules.players)
    score_round(rules, position)
    lead = 0.0
    for rival in range(1, rules.players):
        lead += standing(rules, position, 0) - standing(rules, position, rival)
    return _LARGEST_REWARD * math.tanh(lead / (rules.players - 1) / swing / _LARGEST_REWARD)
