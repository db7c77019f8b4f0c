"""Ratings, by openskill's Plackett-Luce model, which takes games of any number of players."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from openskill.models import PlackettLuce

_MODEL: Final = PlackettLuce()
POINTS_PER_MU: Final = 24


class Rating(NamedTuple):
    mu: float = _MODEL.mu  # The estimate of a player's skill,
    sigma: float = _MODEL.sigma  # and how unsure it is.


def shown(mu: float) -> float:
    """The number that players see. A newcomer has 1500."""
    return round(1500 + POINTS_PER_MU * (mu - _MODEL.mu), 1)


def rate(before: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    """The ratings after a game. The lowest place is the best, and equal places are ties."""
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in before]
    after = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Rating(player.mu, player.sigma) for [player] in after]
