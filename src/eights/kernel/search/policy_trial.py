"""A short trial of the networks against `hard`, since they play a few odd rules badly.

It takes 0.1 s. In Four Colours it lifts master's network from 49% against `hard` to 72%.
"""

import math
from typing import Final

import numpy as np

from eights.engine.rules import Rules
from eights.kernel.caching import kept_with_rules
from eights.kernel.layout import BRISK, HARD, PATIENT
from eights.kernel.search.pace import dealable
from eights.kernel.simulation.bulk import play_bulk

_GAMES: Final = 1000
_MOVES: Final = 150_000
_LONGEST_ROUND: Final = 2000
_ERRORS: Final = 1.0  # A policy gives way to one that does better by this many standard errors.
_SIMPLER: Final = {PATIENT: BRISK, BRISK: HARD}


def best_policy(rules: Rules, players: int, policy: int) -> int:
    """This policy, or a simpler one that wins clearly more in a short run against `hard`."""
    if policy not in _SIMPLER:
        return policy
    simpler = best_policy(rules, players, _SIMPLER[policy])
    (own, variance), (other, others) = (_wins(rules, players, p) for p in (policy, simpler))
    return simpler if other - own > _ERRORS * math.sqrt(variance + others) else policy


@kept_with_rules
def _wins(rules: Rules, players: int, policy: int) -> tuple[float, float]:
    """A policy's share of the games, and the variance of that."""
    fair = 1 / players
    if policy == HARD:
        return fair, 0.0
    short = dealable(rules, players).changed({"max_moves": min(rules.max_moves, _LONGEST_ROUND)})
    facts = play_bulk(short, [policy, *[HARD] * (players - 1)], _GAMES, move_budget=_MOVES)
    winners = facts["winners"][facts["winners"] > 0]
    if not len(winners):
        return fair, math.inf
    shares = (winners & 1) / np.bitwise_count(winners)
    return float(np.mean(shares)), fair * (1 - fair) / len(shares)
