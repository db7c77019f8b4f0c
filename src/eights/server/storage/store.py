"""Reads and writes, on threads so that the event loop never waits for the database."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Final, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

from eights.server.errors import UnavailableError
from eights.server.ops import metrics
from eights.server.storage import database
from eights.server.storage.appender import Appender

TIMEOUT_SECONDS: Final = 8

_Result = TypeVar("_Result")

log = logging.getLogger(__name__)


class Store:
    def __init__(self, engine: Engine) -> None:
        self.server = secrets.token_hex(4)
        self.engine = engine
        self.announces_rows = database.announces_rows(engine)
        self._readers = ThreadPoolExecutor(3, "database-reader")
        self._writer = ThreadPoolExecutor(1, "database-writer")
        self._appender = Appender(self.write)
        self.append = self._appender.append
        self._quiet_until = 0.0

    async def close(self) -> None:
        await self._appender.drain()
        self._readers.shutdown(wait=False)
        self._writer.shutdown(wait=False)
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

    async def write(self, work: Callable[[Connection], _Result]) -> _Result:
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
