"""Find the best of some moves from a prior guess at each and a limited number of noisy trials.

Gaps between moves are measured in stakes. The stake is how much the outcome varies from one deal
to the next, so the same numbers serve a first round and a last.
"""

from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

import numpy as np

from eights.kernel.records import Array

# Takes the numbers of some moves and a budget. Gives outcomes[deal, move], all on the same deals.
Trial = Callable[[Array, float], Array]

# Shares of the budget. The pilot tries the favourite alone, to learn what a deal costs.
_PILOT: Final = 0.04
_STAGES: Final = (0.06, 0.1, 0.1, 0.15, 0.15, 0.2, 0.2)
_SMALLEST_STAGE: Final = 25_000

# The standard error of a prior gap: this much, and this share of the gap.
_DOUBT: Final = 0.035
_DOUBT_PER_GAP: Final = 0.4
# Trials that differ from a prior by this many standard errors show that it missed something.
_SURPRISE: Final = 3.0
# A move runs on while the rest of the budget could, within this many standard errors, put it
# ahead by more than a negligible gap.
_ERRORS: Final = 2.5
_NEGLIGIBLE: Final = 0.01
_RARE_OUTCOMES: Final = 4.0  # A few deals may all miss one, so their variance gets this over n.


class Finish(NamedTuple):
    outcomes: Array  # What to expect of each move,
    errors: Array  # and the standard error of its gap to the best.
    is_complete: bool


def race(
    priors: Array,
    seeded: Array,
    trial: Trial,
    budget: float,
    is_late: Callable[[], bool],
) -> Finish:
    """`priors` are the likely gaps to the first move. A `seeded` move is always tried."""
    pilot = trial(np.array([0]), _PILOT * budget)
    best, stake, leader = pilot.mean(), pilot.std(), 0
    gaps, errors = priors.copy(), _doubt(priors)
    # Until there are trials, take it that three moves share the budget and a gap varies by a stake.
    doubt, noise = errors**2, 3 / (len(pilot) / _PILOT)
    stays = seeded | _could_lead(priors, doubt * _trust(doubt, noise))
    stays[0] = True
    running, spent, is_complete = np.flatnonzero(stays), 0.0, True
    samples = np.empty((0, len(running)))

    for stage in _stage_budgets(budget):
        if len(running) == 1:
            break
        if is_late():
            is_complete = False
            break
        fresh = trial(running, stage)
        samples, spent = np.concatenate([samples, fresh]), spent + stage
        stake = max(stake, samples.std(), 1e-12)
        behind = (samples[:, running == leader] - samples) / stake
        deals, prior = len(samples), priors[running] - priors[leader]
        seen, variance = behind.mean(axis=0), behind.var(axis=0, ddof=1) + _RARE_OUTCOMES / deals
        noise = variance / deals
        doubt = np.maximum(_doubt(prior) ** 2, (seen - prior) ** 2 - _SURPRISE**2 * noise)
        trust = _trust(doubt, noise)
        found = prior + trust * (seen - prior)
        gaps[running], errors[running] = found, np.sqrt(trust * noise)
        gaps -= found.min()
        leader = running[found.argmin()]
        best = samples[:, running == leader].mean()

        deals_to_come = fresh.size / 2 * (budget - spent) / max(stage, 1)
        final_trust = _trust(doubt, variance / (deals + deals_to_come))
        stays = (running == leader) | _could_lead(gaps[running], doubt * (final_trust - trust))
        running, samples = running[stays], samples[:, stays]

    errors[leader] = 0
    return Finish(best - gaps * stake, errors * stake, is_complete)


def _doubt(priors: Array) -> Array:
    return _DOUBT + _DOUBT_PER_GAP * np.abs(priors)


def _trust(doubt: Array, noise: Array | float) -> Array:
    """The weight that Bayes gives the trials against the prior. Both arguments are variances."""
    return doubt / (doubt + noise)


def _could_lead(gaps: Array, variance_of_change: Array) -> Array:
    return _ERRORS * np.sqrt(variance_of_change) - gaps > _NEGLIGIBLE


def _stage_budgets(budget: float) -> Iterator[float]:
    """Stages too small to be worth their fixed cost are merged, so a small budget is cheap."""
    stage = 0.0
    for number, share in enumerate(_STAGES, 1):
        stage += budget * share
        if stage >= _SMALLEST_STAGE or number == len(_STAGES):
            yield stage
            stage = 0.0
