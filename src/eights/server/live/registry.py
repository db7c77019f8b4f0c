"""The tables that this server holds in memory, and the background tasks that keep them current."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Coroutine, Set
from contextlib import asynccontextmanager, suppress
from typing import Any, Final

from eights.catalogue import Message
from eights.engine.errors import EightsError
from eights.protocol.requests import NewTable
from eights.server.config import Config
from eights.server.errors import RefusedError, UnavailableError
from eights.server.jobs.bot_runner import BotRunner
from eights.server.live import memory
from eights.server.live.scheduler import Scheduler
from eights.server.live.table import LiveTable, unreadable
from eights.server.ops import metrics
from eights.server.ops.shares import current_share, in_turn
from eights.server.players import deletion, profiles
from eights.server.players.pairing import Queue
from eights.server.players.results import store_result
from eights.server.storage import Row, Store, cluster, stored_tables
from eights.server.storage.rows import batches
from eights.server.tables import commands, dealing
from eights.server.tables.environment import Environment
from eights.server.tables.presence import Servers
from eights.server.tables.room import Player, new_code
from eights.server.tables.state import TableState

BEAT_SECONDS: Final = 2
SILENT_SECONDS: Final = 3  # A server that has not beaten for this long may have stopped.
DEAD_SECONDS: Final = 10  # After this long, nobody is connected to it.
VISIT_SECONDS: Final = 10  # How long an unused table is held while another server runs it.
CLEAR_SECONDS: Final = 3600

_TABLE_ID = re.compile(r"[0-9a-f]{24}")

log = logging.getLogger(__name__)


class Registry:
    def __init__(self, store: Store, config: Config, environment: Environment) -> None:
        self.store = store
        self.config = config
        self.environment = environment
        self.bots = BotRunner(config.bot_workers)
        self.queue = Queue(store, environment)
        self._tables: dict[str, LiveTable] = {}
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}
        self._started_at = time.time()
        self._pause = asyncio.Lock()
        self._failed_at = 0.0  # When the database last failed a heartbeat.
        self._tasks: set[asyncio.Task[None]] = set()
        metrics.TABLES.set_function(lambda: len(self._tables))

    @property
    def is_empty(self) -> bool:
        return not self._tables

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await cluster.beat(self.store)
        self._spawn(self._keep_current())
        self._spawn(self._clear_old_tables())
        self._spawn(self.queue.keep_sweeping())
        self._spawn(cluster.listen(self.store, self._notice))
        try:
            yield
        finally:
            for table in self._tables.values():
                table.close(RefusedError(503, Message("server.stopping")))
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            await self.bots.workers.close()
            await cluster.leave(self.store)
            await self.store.close()

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """No table is in use meanwhile, and each is loaded afresh afterwards."""
        async with self._pause:
            await asyncio.gather(*self._loading.values(), return_exceptions=True)
            for id in self._tables:
                self.let_go(id, RefusedError(503, Message("table.reloading")))
            await self.store.drain()
            try:
                yield
            finally:
                self.store.reconnect()

    def let_go(self, id: str, reason: RefusedError) -> None:
        if table := self._tables.get(id):
            table.close(reason)

    async def peek(self, id: str) -> TableState:
        """A table as it is, without bringing it into use."""
        table = self._tables.get(id)
        return table.state if table and not table.closed else await self.stored_game(id)

    async def living_servers(self) -> Set[str]:
        servers = await self._servers()
        return servers.alive if servers else {self.store.server}

    async def create(self, id: str, request: NewTable, token: str, player: Player | None) -> None:
        """Make the table, unless an earlier try of the same request has."""

        def first_row() -> tuple[Row, TableState]:
            entry = dealing.new_table(request, new_code(), token, self.environment, player)
            row = Row(id, 0, 1, self.store.server, self.environment.now(), entry.to_json())
            state = TableState([], self.config.grace_seconds)
            state.apply(row, entry)
            return row, state

        share, is_preset = current_share(), request.rules.keys() <= {"extends"}
        while True:
            share.check_may_store()
            share.check_may_hold()
            row, state = first_row() if is_preset else await in_turn(first_row)
            share.note_stored(len(row.data))
            if await stored_tables.create(self.store, state.room.code, row, player and player.id):
                if id not in self._tables and id not in self._loading:
                    self._hold(id, state, None)
                log.info("table made", extra={"table": id[:6]})
                return
            if await stored_tables.newest(self.store, [id]):
                return

    async def table(
        self, id: str, token: str | None = None, *, after: int | None = None
    ) -> LiveTable:
        """The table, with everything that any server has stored for it so far.

        If any version later than `after` will do, the database is not read where memory has one.
        Give the token that is about to be used there, since it may be a deleted player's key.
        """
        table = self._tables.get(id)
        if table is None or table.closed:
            if id not in self._loading:
                self._loading[id] = asyncio.create_task(self._load(id))
            table, after = await asyncio.shield(self._loading[id]), None
        table.used_at = time.monotonic()
        is_stranger = token and not table.state.room.find(token)
        if after is None or table.state.version <= after or is_stranger:
            try:
                await table.refresh()
            except RefusedError as refusal:
                if refusal.code != "table.reloading":
                    raise
                return await self.table(id, token)
        member = table.state.room.find(token)
        is_key = member is not None and member.token != token
        if token and is_key and not await profiles.is_key(self.store, token):
            await table.commit(lambda state: commands.drop_player(state, token))
        return table

    async def table_of(self, id: str, token: str) -> LiveTable | None:
        """The table, unless it is gone or the token holds nothing there."""
        try:
            table = await self.table(id, token)
        except RefusedError as refusal:
            if refusal.status == 503:
                raise
            return None
        return table if table.state.room.find(token) else None

    async def delete_player(self, id: str) -> None:
        """Delete a profile and all its data. Its seats stay, without its name."""
        async for table_id in deletion.delete_player(self.store, id):
            if table := self._tables.get(table_id):
                with suppress(RefusedError):  # It closes, and is loaded again when it is wanted.
                    await table.refresh()

    async def stored_game(self, id: str, number: int | None = None) -> TableState:
        """One of a table's games, or its newest, from the database."""
        if not _TABLE_ID.fullmatch(id):
            raise RefusedError(404, Message("table.not_found"))
        # The rows are read in the turn too, or many long games could wait in memory at once.
        async with current_share().turn() as turn:
            rows = await stored_tables.rows_of_game(self.store, id, number)
            if not rows:
                raise RefusedError(404, Message("table.not_found"))
            try:
                return await turn.aside(TableState, rows, self.config.grace_seconds)
            except Exception as error:
                raise unreadable(id, error) from None

    async def _load(self, id: str) -> LiveTable:
        try:
            if self._pause.locked():
                raise RefusedError(503, Message("table.busy"))
            current_share().check_may_hold()
            if _TABLE_ID.fullmatch(id):
                await cluster.hold(self.store, id)
            state = await self.stored_game(id)
            return self._hold(id, state, await self._servers())
        finally:
            del self._loading[id]

    def _hold(self, id: str, state: TableState, servers: Servers | None) -> LiveTable:
        table = self._tables[id] = LiveTable(id, state, self.store, self.config, self.environment)
        table.presence.review(state.room, servers, self.environment.now())
        Scheduler(table, self.bots)
        memory.add(table)
        return table

    async def _servers(self) -> Servers | None:
        """None after an outage, when every server looks dead until it has beaten again."""
        now = time.time()
        if now - self._failed_at < DEAD_SECONDS:
            return None
        beats = await cluster.heartbeats(self.store, since=now - DEAD_SECONDS)
        # This server may be the successor of one that crashed a moment ago.
        recent = max(now - SILENT_SECONDS, self._started_at)
        running = {beat.server for beat in beats if beat.seen_at > recent}
        return Servers(running, alive={beat.server for beat in beats})

    def _notice(self, id: str, seq: int) -> None:
        table = self._tables.get(id)
        if table and seq > table.state.seq:
            self._spawn(table.refresh(to=seq))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        def finish(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            error = None if task.cancelled() else task.exception()
            if error and not isinstance(error, EightsError):
                log.error("a background task failed", exc_info=error)

        task = asyncio.create_task(work)
        task.add_done_callback(finish)
        self._tasks.add(task)

    async def _keep_current(self) -> None:
        alive: Set[str] | None = None
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            try:
                await cluster.release(self.store, self._release_idle_tables())
                await cluster.beat(self.store)
                await self._review_presence(servers := await self._servers())
                await self._find_missed_rows()
                if servers:
                    if alive is None or alive - servers.alive:
                        self._spawn(self._store_lost_results(servers.alive))
                    alive = servers.alive
            except UnavailableError:
                self._failed_at = time.time()

    def _release_idle_tables(self) -> list[str]:
        now, released = time.monotonic(), []
        held = list(self._tables.items())
        for id, table in held:
            presence = table.presence
            if table.subscribers or presence.polled_until or presence.has_news(table.state.room):
                table.used_at = now
            idle, last = now - table.used_at, table.state.last
            is_visit = idle > VISIT_SECONDS and last and last.server != self.store.server
            makes_room = idle > BEAT_SECONDS and table.share.is_short_of_memory
            if table.closed or is_visit or makes_room or idle > self.config.idle_seconds:
                table.close(RefusedError(503, Message("table.released")))
                del self._tables[id]
                if id not in self._loading:
                    released.append(id)
        memory.recount(table for _, table in held)
        return released

    async def _review_presence(self, servers: Servers | None) -> None:
        for some in batches(list(self._tables.values())):
            now = self.environment.now()
            for table in some:
                if table.presence.review(table.state.room, servers, now):
                    table.on_change()
            await asyncio.sleep(0)  # Moves get in between.

    async def _find_missed_rows(self) -> None:
        """Notifications can be lost, and SQLite has none."""
        held = [(table, table.state.seq) for table in self._tables.values()]
        newest = await stored_tables.newest(self.store, [table.id for table, _ in held])
        for table, seq in held:
            if newest.get(table.id, -1) < seq:
                # It was cleared away, or a backup was restored. Its clients will find out which.
                table.close(RefusedError(503, Message("table.reloading")))
            else:
                self._notice(table.id, newest[table.id])

    async def _store_lost_results(self, alive: Set[str]) -> None:
        """A server may have died between the end of a game and its result."""
        for id in await stored_tables.cut_off_tables(self.store, alive):
            with suppress(RefusedError):
                if (state := await self.stored_game(id)).has_result:
                    await store_result(self.store, id, state)

    async def _clear_old_tables(self) -> None:
        keep_seconds = self.config.keep_days * 24 * 3600
        while keep_seconds:
            with suppress(UnavailableError):
                before = time.time() - keep_seconds
                await cluster.forget_silent(self.store, before)
                if cleared := await stored_tables.clear(self.store, before):
                    log.info("cleared old tables", extra={"count": cleared})
                if cleared := await profiles.clear_unused(self.store, before):
                    log.info("cleared unused profiles", extra={"count": cleared})
            await asyncio.sleep(min(CLEAR_SECONDS, max(1, keep_seconds)))
