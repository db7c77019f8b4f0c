"""Each seat's chance of winning the game, from the totals between rounds, and of one round."""

import math
from typing import Final, NamedTuple

from eights.kernel.bits import count
from eights.kernel.compiling import compiled
from eights.kernel.layout import Position, RuleTables
from eights.kernel.records import Array
from eights.kernel.rules.scoring import first_out, standing

# These are fitted to whole games of `hard` on the presets, and a test checks their calibration.
_SLOPE: Final = 2.2
_SLOPE_PER_SEAT: Final = 0.05
_CROWDING_FOR_PLACES: Final = 0.4
_LAST_ROUNDS: Final = 2.2
_STRETCH: Final = 1.7


class Pace(NamedTuple):
    """What a round is like under some rules."""

    gain: float  # The points that a seat adds, on average.
    swing: float  # The standard deviation of the gap between two seats' points.
    long_round: float  # A round with more moves than this is unusually long.


@compiled
def fill_chances(
    rules: RuleTables, position: Position, winners: int, pace: Pace, chances: Array
) -> None:
    """Winners share the win. Until there are any, the totals are taken for a random walk."""
    if winners:
        for seat in range(rules.players):
            chances[seat] = (winners >> seat & 1) / count(winners)
        return
    best = runner_up = -math.inf
    worst = math.inf
    for seat in range(rules.players):
        if position.active >> seat & 1:
            own = float(standing(rules, position, seat))
            best, runner_up, worst = max(best, own), max(runner_up, min(best, own)), min(worst, own)
    seats, rounds = count(position.active), float(rules.last_round - position.round_number)
    if rules.settings.target:
        # The total that will end the game. More seats bring the worst to the target sooner,
        # and the best later, unless each round's prize is the same.
        eliminate = rules.settings.eliminate
        decisive = best if rules.highest_wins else -runner_up if eliminate else -worst
        crowd = rules.players / 2
        haste = 1 / math.sqrt(crowd) if rules.highest_wins or eliminate else crowd
        haste = 1.0 if rules.settings.scoring_wins else haste
        needed = _LAST_ROUNDS + _STRETCH * (rules.settings.target - decisive) / pace.gain
        rounds = min(rounds, needed / haste)
    # A lead is safer among many when all but one lose points, and not when one takes them all.
    slope = _SLOPE * (1 + _SLOPE_PER_SEAT * (seats - 2) * (1 - rules.highest_wins))
    if rules.settings.scoring_places:
        # Any of many seats can take the next first place, so a lead is less safe.
        slope = _SLOPE * (2 / seats) ** _CROWDING_FOR_PLACES
    steepness = slope / (pace.swing * math.sqrt(rounds))
    total = 0.0
    for seat in range(rules.players):
        behind = standing(rules, position, seat) - best
        chances[seat] = math.exp(behind * steepness) if position.active >> seat & 1 else 0.0
        total += chances[seat]
    for seat in range(rules.players):
        chances[seat] /= total


@compiled
def round_chance(rules: RuleTables, position: Position, seat: int) -> float:
    """1 if the seat or its partner went out. For places, the share of rivals that it beat."""
    dealt_in, winner, partner = count(position.active), first_out(position), rules.partner[seat]
    if rules.settings.scoring_places:
        place = (position.number_out + dealt_in - 1) / 2
        for earlier in range(position.number_out):
            place = float(earlier) if position.out[earlier] == seat else place
        return 1 - place / (dealt_in - 1)
    if not position.number_out:
        return (1 + rules.settings.partners) / dealt_in
    return 1.0 if (winner == seat) | (winner == partner) else 0.0
