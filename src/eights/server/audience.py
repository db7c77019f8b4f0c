"""The sockets that follow one table on this server."""

import asyncio
import time
from collections import deque
from typing import Final

from eights.server.errors import RefusedError
from eights.server.feed import Feed
from eights.server.state import Entry, TableState

MAX_BACKLOG: Final = 256 * 1024  # Characters waiting for one client.
MAX_TABS: Final = 20


class Outbox:
    """Messages on their way to one client, which can therefore never hold up the others."""

    def __init__(self) -> None:
        self.ended: asyncio.Future[RefusedError | None] = asyncio.get_running_loop().create_future()
        self._messages: deque[str] = deque()
        self._backlog = 0
        self._waiter: asyncio.Future[None] | None = None

    def put(self, message: str) -> None:
        if self._backlog > MAX_BACKLOG:
            self.end(RefusedError(408, "This connection is too slow to keep up."))
            return
        self._messages.append(message)
        self._backlog += len(message)
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    async def get(self) -> str:
        if not self._messages:
            self._waiter = self.ended.get_loop().create_future()
            await self._waiter
        message = self._messages.popleft()
        self._backlog -= len(message)
        return message

    def end(self, reason: RefusedError | None = None) -> None:
        if not self.ended.done():
            self.ended.set_result(reason)


class Audience:
    def __init__(self, id: str, state: TableState, grace: float, max_spectators: int) -> None:
        self._id, self._state, self._grace, self._max_spectators = id, state, grace, max_spectators
        # By the digest of their token, which is None for spectators.
        self._groups: dict[str | None, tuple[Feed, list[Outbox]]] = {}

    def __bool__(self) -> bool:
        return bool(self._groups)

    def add(self, token: str | None, outbox: Outbox) -> None:
        member = None if token is None else self._state.room.holder(token).id
        group = self._groups.get(token) or (Feed(self._id, self._state, member, self._grace), [])
        feed, outboxes = group
        if token is None and len(outboxes) >= self._max_spectators:
            raise RefusedError(429, "This table has as many spectators as it can take.")
        if token is not None and len(outboxes) >= MAX_TABS:
            outboxes[0].end(RefusedError(429, "This seat is open in too many tabs."))
        outbox.put(feed.whole(time.time()))
        outboxes.append(outbox)
        self._groups[token] = group

    def discard(self, token: str | None, outbox: Outbox) -> None:
        _, outboxes = self._groups.get(token, (None, []))
        if outbox in outboxes:
            outboxes.remove(outbox)
            if not outboxes:
                del self._groups[token]

    def tell(self, entry: Entry) -> None:
        if entry.room:
            tokens = {member.token for member in entry.room.members}
            for token in self._groups.keys() - tokens - {None}:
                self._end(token, RefusedError(401, "This device no longer has a seat here."))
        now = time.time()
        for feed, outboxes in self._groups.values():
            if message := feed.after(entry, now):
                for outbox in outboxes:
                    outbox.put(message)

    def dismiss(self, reason: RefusedError) -> None:
        for token in list(self._groups):
            self._end(token, reason)

    def _end(self, token: str | None, reason: RefusedError) -> None:
        for outbox in self._groups.pop(token)[1]:
            outbox.end(reason)
