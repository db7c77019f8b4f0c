"""Figures from samples, each with its 95% interval."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Interval(NamedTuple):
    value: float
    low: float
    high: float


def share_interval(successes: float, trials: int) -> Interval:
    """Wilson's interval, which stays honest for shares near 0 and 1."""
    if not trials:
        return Interval(0.0, 0.0, 1.0)
    share, padding = successes / trials, _Z**2 / trials
    middle = (share + padding / 2) / (1 + padding)
    margin = _Z * sqrt((share * (1 - share) + padding / 4) / trials) / (1 + padding)
    return Interval(
        share, max(0.0, min(share, middle - margin)), min(1.0, max(share, middle + margin))
    )


def mean_interval(values: Sequence[float]) -> Interval:
    """For the mean of one or more values that are never negative."""
    mean = fmean(values)
    variance = sum((value - mean) ** 2 for value in values) / max(len(values) - 1, 1)
    margin = _Z * sqrt(variance / len(values))
    return Interval(mean, max(0.0, mean - margin), mean + margin)
