"""Reads and writes, on threads so that the event loop never waits for the database."""

import asyncio
import logging
import secrets
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import Any, Final, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, Engine, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from eights.server.errors import UnavailableError
from eights.server.ops import metrics
from eights.server.storage import database
from eights.server.storage.schema import entries, games, holders, player_tables, servers, tables

MAX_BATCH: Final = 500
TIMEOUT_SECONDS: Final = 8
# A commit costs more processor time than a move. So while several tables are moving, a small
# batch waits this long for more rows.
_GATHER_SECONDS: Final = 0.025
_SMALL_BATCH: Final = 24

_Result = TypeVar("_Result")
_Item = TypeVar("_Item")

log = logging.getLogger(__name__)


class Row(NamedTuple):
    table_id: str
    seq: int
    game: int
    server: str
    at: float
    data: str


class Heartbeat(NamedTuple):
    server: str
    seen_at: float
    format: int | None


def batches(items: Sequence[_Item], size: int = MAX_BATCH) -> Iterator[Sequence[_Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _newest(column: Any, table_id: Any) -> Any:
    newest = select(column).where(entries.c.table_id == table_id)
    return newest.order_by(entries.c.seq.desc()).limit(1).scalar_subquery()


_ROWS = select(entries).where(entries.c.table_id == bindparam("id")).order_by(entries.c.seq)
_ROWS_AFTER = _ROWS.where(entries.c.seq > bindparam("seq"))
_NEWEST = select(tables.c.id, _newest(entries.c.seq, tables.c.id)).where(
    tables.c.id.in_(bindparam("ids", expanding=True))
)
_BEAT = update(servers).where(servers.c.id == bindparam("server"))
_BEATS = select(servers.c.id, servers.c.seen_at, servers.c.format).where(
    servers.c.seen_at > bindparam("since")
)


class Store:
    def __init__(self, engine: Engine) -> None:
        self.server = secrets.token_hex(4)
        self._engine = engine
        self._is_announced = database.announces_rows(engine)
        self._readers = ThreadPoolExecutor(3, "database-reader")
        self._writer = ThreadPoolExecutor(1, "database-writer")
        self._waiting: list[tuple[Row, asyncio.Future[bool]]] = []
        self._flusher: asyncio.Task[None] | None = None
        self._last_tables: set[str] = set()  # Those of the last batch.
        self._hurry = asyncio.Event()
        self._quiet_until = 0.0

    async def create(self, code: str, first: Row) -> bool:
        """Make a table and hold it, unless its code is taken."""
        id = first.table_id

        def work(connection: Connection) -> bool:
            try:
                connection.execute(insert(tables), {"id": id, "code": code})
            except IntegrityError:
                connection.rollback()
                return False
            if self._is_announced:
                connection.execute(insert(holders), {"table_id": id, "server": self.server})
            return _insert(connection, [first])

        return await self.write(work)

    async def hold(self, table_id: str) -> None:
        """From now on, be told of the rows that other servers store for this table."""

        def work(connection: Connection) -> None:
            # The lock waits for rows that are being stored, which would miss this server.
            found = select(tables.c.id).where(tables.c.id == table_id).with_for_update()
            if connection.execute(found).first():
                own = database.upsert(connection, holders).on_conflict_do_nothing()
                connection.execute(own, {"table_id": table_id, "server": self.server})

        if self._is_announced:
            await self.write(work)

    async def release(self, table_ids: Sequence[str]) -> None:
        own = delete(holders).where(holders.c.server == self.server)
        if self._is_announced and table_ids:
            await self.execute(*(own.where(holders.c.table_id.in_(p)) for p in batches(table_ids)))

    def append(self, row: Row) -> asyncio.Future[bool]:
        """True once the row is committed. After False, read its place to see whose row is there.

        Rows that arrive during one commit share the next, so a busy server needs no more syncs
        than a quiet one.
        """
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((row, stored))
        if self._flusher is None:
            self._flusher = asyncio.create_task(self._flush())
        if row.table_id in self._last_tables:  # It is as quick as a script, so waiting slows it.
            self._hurry.set()
        return stored

    async def rows_after(self, table_id: str, seq: int) -> list[Row]:
        return list(map(Row._make, await self.read(_ROWS_AFTER, id=table_id, seq=seq)))

    async def rows_of_game(self, table_id: str, game: int | None) -> list[Row]:
        """The rows of one game at a table, or of its newest."""
        number = _newest(entries.c.game, table_id).correlate(None) if game is None else game
        rows = await self.read(_ROWS.where(entries.c.game == number), id=table_id)
        return list(map(Row._make, rows))

    async def table_with_code(self, code: str) -> str | None:
        found = await self.read(select(tables.c.id).where(tables.c.code == code))
        return found[0].id if found else None

    async def newest(self, table_ids: Sequence[str]) -> dict[str, int]:
        """The place of the last row of each of these tables that still exists."""
        places: dict[str, int] = {}
        for some in batches(table_ids):
            rows = await self.read(_NEWEST, ids=some)
            places |= {id: seq for id, seq in rows if isinstance(seq, int)}
        return places

    async def check(self) -> None:
        await self.read(select(servers.c.id).limit(1))

    async def beat(self, format: int) -> None:
        """Say that this server is running, and which format of rows it writes."""

        def work(connection: Connection) -> None:
            now = time.time()
            if not connection.execute(_BEAT, {"server": self.server, "seen_at": now}).rowcount:
                new = {"id": self.server, "seen_at": now, "format": format, "has_channel": True}
                connection.execute(insert(servers), new)

        await self.write(work)

    async def heartbeats(self, since: float) -> list[Heartbeat]:
        return list(map(Heartbeat._make, await self.read(_BEATS, since=since)))

    async def cut_off_tables(self, running: Collection[str]) -> list[str]:
        """Players' tables whose last row may have ended a game, and whose server has stopped."""
        data = _newest(entries.c.data, tables.c.id)
        may_be_over = data.contains('"move":') | data.contains('"members":[]')
        has_stopped = _newest(entries.c.server, tables.c.id).not_in(running)
        has_player = tables.c.id.in_(select(player_tables.c.table_id))
        number = _newest(entries.c.game, tables.c.id).correlate(tables)
        result = select(games.c.id).where(games.c.table_id == tables.c.id, games.c.number == number)
        conditions = (has_player, has_stopped, may_be_over, ~result.exists())
        rows = await self.read(select(tables.c.id).where(*conditions))
        return [row.id for row in rows]

    async def clear(self, before: float) -> int:
        """Delete tables unused since `before`, a few at a time so that moves get in between."""
        await self._forget_servers(servers.c.seen_at < before)
        is_old = _newest(entries.c.at, tables.c.id) < before
        old = [row.id for row in await self.read(select(tables.c.id).where(is_old))]
        for some in batches(old, 10):
            await self.execute(delete(tables).where(tables.c.id.in_(some), is_old))
        return len(old)

    async def listen(self, notice: Callable[[str, int], None]) -> None:
        """Report the table and place of each row that is announced, until cancelled."""
        if not self._is_announced:
            return
        loop, stop = asyncio.get_running_loop(), threading.Event()

        def parse(payload: str) -> None:
            match payload.split():
                case [_, table_id, seq] if seq.isdecimal():
                    with suppress(RuntimeError):  # The loop has closed.
                        loop.call_soon_threadsafe(notice, table_id, int(seq))

        arguments = (self._engine, self.server, parse, stop)
        threading.Thread(target=database.listen, args=arguments, daemon=True).start()
        try:
            await loop.create_future()
        finally:
            stop.set()

    async def close(self) -> None:
        if self._flusher:
            await self._flusher
        with suppress(UnavailableError):
            await self._forget_servers(servers.c.id == self.server)
        self._readers.shutdown(wait=False)
        self._writer.shutdown(wait=False)
        self._engine.dispose()

    async def _forget_servers(self, which: ColumnElement[bool]) -> None:
        theirs = holders.c.server.in_(select(servers.c.id).where(which))
        await self.execute(delete(holders).where(theirs), delete(servers).where(which))

    async def _flush(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
                await self._commit(batch)
                if len(batch) + len(self._waiting) > 1 and len(self._waiting) < _SMALL_BATCH:
                    await self._gather({row.table_id for row, _ in batch})
        finally:
            self._flusher = None

    async def _gather(self, last_tables: set[str]) -> None:
        self._last_tables = last_tables
        self._hurry.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(_GATHER_SECONDS):
                await self._hurry.wait()

    async def _commit(self, batch: list[tuple[Row, asyncio.Future[bool]]]) -> None:
        # In one order, so that two servers' batches cannot deadlock.
        rows = sorted(row for row, _ in batch)
        outcome: bool | UnavailableError
        try:
            outcome = await self.write(lambda connection: _insert(connection, rows))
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

    async def execute(self, *statements: Any) -> None:
        """Run these in one transaction."""

        def work(connection: Connection) -> None:
            for statement in statements:
                connection.execute(statement)

        await self.write(work)

    async def read(self, query: Any, **values: Any) -> Sequence[Any]:
        def run() -> Sequence[Any]:
            with self._engine.connect() as connection:
                return connection.execute(query, values).all()

        return await self._on_thread(self._readers, run, lambda: False)

    async def write(self, work: Callable[[Connection], _Result]) -> _Result:
        is_committing = is_abandoned = False

        def run() -> _Result:
            nonlocal is_committing
            with self._engine.connect() as connection:
                result = work(connection)
                is_committing = True
                if not is_abandoned:
                    connection.commit()
                return result

        def abandon() -> bool:
            """Once the caller has been told of a failure, a late write must not happen."""
            nonlocal is_abandoned
            is_abandoned = True
            return is_committing

        return await self._on_thread(self._writer, run, abandon)

    async def _on_thread(
        self, threads: ThreadPoolExecutor, run: Callable[[], _Result], abandon: Callable[[], bool]
    ) -> _Result:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(threads, run)
        except (SQLAlchemyError, TimeoutError) as error:
            if time.monotonic() > self._quiet_until:  # In an outage every table fails at once.
                self._quiet_until = time.monotonic() + 1
                log.warning("database error", extra={"error": database.cause_of(error)})
            metrics.DATABASE_ERRORS.inc()
            raise UnavailableError(in_doubt=abandon()) from error


def _insert(connection: Connection, rows: Sequence[Row]) -> bool:
    """Insert the rows whose places are free. Were all of them?"""
    statement = _insert_statement(len(rows), connection.dialect.paramstyle)
    return connection.exec_driver_sql(statement, tuple(chain(*rows))).rowcount == len(rows)


@lru_cache(maxsize=MAX_BATCH)
def _insert_statement(count: int, paramstyle: str) -> str:
    """One statement for a whole batch. SQLAlchemy would compile it afresh every time."""
    marks = ", ".join(["?" if paramstyle == "qmark" else "%s"] * len(Row._fields))
    values = ", ".join([f"({marks})"] * count)
    return f"INSERT INTO entries ({', '.join(Row._fields)}) VALUES {values} ON CONFLICT DO NOTHING"
