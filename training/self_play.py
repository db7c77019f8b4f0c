"""Rounds in which the first seat explores with the policy network, noted down to learn from."""

import math
from typing import Final, NamedTuple

import numpy as np

from eights.kernel.bits import below, count
from eights.kernel.cards import begin_move, has
from eights.kernel.compiling import compiled, entry_point
from eights.kernel.layout import BRISK, MOST_PLAYS, PASS, PATIENT, SEATS, Position, RuleTables
from eights.kernel.parameters import Features
from eights.kernel.policies.candidates import take_candidate
from eights.kernel.policies.features import describe_move, describe_turn
from eights.kernel.policies.hands import look_around
from eights.kernel.policies.hard import GOING_OUT
from eights.kernel.policies.policy_network import list_moves, prepare_rating, rate
from eights.kernel.records import Array, dtype_of
from eights.kernel.rules.deal import deal, start_game
from eights.kernel.rules.matching import playable_cards
from eights.kernel.rules.scoring import score_round, standing
from eights.kernel.search.rollouts import horizon, overtime
from eights.kernel.search.win_probability import Pace
from eights.kernel.simulation.bulk import seated
from eights.kernel.simulation.loop import play_on

_LONGEST_ROUND: Final = 1000  # The longest `horizon`.
_LARGEST_RESULT: Final = 2.5  # One round can do no more than decide the game.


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
            *(np.zeros(moves, dtype_of(Features)), np.zeros(moves, np.float32)),
            *(np.zeros(room + 1, np.int64), np.zeros(room, np.int64)),
            *(np.zeros((room, 2), dtype_of(Features)), np.zeros(room, np.float32)),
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
        if policy == BRISK and rules.settings.draw_by_choice and not below(position, 3):
            position.policy[0] = PATIENT
            play_on(rules, position, False, below(position, rules.usual_moves * 2 // 3))
            position.policy[0] = BRISK
        while not position.is_over and position.moves < horizon(pace):
            has_move = position.seat == 0 and _explore(rules, position, notes, made)
            made += has_move
            play_on(rules, position, has_move, 1)
        if made > before:
            cost = price * overtime(rules, position, pace)
            notes.rewards[made - 1] = _result(rules, position, pace.swing) - cost
        if made >= decisions:
            break
    return made


@compiled
def _explore(rules: RuleTables, position: Position, notes: Notes, made: int) -> bool:
    """Draw `position.move` by the softmax of the ratings. False if there is nothing to decide."""
    options = playable_cards(rules, position)
    if not options:
        return False
    look_around(rules, position)
    list_moves(rules, position, options, True)
    moves = position.listed
    if moves < 2:
        return False
    prepare_rating(rules, position)
    start, chosen, best = notes.starts[made], 0, -math.inf
    for place in range(moves):
        take_candidate(position, place)
        rating = rate(rules, position)
        if rating > GOING_OUT / 2:
            return False
        notes.moves[start + place], notes.ratings[start + place] = position.features, rating
        rating -= math.log(-math.log((below(position, 1 << 30) + 0.5) / (1 << 30)))  # Gumbel noise.
        if rating > best:
            chosen, best = place, rating
    notes.starts[made + 1], notes.chosen[made] = start + moves, start + chosen
    notes.rewards[made] = math.nan
    closest = position.closest
    for side, seat in enumerate((0, closest)):
        _describe_seat(rules, position, seat)
        notes.hands[made, side] = position.features
    position.seat, position.closest = 0, closest
    take_candidate(position, chosen)
    return True


@compiled
def _describe_seat(rules: RuleTables, position: Position, seat: int) -> None:
    """Fill `position.features` as if this seat were to pass now."""
    position.seat = seat
    begin_move(position.move, PASS, seat)
    look_around(rules, position)
    describe_turn(rules, position)
    describe_move(rules, position)


@compiled
def _result(rules: RuleTables, position: Position, swing: float) -> float:
    """Score the round. The first seat gains a lead, or wins a game of one round.

    Either varies by about 1.
    """
    rivals = position.active & ~(1 | 1 << rules.partner[0])
    before = _lead(rules, position, rivals)
    winners = score_round(rules, position)
    if rules.last_round == 1:
        return 2 * has(winners, 0) / count(winners) - 2 / rules.players
    gain = (_lead(rules, position, rivals) - before) / count(rivals)
    return _LARGEST_RESULT * math.tanh(gain / swing / _LARGEST_RESULT)


@compiled
def _lead(rules: RuleTables, position: Position, rivals: int) -> int:
    """The sum of the first seat's leads over these."""
    lead = 0
    for rival in range(rules.players):
        if has(rivals, rival):
            lead += standing(rules, position, 0) - standing(rules, position, rival)
    return lead
