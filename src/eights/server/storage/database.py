"""All that differs between SQLite and PostgreSQL: opening them, and being woken by them."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

import platformdirs
from alembic import command
from alembic.config import Config as AlembicConfig
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from eights.catalogue import Message
from eights.catalogue.plain import printable
from eights.engine.errors import EightsError

WAIT_SECONDS: Final = 5  # For a connection, or for another writer's lock.

_POSTGRES_OPTIONS: Final[dict[str, Any]] = {
    "connect_timeout": WAIT_SECONDS,
    "keepalives_idle": 30,
    "tcp_user_timeout": 15_000,
    "client_encoding": "utf8",
    "prepare_threshold": None,  # A pooler may run each transaction on another connection.
}
# Before it, a statement took too few parameters for a batch. RETURNING would need 3.35.
_OLDEST_SQLITE: Final = (3, 32)
_MIGRATION_LOCK: Final = 8888  # Servers that start together take turns to migrate.

log = logging.getLogger(__name__)


def open_database(location: str | None) -> Engine:
    """Connect, and bring the schema up to date. `location` is a URL or a SQLite file's path."""
    try:
        url = _url(location)
        engine = _sqlite(url) if url.get_backend_name() == "sqlite" else _postgres(url)
        with engine.begin() as connection:
            lock(connection, _MIGRATION_LOCK)
            alembic = AlembicConfig(attributes={"connection": connection})
            alembic.set_main_option("script_location", "eights.server.storage:migrations")
            command.upgrade(alembic, "head")
    except (DBAPIError, ArgumentError, OSError) as error:
        raise EightsError(Message("database.cannot_open", cause=cause_of(error))) from None
    except CommandError:
        raise EightsError(Message("database.newer")) from None
    return engine


@contextmanager
def transaction(location: str | None) -> Iterator[Connection]:
    """For a command that makes one change, whether or not a server is running."""
    engine = open_database(location)
    try:
        with engine.begin() as connection:
            yield connection
    except DBAPIError as error:
        raise EightsError(Message("database.cannot_open", cause=cause_of(error))) from None
    finally:
        engine.dispose()


def sqlite_path(location: str | None) -> Path | None:
    url = _url(location)
    return Path(url.database or "").expanduser().absolute() if not is_postgres(location) else None


def description(location: str | None) -> str:
    """Where the data is, with no password."""
    return printable(str(sqlite_path(location) or _url(location).set(query={})))


def lock(connection: Connection, number: int) -> None:
    """Start a transaction that waits for every other with this number, on any server."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(select(func.pg_advisory_xact_lock(number)))


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can be told what to do on a conflict."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def cause_of(error: Exception) -> str:
    """The driver's first line. What follows it can quote a row, and so a hand."""
    cause = str(error.orig if isinstance(error, DBAPIError) else error)
    return printable(cause.partition("\n")[0]) or type(error).__name__


def direct_connection(engine: Engine) -> sqlite3.Connection | None:
    """For SQLite, a connection that fails at once where another would wait for a lock."""
    if engine.name != "sqlite":
        return None
    connection = sqlite3.connect(engine.url.database or "", check_same_thread=False)
    _configure_sqlite(connection)
    connection.execute("PRAGMA busy_timeout = 0")
    return connection


def announces_rows(engine: Engine) -> bool:
    return engine.name == "postgresql"


def is_postgres(location: str | None) -> bool:
    return _url(location).get_backend_name() != "sqlite"


def listen(
    engine: Engine, server: str, notice: Callable[[str], None], stop: threading.Event
) -> None:
    """Pass on each announcement that is made to this server, until `stop`.

    This blocks. psycopg's async connection would not run on the event loop that Windows needs.
    """
    import psycopg

    # SQLAlchemy's own reading of the URL, so that it means the same here as for every query.
    _, address = engine.dialect.create_connect_args(engine.url)
    options: dict[str, Any] = {**address, **_POSTGRES_OPTIONS, "autocommit": True}
    is_failing = False
    while not stop.is_set():
        try:
            with psycopg.connect(**options) as connection:
                connection.execute(f"LISTEN eights_{server}")
                is_failing = False
                while not stop.is_set():
                    for notification in connection.notifies(timeout=1):
                        notice(notification.payload)
        except psycopg.Error as error:
            if not is_failing:
                log.warning("not listening to the database", extra={"error": cause_of(error)})
            is_failing = True
            stop.wait(1)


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
        raise EightsError(Message("database.bad_location"))
    return url


def _sqlite(url: URL) -> Engine:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        needed = ".".join(map(str, _OLDEST_SQLITE))
        message = Message("database.old_sqlite", version=sqlite3.sqlite_version, needed=needed)
        raise EightsError(message)
    if not url.database or url.database == ":memory:":
        raise EightsError(Message("database.in_memory"))
    path = Path(url.database).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # It holds every hand.
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": WAIT_SECONDS},
        pool_use_lifo=True,  # A connection drops its cache of pages when another has written.
        hide_parameters=True,
    )
    event.listen(engine, "connect", lambda connection, _: _configure_sqlite(connection))
    _use_write_ahead_log(engine)
    return engine


def _configure_sqlite(connection: sqlite3.Connection) -> None:
    # Sync the log at each commit, so that a stored move survives a power cut too.
    # On macOS only fullfsync gets past the drive's cache. A batch's undo log needs no file.
    # What is deleted is overwritten, so that a deleted name does not stay in the file.
    connection.executescript(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
        "PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON"
    )


def _use_write_ahead_log(engine: Engine) -> None:
    """SQLite does not wait for the lock that this needs, and another server may hold it."""
    give_up_at = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            with engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except OperationalError as error:
            if "locked" not in cause_of(error) or time.monotonic() > give_up_at:
                raise
            time.sleep(0.02)


def _postgres(url: URL) -> Engine:
    try:
        engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            connect_args=_POSTGRES_OPTIONS,
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError:
        raise EightsError(Message("database.needs_extra")) from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # Behind a pooler any connection can be sent announcements, and psycopg would keep them.
        connection.add_notify_handler(lambda _: None)

    with engine.connect() as connection:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar_one()
    if encoding != "UTF8":
        engine.dispose()
        raise EightsError(Message("database.encoding", encoding=encoding))
    return engine
