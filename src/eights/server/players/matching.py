"""Which of the players who are waiting for one game sit down together."""

from collections.abc import Sequence
from operator import attrgetter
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
    ranked = sorted(waiting, key=attrgetter("mu", "joined_at"))
    spreads = [
        (high.mu - low.mu) * POINTS_PER_MU
        for low, high in zip(ranked, ranked[size - 1 :], strict=False)
    ]
    widest = _allowed(now - min((each.joined_at for each in waiting), default=now))
    near = [first for first, spread in enumerate(spreads) if spread <= widest]
    found = []
    seated: set[int] = set()
    for first in sorted(near, key=spreads.__getitem__):
        places = range(first, first + size)
        group = sorted(ranked[first : first + size], key=attrgetter("joined_at"))
        if seated.isdisjoint(places) and spreads[first] <= _allowed(now - group[0].joined_at):
            seated.update(places)
            found.append(group)
    return found


def _allowed(waited: float) -> float:
    return NEAR_POINTS + POINTS_PER_SECOND * max(0, waited)
