"""A table in this server's memory: a copy of its rows, kept level with the database."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from eights.catalogue import Message
from eights.engine.errors import EightsError
from eights.server.config import Config
from eights.server.errors import RefusedError, UnavailableError
from eights.server.ops import metrics
from eights.server.ops.shares import current_share
from eights.server.players.results import store_result
from eights.server.storage import Row, Store, stored_tables
from eights.server.tables import commands
from eights.server.tables.entries import Entry, NewerEntryError
from eights.server.tables.environment import Environment
from eights.server.tables.presence import Presence
from eights.server.tables.state import TableState
from eights.server.updates.subscribers import Subscribers

MAX_ATTEMPTS: Final = 20

Decision = Callable[[TableState], Entry | None]

log = logging.getLogger(__name__)


def unreadable(id: str, error: Exception) -> RefusedError:
    """Whatever goes wrong with stored rows concerns their table alone."""
    if isinstance(error, NewerEntryError):
        log.warning("a table needs a newer server", extra={"table": id[:6]})
        return RefusedError(503, Message("table.newer"))
    # The message could quote a hand, so only its kind is logged.
    log.error("damaged table", extra={"table": id[:6], "error": type(error).__name__})
    metrics.DAMAGED.inc()
    return RefusedError(410, Message("table.damaged"))


class LiveTable:
    def __init__(
        self, id: str, state: TableState, store: Store, config: Config, environment: Environment
    ) -> None:
        self.id = id
        self.state = state
        self.environment = environment
        self.presence = Presence(store.server, environment.started_at)
        self.subscribers = Subscribers(id, state, environment, config.limits.spectators)
        self.share = current_share()  # Of the address that it is in memory for.
        self.used_at = time.monotonic()
        self.closed: RefusedError | None = None
        self.on_change: Callable[[], None] = lambda: None
        self.on_move: Callable[[], None] = lambda: None  # In its place, if nothing else changed.
        self._store = store
        self._lock = asyncio.Lock()
        self._stored_result = 0  # The number of the last game whose result is known to be stored.

    @property
    def owes_result(self) -> bool:
        return self.state.has_result and self._stored_result != self.state.room.game

    async def commit(self, decide: Decision) -> None:
        """Store what `decide` makes of the newest state. Only then is it applied and told.

        The database takes one row for each place in a table's sequence. A server that loses the
        race for a place reads the winner's row and decides again.
        """
        async with self._lock:
            for _ in range(MAX_ATTEMPTS):
                self.check_open()
                if self.owes_result:  # Before a rematch can take the game's place.
                    await self._store_result()
                try:
                    entry = decide(self.state)
                except EightsError:
                    with suppress(UnavailableError):
                        if await self._catch_up():
                            continue
                    raise
                if entry is None or await self._append(entry):
                    if self.owes_result:
                        with suppress(UnavailableError):  # The scheduler tries again.
                            await self._store_result()
                    return
        raise RefusedError(503, Message("table.busy"))

    async def refresh(self, to: int | None = None) -> None:
        """Read what other servers have stored, unless row `to` is here already."""
        async with self._lock:
            self.check_open()
            if to is None or to > self.state.seq:
                await self._catch_up()

    async def store_arrival(self, token: str | None) -> None:
        """Store what follows from a member, or a spectator, having connected or polled."""
        if token is not None and self.state.room.holder(token).used_key:
            await self.commit(lambda state: commands.confirm_claim(state, token))
        if not self.presence.is_stored(self.state.room):
            await self.commit(self.presence_entry)

    def presence_entry(self, state: TableState) -> Entry | None:
        entry = self.presence.entry(state.room, self.environment.now())
        if entry and entry.room and not entry.room.next_seed:  # A table of the first release.
            entry.room.next_seed = self.environment.new_seed()
        return entry

    def close(self, reason: RefusedError) -> None:
        self.closed = reason
        self.subscribers.dismiss(reason)
        self.on_change()

    def check_open(self) -> None:
        if self.closed:
            raise RefusedError(self.closed.status, self.closed.message)

    async def _store_result(self) -> None:
        await store_result(self._store, self.id, self.state)
        self._stored_result = self.state.room.game

    async def _append(self, entry: Entry) -> bool:
        """Whether the entry got the next place."""
        began = time.perf_counter()
        game = (entry.room or self.state.room).game
        seq, now = self.state.seq + 1, self.environment.now()
        row = Row(self.id, seq, game, self._store.server, now, entry.to_json())
        current_share().note_stored(len(row.data))
        try:
            is_stored = await self._store.append(row)
        except UnavailableError as failure:
            what = "move" if entry.move else "change"
            self.presence.interrupt(self.environment.now())
            self.on_change()
            if not failure.in_doubt:
                raise UnavailableError(Message(f"server.{what}_not_stored")) from None
            with suppress(UnavailableError):
                if row in await self._catch_up():
                    return True
            raise UnavailableError(Message(f"server.{what}_in_doubt")) from None
        if is_stored:
            self._apply(row, entry)
        elif row not in await self._catch_up():
            metrics.CONFLICTS.inc()
            return False
        if entry.move:
            metrics.MOVE_SECONDS.observe(time.perf_counter() - began)
        return True

    async def _catch_up(self) -> list[Row]:
        rows = await stored_tables.rows_after(self._store, self.id, self.state.seq)
        for row in rows:
            self._apply(row)
        return rows

    def _apply(self, row: Row, entry: Entry | None = None) -> None:
        try:
            entry = entry or Entry.from_json(row.data)
            self.state.apply(row, entry)
        except Exception as error:
            self.close(reason := unreadable(self.id, error))
            raise reason from None
        if entry.reload:
            self.close(reason := RefusedError(503, Message("table.reloading")))
            raise reason
        self.subscribers.publish(entry)
        if entry.move and not entry.room:
            self.on_move()
        else:
            self.on_change()
