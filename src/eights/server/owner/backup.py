"""Whole, checked copies of a SQLite database. Every function here blocks."""

import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final

from sqlalchemy import delete, select

from eights.catalogue import Message
from eights.engine.errors import EightsError
from eights.server.errors import RefusedError
from eights.server.owner import address, keys
from eights.server.storage import schema, stored_settings
from eights.server.storage.database import cause_of, open_database, sqlite_path

CHUNK_BYTES: Final = 256 * 1024
# A restore changes neither who owns the server nor where it is.
_KEPT: Final = (*keys.NAMES, address.CURRENT, address.LAST_PUBLIC)


def database_file(location: str | None) -> Path:
    path = sqlite_path(location)
    if path is None:
        raise RefusedError(409, Message("backup.postgres"))
    return path


def back_up(database: Path, target: Path) -> None:
    """It is consistent while a server runs. On failure, an earlier `target` stays as it was."""
    if target.resolve() == database.resolve():
        raise EightsError(Message("backup.same_file"))
    with explained(), tempfile.TemporaryDirectory(dir=target.parent) as folder:
        copy = Path(folder, "copy.db")
        _checked_copy(database, copy)
        copy.replace(target)


def streamed(database: Path) -> tuple[int, Iterator[bytes]]:
    """A backup's size and its bytes. Its file goes when they have been read, or dropped."""
    with explained():
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    back_up(database, copy := Path(folder.name, "backup.db"))

    def chunks() -> Iterator[bytes]:
        with folder, copy.open("rb") as file:
            while chunk := file.read(CHUNK_BYTES):
                yield chunk

    return copy.stat().st_size, chunks()


@contextmanager
def prepared(backup: Path, database: Path) -> Iterator[Path]:
    """A checked and upgraded copy of a backup, ready to take the database's place."""
    with explained():
        database.parent.mkdir(parents=True, exist_ok=True)
        folder = tempfile.TemporaryDirectory(dir=database.parent, ignore_cleanup_errors=True)
    with folder:
        copy = Path(folder.name, "copy.db")
        with explained():
            _checked_copy(backup, copy)
        kept = _kept_settings(database)
        engine = open_database(str(copy))
        with engine.begin() as connection:
            connection.execute(delete(schema.servers))
            for name in _KEPT:
                stored_settings.put(connection, name, kept.get(name))
        engine.dispose()
        yield copy


def put_in_place(copy: Path, database: Path) -> Path | None:
    """Replace the database in one transaction. What it held goes to the file that is returned."""
    before = database.with_name(f"{database.stem}-before-{time.strftime('%Y%m%d-%H%M%S')}.db")
    with explained():
        if _is_sound(database):
            back_up(database, before)
        elif database.exists():
            # SQLite may be unable to write to it at all, so it moves aside with its log.
            for suffix in ("", "-wal", "-shm"):
                if Path(f"{database}{suffix}").exists():
                    Path(f"{database}{suffix}").replace(f"{before}{suffix}")
        _copy(copy, database)
    return before if before.exists() else None


def is_in_use(database: Path, seconds: float) -> bool:
    """Whether a server has been heard from in the last so many seconds."""
    query = "SELECT count(*) FROM servers WHERE seen_at > ?"
    try:
        with closing(_open(database)) as connection:
            return bool(connection.execute(query, [time.time() - seconds]).fetchone()[0])
    except sqlite3.Error:
        return False


def _kept_settings(database: Path) -> dict[str, str]:
    try:
        with closing(_open(database)) as connection:
            return dict(connection.execute(str(select(schema.settings))))
    except sqlite3.Error:  # A database that is missing or damaged is the reason for a restore.
        return {}


def _checked_copy(source: Path, copy: Path) -> None:
    if not source.is_file():
        raise EightsError(Message("backup.no_database", path=str(source.absolute())))
    if not _is_sound(source):
        raise EightsError(Message("backup.unsound"))
    _copy(source, copy)
    with closing(_open(copy)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")  # So that it is one file.
    if not _is_sound(copy):
        raise EightsError(Message("backup.unsound"))


def _copy(source: Path, target: Path) -> None:
    # Not `touch` on a file that exists: closing it would drop this process's SQLite locks on it.
    if not target.exists():
        target.touch(mode=0o600)  # It holds every hand.
    with closing(_open(source)) as old, closing(_open(target)) as new:
        old.backup(new)


def _is_sound(path: Path) -> bool:
    try:
        with closing(_open(path)) as connection:
            has_schema = connection.execute("SELECT 1 FROM alembic_version").fetchone()
            connection.execute("SELECT table_id FROM entries LIMIT 1")
            verdict = connection.execute("PRAGMA integrity_check").fetchone()
    except sqlite3.Error:
        return False
    return bool(has_schema) and verdict == ("ok",)


def _open(path: Path) -> sqlite3.Connection:
    """Unlike a plain connect, this never makes an empty database."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or cause_of(error)
        raise EightsError(Message("backup.failed", cause=cause)) from None
