"""The servers that share a database: their heartbeats, and telling each other of new rows."""

import asyncio
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from eights.catalogue import Message
from eights.server.errors import UnavailableError
from eights.server.storage import database
from eights.server.storage.rows import batches
from eights.server.storage.schema import holders, servers, tables
from eights.server.storage.store import Store

_BEAT = update(servers).where(servers.c.id == bindparam("server"))
_BEATS = select(servers.c.id, servers.c.seen_at).where(servers.c.seen_at > bindparam("since"))


class Heartbeat(NamedTuple):
    server: str
    seen_at: float


async def check(store: Store) -> None:
    """Raise unless the database can be read and written."""
    await store.read(select(servers.c.id).limit(1))
    if store.cannot_write:
        raise UnavailableError(Message("server.cannot_write"))


async def beat(store: Store) -> None:
    """Say that this server is running."""

    def work(connection: Connection) -> None:
        now = time.time()
        if not connection.execute(_BEAT, {"server": store.server, "seen_at": now}).rowcount:
            new = {"id": store.server, "seen_at": now}
            connection.execute(insert(servers), new)

    await store.write_first(work)


async def heartbeats(store: Store, since: float) -> list[Heartbeat]:
    return list(map(Heartbeat._make, await store.read(_BEATS, since=since)))


async def hold(store: Store, table_id: str) -> None:
    """From now on, be told of the rows that other servers store for this table."""

    def work(connection: Connection) -> None:
        # The lock waits for rows that are being stored, which would miss this server.
        found = select(tables.c.id).where(tables.c.id == table_id).with_for_update()
        if connection.execute(found).first():
            own = database.upsert(connection, holders).on_conflict_do_nothing()
            connection.execute(own, {"table_id": table_id, "server": store.server})

    if store.announces_rows:
        await store.write(work)


async def release(store: Store, table_ids: Sequence[str]) -> None:
    own = delete(holders).where(holders.c.server == store.server)
    if store.announces_rows and table_ids:
        await store.execute(*(own.where(holders.c.table_id.in_(p)) for p in batches(table_ids)))


async def listen(store: Store, notice: Callable[[str, int], None]) -> None:
    """Report the table and place of each row that is announced, until cancelled."""
    if not store.announces_rows:
        return
    loop, stop = asyncio.get_running_loop(), threading.Event()

    def parse(payload: str) -> None:
        match payload.split():
            case [_, table_id, seq] if seq.isdecimal():
                with suppress(RuntimeError):  # The loop has closed.
                    loop.call_soon_threadsafe(notice, table_id, int(seq))

    arguments = (store.engine, store.server, parse, stop)
    threading.Thread(target=database.listen, args=arguments, daemon=True).start()
    try:
        await loop.create_future()
    finally:
        stop.set()


async def leave(store: Store) -> None:
    """This server is stopping."""
    with suppress(UnavailableError):
        await _forget(store, servers.c.id == store.server)


async def forget_silent(store: Store, since: float) -> None:
    await _forget(store, servers.c.seen_at < since)


async def _forget(store: Store, which: ColumnElement[bool]) -> None:
    theirs = holders.c.server.in_(select(servers.c.id).where(which))
    await store.execute(delete(holders).where(theirs), delete(servers).where(which))
