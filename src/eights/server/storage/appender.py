"""Group commit: rows that arrive during one commit share the next.

So a busy server needs no more syncs than a quiet one.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Final

from sqlalchemy.exc import IntegrityError

from eights.server.errors import UnavailableError
from eights.server.storage.rows import MAX_BATCH, Insert, Row
from eights.server.storage.schema import entries

# A commit costs about as much processor time as a move. So while several tables are moving, a
# small batch waits this long for more rows.
_GATHER_SECONDS: Final = 0.01
_SMALL_BATCH: Final = 24
_LONE_COMMITS: Final = 2  # After so many in a row, waiting has stopped paying.


class Appender:
    def __init__(self, insert: Callable[[Insert], Awaitable[bool]]) -> None:
        self._insert = insert
        self._waiting: list[tuple[Row, asyncio.Future[bool]]] = []
        self._flusher: asyncio.Task[None] | None = None
        self._last_tables: set[str] = set()  # Those of the last batch.
        self._gathering: asyncio.Future[None] | None = None

    def append(self, row: Row) -> asyncio.Future[bool]:
        """True once the row is committed. After False, read its place to see whose row is there."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((row, stored))
        if self._flusher is None:
            self._flusher = asyncio.create_task(self._flush())
        if row.table_id in self._last_tables:  # It is as quick as a script, so waiting slows it.
            self._stop_gathering()
        return stored

    async def drain(self) -> None:
        if self._flusher:
            await self._flusher

    async def _flush(self) -> None:
        lone_commits = _LONE_COMMITS
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
                await self._commit(batch)
                lone_commits = 0 if len(batch) + len(self._waiting) > 1 else lone_commits + 1
                if lone_commits < _LONE_COMMITS and len(self._waiting) < _SMALL_BATCH:
                    await self._gather({row.table_id for row, _ in batch})
        finally:
            self._flusher = None

    async def _gather(self, last_tables: set[str]) -> None:
        loop = asyncio.get_running_loop()
        self._last_tables, self._gathering = last_tables, loop.create_future()
        timer = loop.call_later(_GATHER_SECONDS, self._stop_gathering)
        await self._gathering
        timer.cancel()

    def _stop_gathering(self) -> None:
        if self._gathering and not self._gathering.done():
            self._gathering.set_result(None)

    async def _commit(self, batch: list[tuple[Row, asyncio.Future[bool]]]) -> None:
        # In one order, so that two servers' batches cannot deadlock.
        rows = sorted(row for row, _ in batch)
        outcome: bool | UnavailableError
        try:
            outcome = await self._insert((entries, rows))
        except UnavailableError as failure:
            outcome = failure
            if len(batch) > 1 and isinstance(failure.__cause__, IntegrityError):
                # One table's trouble, such as having been cleared away, must not fail the rest.
                for waiting in batch:
                    await self._commit([waiting])
        for _, stored in batch:
            if stored.done():
                continue
            if isinstance(outcome, bool):
                stored.set_result(outcome)
            else:
                stored.set_exception(UnavailableError(in_doubt=outcome.in_doubt))
