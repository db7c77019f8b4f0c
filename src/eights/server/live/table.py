"""A table in this server's memory: a copy of its rows, kept level with the database."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from eights.engine.errors import EightsError
from eights.server.config import Config
from eights.server.errors import RefusedError, UnavailableError, not_stored
from eights.server.ops import metrics
from eights.server.storage import Row, Store
from eights.server.tables.presence import Presence
from eights.server.tables.state import Entry, TableState
from eights.server.updates.subscribers import Subscribers

MAX_ATTEMPTS: Final = 20

Decision = Callable[[TableState], Entry | None]

log = logging.getLogger(__name__)


def damaged(id: str, error: Exception) -> RefusedError:
    """Whatever goes wrong with stored rows concerns their table alone."""
    # The message could quote a hand, so only its kind is logged.
    log.error("damaged table", extra={"table": id[:6], "error": type(error).__name__})
    metrics.DAMAGED.inc()
    return RefusedError(410, "This table's stored game is damaged and cannot go on.")


class Table:
    def __init__(self, id: str, state: TableState, store: Store, config: Config) -> None:
        self.id = id
        self.state = state
        self.presence = Presence(store.server)
        self.subscribers = Subscribers(id, state, config.grace_seconds, config.limits.spectators)
        self.used_at = time.monotonic()
        self.closed: RefusedError | None = None
        self.on_change: Callable[[], None] = lambda: None
        self._store = store
        self._lock = asyncio.Lock()

    async def commit(self, decide: Decision) -> None:
        """Store what `decide` makes of the newest state. Only then is it applied and told.

        The database takes one row for each place in a table's sequence. A server that loses the
        race for a place reads the winner's row and decides again.
        """
        async with self._lock:
            for _ in range(MAX_ATTEMPTS):
                self.check_open()
                try:
                    entry = decide(self.state)
                except EightsError:
                    with suppress(UnavailableError):
                        if await self._catch_up():
                            continue
                    raise
                if entry is None or await self._append(entry):
                    return
        raise RefusedError(503, "The table is too busy, so that was not done. Try again.")

    async def refresh(self, to: int | None = None) -> None:
        """Read what other servers have stored, unless row `to` is here already."""
        async with self._lock:
            self.check_open()
            if to is None or to > self.state.seq:
                await self._catch_up()

    async def store_presence(self) -> None:
        if not self.presence.is_stored(self.state.room):
            await self.commit(lambda state: self.presence.entry(state.room, time.time()))

    def close(self, reason: RefusedError) -> None:
        self.closed = reason
        self.subscribers.dismiss(reason)
        self.on_change()

    def check_open(self) -> None:
        if self.closed:
            raise RefusedError(self.closed.status, self.closed.reason)

    async def _append(self, entry: Entry) -> bool:
        """Whether the entry got the next place."""
        began = time.perf_counter()
        game = (entry.room or self.state.room).game
        row = self._store.row(self.id, self.state.seq + 1, game, entry.to_json())
        try:
            is_stored = await self._store.append(row)
        except UnavailableError as failure:
            what = "move" if entry.move else "change"
            if not failure.in_doubt:
                raise not_stored(what) from None
            with suppress(UnavailableError):
                if row in await self._catch_up():
                    return True
            raise UnavailableError(
                f"The {what} was not confirmed by the database. If it does not appear, try again."
            ) from None
        if is_stored:
            self._apply(row, entry)
        elif row not in await self._catch_up():
            metrics.CONFLICTS.inc()
            return False
        if entry.move:
            metrics.MOVE_SECONDS.observe(time.perf_counter() - began)
        return True

    async def _catch_up(self) -> list[Row]:
        rows = await self._store.rows_after(self.id, self.state.seq)
        for row in rows:
            self._apply(row)
        return rows

    def _apply(self, row: Row, entry: Entry | None = None) -> None:
        try:
            entry = entry or Entry.from_json(row.data)
            self.state.apply(row, entry)
        except Exception as error:
            self.close(reason := damaged(self.id, error))
            raise reason from None
        self.subscribers.publish(entry)
        self.on_change()
