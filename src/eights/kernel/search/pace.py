"""Measure what a round is like under some rules."""

from typing import Final

import numpy as np

from eights.engine.rules import Rules
from eights.kernel.caching import kept_with_rules
from eights.kernel.rules.tables import tables_for
from eights.kernel.search.win_probability import Pace
from eights.kernel.simulation.bulk import play_bulk

_ROUNDS: Final = 1000
_MOVES: Final = 60_000


def dealable(rules: Rules, players: int) -> Rules:
    """A record may set up a table that its rules could not deal to. Then a smaller deal serves."""
    most = (len(rules.fresh_deck(players)) - 1) // players
    if max(rules.hand_size(players), rules.hand_size(2)) > most:
        return rules.changed({"hand": min(most, rules.hand_size(players))})
    return rules


@kept_with_rules
def pace_of(rules: Rules, players: int) -> Pace:
    """From a short run between `hard` players."""
    rules = dealable(rules, players)
    facts = play_bulk(rules, ["hard"] * players, _ROUNDS, single_rounds=True, move_budget=_MOVES)
    points = facts["points"][:, :players]
    gaps = points - np.roll(points, 1, axis=1)
    long_round = max(np.quantile(facts["moves"], 0.9), tables_for(rules, players).usual_moves)
    return Pace(max(float(points.mean()), 1e-3), max(float(gaps.std()), 1e-3), float(long_round))
