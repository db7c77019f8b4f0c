"""Reads and writes, on threads so that the event loop does not wait for the database."""

import asyncio
import logging
import math
import secrets
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Final, TypeVar

from sqlalchemy import Connection, Engine, text
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from eights.server.errors import UnavailableError
from eights.server.ops import metrics
from eights.server.storage import database
from eights.server.storage.appender import Appender

TIMEOUT_SECONDS: Final = 8
_FAILING_SECONDS: Final = 5

_Result = TypeVar("_Result")

log = logging.getLogger(__name__)


class Store:
    def __init__(self, engine: Engine) -> None:
        self.server = secrets.token_hex(4)
        self.engine = engine
        self.announces_rows = database.announces_rows(engine)
        self._readers = ThreadPoolExecutor(3, "database-reader")
        self._writer = ThreadPoolExecutor(1, "database-writer")
        self._appender = Appender(self.write_first)
        self.append, self.drain = self._appender.append, self._appender.drain
        self._one_at_a_time = asyncio.Lock()
        self._direct = database.direct_reader(engine)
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

        SQLite gives those in far less time than it takes to wake a thread, and its readers wait
        for no writer. Any failure is left for the usual way to meet and report.
        """
        if self._direct:
            with suppress(sqlite3.Error):
                return self._direct.execute(sql, values).fetchall()
        return await self.read(text(sql), **values)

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
                    connection.commit()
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
            if time.monotonic() > self._quiet_until:  # In an outage every table fails at once.
                self._quiet_until = time.monotonic() + 1
                log.warning("database error", extra={"error": database.cause_of(error)})
            metrics.DATABASE_ERRORS.inc()
            raise UnavailableError(in_doubt=abandon()) from error
