"""A small network that judges a round in progress, so that a rollout can stop early.

It reads two hands, so it is only ever given a deal that the search has made up.
"""

import math
from typing import Final

from eights.kernel.bits import count
from eights.kernel.compiling import compiled
from eights.kernel.layout import FEATURE_NAMES, PASS, VALUE_UNITS, Array, Position, RuleTables
from eights.kernel.policies.features import describe_move, describe_turn
from eights.kernel.policies.hands import look_around
from eights.kernel.policies.vectors import weigh_seat
from eights.kernel.rules.game import score_round, standing

# What a unit of `overtime` takes from a round's result, where going out is worth about 2. With no
# price at all, the patient policy learns to put off going out for ever.
BRISK_PRICE, PATIENT_PRICE = 5.0, 0.15

_LARGEST_RESULT: Final = 2.5  # One round can do no more than decide the game.
_INPUTS: Final = len(FEATURE_NAMES)  # For each of the two seats.
_WORK: Final = 30  # It takes about as long as making this many moves.


@compiled
def _lead(rules: RuleTables, position: Position, seat: int) -> int:
    """The sum of a seat's leads over those who play this round."""
    lead, rival = 0, position.neighbour[0, seat]
    while rival != seat:
        lead += standing(rules, position, seat) - standing(rules, position, rival)
        rival = position.neighbour[0, rival]
    return lead


@compiled
def score_for(rules: RuleTables, position: Position, seat: int, swing: float) -> tuple[int, float]:
    """Score the round. Returns the game's winners, and the seat's result, which networks learn.

    That is the lead gained, or the win in a game of one round. Either varies by about 1.
    """
    before = _lead(rules, position, seat)
    winners = score_round(rules, position)
    if rules.rounds == 1:
        return winners, 2 * (winners >> seat & 1) / count(winners) - 2 / rules.players
    gain = (_lead(rules, position, seat) - before) / (position.playing - 1)
    return winners, _LARGEST_RESULT * math.tanh(gain / swing / _LARGEST_RESULT)


@compiled
def describe_seat(rules: RuleTables, position: Position, seat: int) -> None:
    """Fill `position.features` as if this seat were to pass now."""
    mover, position.seat = position.seat, seat
    look_around(rules, position)
    describe_turn(rules, position)
    describe_move(rules, position, PASS)
    position.seat = mover


@compiled
def expected_result(rules: RuleTables, position: Position, network: Array) -> float:
    """The mover's result less the price of overtime, from its hand and its closest rival's."""
    position.work += _WORK
    sums, seat, result = position.value_sums, position.seat, 0.0
    for unit in range(VALUE_UNITS):
        sums[unit] = network[2 * _INPUTS, unit]
    for side in range(2):
        describe_seat(rules, position, seat)
        weigh_seat(network[side * _INPUTS :], position.features, sums)
        seat = position.closest
    for unit in range(VALUE_UNITS):
        result += max(sums[unit], 0) * network[2 * _INPUTS + 1, unit]
    return result
