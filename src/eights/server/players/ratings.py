"""Ratings, by openskill's Plackett-Luce model, which takes games of any number of players."""

from collections.abc import Collection, Sequence
from typing import Any, Final, NamedTuple

from openskill.models import PlackettLuce

_MODEL: Final = PlackettLuce()
POINTS_PER_MU: Final = 24
RELIABLE_SIGMA: Final = 6  # It takes about 13 games for two, or 24 for four.


class Rating(NamedTuple):
    mu: float = _MODEL.mu  # The estimate of a player's skill,
    sigma: float = _MODEL.sigma  # and how unsure it is.

    @property
    def is_provisional(self) -> bool:
        return self.sigma > RELIABLE_SIGMA

    @property
    def ordinal(self) -> float:
        """The skill that the player almost surely has, which is what to rank by."""
        return _MODEL.rating(self.mu, self.sigma).ordinal()


def shown(mu: float) -> float:
    """The number that players see. A newcomer has 1500."""
    return round(1500 + POINTS_PER_MU * (mu - _MODEL.mu), 1)


def from_shown(number: float) -> float:
    return _MODEL.mu + (number - 1500) / POINTS_PER_MU


def described(stored: Any) -> dict[str, Any]:
    """A row of the table of ratings, as the routes give it."""
    is_provisional = Rating(stored.mu, stored.sigma).is_provisional
    return {"rating": shown(stored.mu), "games": stored.games, "provisional": is_provisional}


def rate(
    before: Sequence[Rating], places: Sequence[int], leavers: Collection[int] = ()
) -> list[Rating]:
    """The ratings after a game. The lowest place is the best, and equal places are ties.

    Each of the `leavers` is rated as the very last, or one could gain by outstaying another.
    """
    after = _rate(before, places)
    for leaver in leavers:
        as_last = list(places)
        as_last[leaver] = max(places) + 1
        after[leaver] = _rate(before, as_last)[leaver]
    return after


def _rate(before: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in before]
    after = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Rating(player.mu, player.sigma) for [player] in after]
