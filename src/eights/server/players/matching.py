"""Which of the players who are waiting for one game sit down together."""

from collections.abc import Sequence
from typing import Final, Protocol, TypeVar

from eights.server.players.ratings import POINTS_PER_MU

# How far apart in rating a table's players may be, at once and for each second that one has waited.
NEAR_POINTS: Final = 200
POINTS_PER_SECOND: Final = 50


class Waiting(Protocol):
    @property
    def mu(self) -> float: ...
    @property
    def joined_at(self) -> float: ...


_Waiting = TypeVar("_Waiting", bound=Waiting)


def groups(waiting: Sequence[_Waiting], size: int, now: float) -> list[list[_Waiting]]:
    """Full tables of neighbours in rating, the closest first, each in order of arrival."""
    ranked = sorted(waiting, key=lambda each: (each.mu, each.joined_at))

    def spread(first: int) -> float:
        return (ranked[first + size - 1].mu - ranked[first].mu) * POINTS_PER_MU

    found = []
    seated: set[int] = set()
    for first in sorted(range(len(ranked) - size + 1), key=spread):
        places = range(first, first + size)
        group = sorted(ranked[first : first + size], key=lambda each: each.joined_at)
        waited = max(0, now - group[0].joined_at)
        if seated.isdisjoint(places) and spread(first) <= NEAR_POINTS + POINTS_PER_SECOND * waited:
            seated.update(places)
            found.append(group)
    return found
