"""Reads and writes, on threads so that the event loop does not wait for the database.

Waking a thread costs more than SQLite takes over a few small rows, so those go directly.
"""

import asyncio
import logging
import math
import secrets
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, Final, TypeVar

from sqlalchemy import Connection, Engine, text
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from eights.server.errors import UnavailableError
from eights.server.ops import metrics
from eights.server.storage import database
from eights.server.storage.appender import Appender
from eights.server.storage.rows import Insert, insert_all, insert_with

TIMEOUT_SECONDS: Final = 8
_FAILING_SECONDS: Final = 5
_QUICK_COMMIT_SECONDS: Final = 0.003  # The event loop waits for a disk that is this quick.

_Result = TypeVar("_Result")

log = logging.getLogger(__name__)


class Store:
    def __init__(self, engine: Engine) -> None:
        self.server = secrets.token_hex(4)
        self.engine = engine
        self.announces_rows = database.announces_rows(engine)
        self._readers = ThreadPoolExecutor(3, "database-reader")
        self._writer = ThreadPoolExecutor(1, "database-writer")
        self._appender = Appender(partial(self.insert, goes_first=True))
        self.append, self.drain = self._appender.append, self._appender.drain
        self._one_at_a_time = asyncio.Lock()
        self._direct = database.direct_connection(engine)
        self._commit_seconds = 0.0  # What the last one took.
        self._quiet_until = 0.0
        self._write_failed_at = -math.inf

    @property
    def cannot_write(self) -> bool:
        """As on a full disk. The heartbeat keeps trying, so this holds until that is mended."""
        return time.monotonic() < self._write_failed_at + _FAILING_SECONDS

    async def close(self) -> None:
        await self._appender.drain()
        self._readers.shutdown(wait=False)
        self._writer.shutdown(wait=False)
        if self._direct:
            self._direct.close()
        self.engine.dispose()

    def reconnect(self) -> None:
        """For when another file may have taken the database's place."""
        self.engine.dispose()
        if self._direct:
            old, self._direct = self._direct, database.direct_connection(self.engine)
            old.close()

    async def execute(self, *statements: Any) -> None:
        """Run these in one transaction."""

        def work(connection: Connection) -> None:
            for statement in statements:
                connection.execute(statement)

        await self.write(work)

    async def read(self, query: Any, **values: Any) -> Sequence[Any]:
        def run() -> Sequence[Any]:
            with self.engine.connect() as connection:
                return connection.execute(query, values).all()

        return await self._on_thread(self._readers, run, lambda: False)

    async def glance(self, sql: str, **values: Any) -> Sequence[Any]:
        """For a few small rows that are found by an index and were used lately.

        SQLite's readers wait for no writer. A failure is left for a thread to meet and report.
        """
        if self._direct:
            with suppress(sqlite3.Error):
                return self._direct.execute(sql, values).fetchall()
        return await self.read(text(sql), **values)

    async def insert(self, *inserts: Insert, goes_first: bool = False) -> bool:
        """`rows.insert_all` as a transaction, for a few small rows."""
        is_whole = self._insert_directly(*inserts)
        if is_whole is None:
            write = self.write_first if goes_first else self.write
            return await write(lambda connection: insert_all(connection, *inserts))
        return is_whole

    def _insert_directly(self, *inserts: Insert) -> bool | None:
        """None if nothing was written: the disk is slow, or there is a lock or another failure."""
        direct = self._direct
        if direct is None or self._commit_seconds > _QUICK_COMMIT_SECONDS:
            return None
        try:
            direct.execute("BEGIN")  # Written out, this and the commit are parsed only once.
            is_whole = insert_with(direct.execute, sqlite3.paramstyle, inserts)
        except sqlite3.Error:
            direct.rollback()
            return None
        try:
            self._commit(partial(direct.execute, "COMMIT"))
        except sqlite3.Error as error:
            direct.rollback()
            self._write_failed_at = time.monotonic()
            raise self._failure(error, in_doubt=True) from error
        return is_whole

    def _commit(self, commit: Callable[[], object]) -> None:
        began = time.perf_counter()
        commit()
        self._commit_seconds = time.perf_counter() - began

    async def write(self, work: Callable[[Connection], _Result]) -> _Result:
        """These queue outside the writer's thread, so a move waits for one of them at most."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._one_at_a_time.acquire()
        except TimeoutError:
            raise UnavailableError from None
        try:
            return await self.write_first(work)
        finally:
            self._one_at_a_time.release()

    async def write_first(self, work: Callable[[Connection], _Result]) -> _Result:
        """For what tables depend on: their rows, and the heartbeat."""
        is_committing = is_abandoned = False

        def run() -> _Result:
            nonlocal is_committing
            with self.engine.connect() as connection:
                result = work(connection)
                is_committing = True
                if not is_abandoned:
                    self._commit(connection.commit)
                return result

        def abandon() -> bool:
            """Once the caller has been told of a failure, a late write must not happen."""
            nonlocal is_abandoned
            is_abandoned = True
            return is_committing

        try:
            return await self._on_thread(self._writer, run, abandon)
        except UnavailableError as failure:
            if isinstance(failure.__cause__, OperationalError):
                self._write_failed_at = time.monotonic()
            raise

    async def _on_thread(
        self, threads: ThreadPoolExecutor, run: Callable[[], _Result], abandon: Callable[[], bool]
    ) -> _Result:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(threads, run)
        except (SQLAlchemyError, TimeoutError) as error:
            raise self._failure(error, in_doubt=abandon()) from error

    def _failure(self, error: Exception, *, in_doubt: bool) -> UnavailableError:
        if time.monotonic() > self._quiet_until:  # In an outage every table fails at once.
            self._quiet_until = time.monotonic() + 1
            log.warning("database error", extra={"error": database.cause_of(error)})
        metrics.DATABASE_ERRORS.inc()
        return UnavailableError(in_doubt=in_doubt)
