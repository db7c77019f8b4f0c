"""All that differs between SQLite and PostgreSQL: opening them, and being woken by them."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

import platformdirs
from alembic import command
from alembic.config import Config as AlembicConfig
from alembic.util import CommandError
from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from eights.catalogue.plain import printable
from eights.engine.errors import EightsError

WAIT_SECONDS: Final = 5  # For a connection, or for another writer's lock.

_POSTGRES_OPTIONS: Final[dict[str, Any]] = {
    "connect_timeout": WAIT_SECONDS,
    "keepalives_idle": 30,
    "tcp_user_timeout": 15_000,
}
# Servers that start together take turns to migrate.
_MIGRATION_LOCKS = {"sqlite": "BEGIN IMMEDIATE", "postgresql": "SELECT pg_advisory_xact_lock(8888)"}

log = logging.getLogger(__name__)


def open_database(location: str | None) -> Engine:
    """Connect, and bring the schema up to date. `location` is a URL or a SQLite file's path."""
    try:
        url = _url(location)
        engine = _sqlite(url) if url.get_backend_name() == "sqlite" else _postgres(url)
        with engine.begin() as connection:
            connection.exec_driver_sql(_MIGRATION_LOCKS[engine.name])
            alembic = AlembicConfig(attributes={"connection": connection})
            alembic.set_main_option("script_location", "eights.server.storage:migrations")
            command.upgrade(alembic, "head")
    except (DBAPIError, OSError) as error:
        raise EightsError(f"Cannot open the database: {cause_of(error)}") from None
    except CommandError:
        raise EightsError(
            "The database was written by a newer eights, or by another program."
        ) from None
    return engine


def cause_of(error: Exception) -> str:
    """The driver's first line. What follows it can quote a row, and so a hand."""
    cause = str(error.orig if isinstance(error, DBAPIError) else error)
    return printable(cause.partition("\n")[0]) or type(error).__name__


async def listen(engine: Engine, notice: Callable[[str], None]) -> None:
    """Pass on the announcement of each new row, for ever. SQLite makes none."""
    if engine.name != "postgresql":
        return
    import psycopg

    address = engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(
                address, autocommit=True, **_POSTGRES_OPTIONS
            ) as connection:
                await connection.execute("LISTEN eights")
                async for notification in connection.notifies():
                    notice(notification.payload)
        except psycopg.Error as error:
            log.warning("not listening to the database", extra={"error": cause_of(error)})
            await asyncio.sleep(1)


def _url(location: str | None) -> URL:
    if location is None:
        location = str(platformdirs.user_data_path("eights", appauthor=False) / "tables.db")
    if "://" not in location:
        return URL.create("sqlite", database=location)
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("sqlite", "postgres", "postgresql"):
        raise EightsError(
            "The database must be a file's path, sqlite:///PATH or postgresql://USER@HOST/NAME."
        )
    return url


def _sqlite(url: URL) -> Engine:
    if not url.database or url.database == ":memory:":
        raise EightsError("The database must be a file, so that tables outlast the server.")
    path = Path(url.database).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # It holds every hand.
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": WAIT_SECONDS},
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # FULL syncs the log at each commit, so a stored move survives a power cut too.
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"
        )

    return engine


def _postgres(url: URL) -> Engine:
    try:
        return create_engine(
            url.set(drivername="postgresql+psycopg"),
            connect_args=_POSTGRES_OPTIONS,
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError:
        raise EightsError(
            "PostgreSQL needs an extra. In the checkout, run: pip install '.[postgres]'"
        ) from None
