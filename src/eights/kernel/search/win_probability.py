"""Each seat's chance of winning the game, from the totals between rounds."""

import math
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from eights.engine.cards import STANDARD_DECK
from eights.engine.rules import Rules
from eights.kernel.bits import count
from eights.kernel.compiling import compiled, entry_point
from eights.kernel.layout import Array, Position, Table
from eights.kernel.rules.game import rounds_left, standing
from eights.kernel.simulation.bulk import play_bulk

_PILOT_ROUNDS: Final = 1000
_PILOT_MOVES: Final = 60_000
# These are fitted to whole games of `hard` on the presets, and a test checks their calibration.
_SLOPE: Final = 2.2
_SLOPE_PER_SEAT: Final = 0.05
_LAST_ROUNDS: Final = 2.2
_STRETCH: Final = 1.7


class Pace(NamedTuple):
    """What one round does to the totals under some rules."""

    gain: float  # The points that a seat adds, on average.
    swing: float  # The standard deviation of the gap between two seats' points.


@lru_cache(maxsize=128)
def pace_of(rules: Rules, players: int) -> Pace:
    """Measured on a short run between `hard` players."""
    # A record may set up a table that these rules could not deal to. Then a smaller deal serves.
    most = (len(STANDARD_DECK) * rules.decks(players) - 1) // players
    if rules.hand_size(players) > most:
        rules = rules.changed({"hand": most})
    facts = play_bulk(
        rules, ["hard"] * players, _PILOT_ROUNDS, single_rounds=True, move_budget=_PILOT_MOVES
    )
    points = facts["points"][:, :players]
    gaps = points - np.roll(points, 1, axis=1)
    return Pace(max(float(points.mean()), 1e-3), max(float(gaps.std()), 1e-3))


@compiled
def fill_chances(table: Table, at: Position, winners: int, pace: Pace, chances: Array) -> None:
    """Winners share the win. Until there are any, the totals are taken for a random walk."""
    if winners:
        for seat in range(table.players):
            chances[seat] = (winners >> seat & 1) / count(winners)
        return
    best = runner_up = -math.inf
    worst = math.inf
    for seat in range(table.players):
        if at.active >> seat & 1:
            own = float(standing(table, at, seat))
            best, runner_up, worst = max(best, own), max(runner_up, min(best, own)), min(worst, own)
    seats, rounds = count(at.active), float(rounds_left(table, at))
    if table.target:
        # The total that will end the game. More seats bring the worst to the target sooner,
        # and the best later.
        decisive = best if table.winner_collects else -runner_up if table.eliminate else -worst
        crowd = table.players / 2
        haste = 1 / math.sqrt(crowd) if table.winner_collects or table.eliminate else crowd
        needed = _LAST_ROUNDS + _STRETCH * (table.target - decisive) / pace.gain
        rounds = min(rounds, needed / haste)
    # A lead is safer among many when all but one lose points, and not when one takes them all.
    slope = _SLOPE * (1 + _SLOPE_PER_SEAT * (seats - 2) * (1 - table.winner_collects))
    steepness = slope / (pace.swing * math.sqrt(rounds))
    total = 0.0
    for seat in range(table.players):
        behind = standing(table, at, seat) - best
        chances[seat] = math.exp(behind * steepness) if at.active >> seat & 1 else 0.0
        total += chances[seat]
    for seat in range(table.players):
        chances[seat] /= total


@entry_point
def chances_between_rounds(
    tables: Array, positions: Array, winners: int, pace: Pace, chances: Array
) -> None:
    fill_chances(tables[0], positions[0], winners, pace, chances)
