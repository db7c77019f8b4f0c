"""Counts what each address does, and refuses it past the limits."""

import ipaddress
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import HTTPConnection

from eights.server.config import Limits
from eights.server.errors import RefusedError
from eights.server.ops import metrics


class Rate:
    """At most so many for each key in a window. All counts lapse together, so none pile up."""

    __slots__ = ("_counts", "_ends_at", "_most", "_refusal", "_seconds")

    def __init__(self, most: int, seconds: float, refusal: str) -> None:
        self._most, self._seconds, self._refusal = most, seconds, refusal
        self._counts: dict[str, int] = {}
        self._ends_at = 0.0

    def spend(self, key: str = "") -> None:
        if (now := time.monotonic()) >= self._ends_at:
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
        def rate(most: int, seconds: int, what: str, wait: str) -> Rate:
            return Rate(most, seconds, f"Too many {what} from your address. Try again {wait}.")

        self.tables = rate(limits.tables, 600, "new tables", "in ten minutes")
        self.codes = rate(limits.codes, 600, "wrong codes", "in ten minutes")
        self.requests = rate(limits.requests, 60, "requests", "in a minute")
        self.hints = rate(limits.hints, 60, "hints", "in a minute")
        self.analyses = rate(limits.analyses, 60, "reports and reviews", "in a minute")
        self._limits = limits
        self._sockets: Counter[str] = Counter()
        self.open_sockets = self.closed_sockets = 0
        metrics.SOCKETS.set_function(lambda: self.open_sockets)

    @contextmanager
    def socket(self, address: str) -> Iterator[Rate]:
        """Hold one of the address's sockets, and give the rate for its messages."""
        self.requests.spend(address)
        if self._sockets[address] >= self._limits.sockets:
            raise RefusedError(429, "Too many connections are open from your address.")
        self._sockets[address] += 1
        self.open_sockets += 1
        try:
            yield Rate(self._limits.messages, 10, "Too many messages on this connection.")
        finally:
            self.open_sockets -= 1
            self.closed_sockets += 1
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
