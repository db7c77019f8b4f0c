"""Counts what each address does, and refuses it past the limits."""

import ipaddress
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from starlette.requests import HTTPConnection

from eights.catalogue import Message
from eights.server.config import Limits
from eights.server.errors import RefusedError
from eights.server.ops import metrics


class Rate:
    """At most so many for each key in a window. All counts lapse together, so none pile up."""

    __slots__ = ("_clock", "_counts", "_ends_at", "_most", "_refusal", "_seconds")

    def __init__(
        self,
        most: int,
        seconds: float,
        refusal: Message,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._most, self._seconds, self._refusal, self._clock = most, seconds, refusal, clock
        self._counts: dict[str, int] = {}
        self._ends_at = 0.0

    def spend(self, key: str = "") -> None:
        if (now := self._clock()) >= self._ends_at:
            self._counts, self._ends_at = {}, now + self._seconds
        count = self._counts.get(key, 0)
        if count >= self._most:
            raise RefusedError(429, self._refusal)
        self._counts[key] = count + 1

    def refund(self, key: str) -> None:
        if self._counts.get(key):
            self._counts[key] -= 1


class Limiter:
    def __init__(self, limits: Limits) -> None:
        self.tables = Rate(limits.tables, 600, Message("limit.tables"))
        self.players = Rate(limits.players, 600, Message("limit.players"))
        self.exports = Rate(limits.exports, 600, Message("limit.exports"))
        self.codes = Rate(limits.codes, 600, Message("limit.codes"))
        self.requests = Rate(limits.requests, 60, Message("limit.requests"))
        self.hints = Rate(limits.hints, 60, Message("limit.hints"))
        self.analyses = Rate(limits.analyses, 60, Message("limit.analyses"))
        self._limits = limits
        self._sockets: Counter[str] = Counter()
        metrics.SOCKETS.set_function(self._sockets.total)

    @contextmanager
    def socket(self, address: str) -> Iterator[Rate]:
        """Hold one of the address's sockets, and give the rate for its messages."""
        self.requests.spend(address)
        if self._sockets[address] >= self._limits.sockets:
            raise RefusedError(429, Message("limit.sockets"))
        self._sockets[address] += 1
        try:
            yield Rate(self._limits.messages, 10, Message("limit.messages"))
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]


def address_of(connection: HTTPConnection) -> str:
    """The client's address. One subscriber has a whole IPv6 /64, so that counts as one."""
    host = connection.client.host if connection.client else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
