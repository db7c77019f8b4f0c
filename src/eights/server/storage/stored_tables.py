"""Making, reading and clearing away tables and their rows."""

import time
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, or_, select, tuple_, update

from eights.server.storage.rows import Insert, Row, batches, insert_all
from eights.server.storage.schema import entries, games, holders, player_tables, tables
from eights.server.storage.store import Store


def _newest(column: Any, table_id: Any) -> Any:
    newest = select(column).where(entries.c.table_id == table_id)
    return newest.order_by(entries.c.seq.desc()).limit(1).scalar_subquery()


_ROWS = select(entries).where(entries.c.table_id == bindparam("id")).order_by(entries.c.seq)
_ROWS_AFTER = _ROWS.where(entries.c.seq > bindparam("seq"))
_ANY_AFTER = "SELECT seq FROM entries WHERE table_id = :id AND seq > :seq LIMIT 1"
_HAS_ROOM = entries.c.data.contains('"room":')
_NEWEST = select(tables.c.id, _newest(entries.c.seq, tables.c.id)).where(
    tables.c.id.in_(bindparam("ids", expanding=True))
)


class NewTable(NamedTuple):
    code: str
    first: Row
    players: Sequence[str] = ()  # The profiles that sit there.


def inserts_for(new: Sequence[NewTable]) -> list[Insert]:
    now = time.time()
    return [
        (tables, [(each.first.table_id, each.code) for each in new]),
        (player_tables, [(one, each.first.table_id, now) for each in new for one in each.players]),
        (entries, [each.first for each in new]),
    ]


async def create(store: Store, code: str, first: Row, player: str | None = None) -> bool:
    """Make a table and hold it, unless its id or its code is taken."""
    table, *rest = inserts_for([NewTable(code, first, [player] if player else [])])
    held = [(first.table_id, store.server)] if store.announces_rows else []
    return await store.insert(table, (holders, held), *rest)


async def rows_after(store: Store, table_id: str, seq: int) -> list[Row]:
    # On SQLite there is seldom another server, and so seldom a row.
    if not store.announces_rows and not await store.glance(_ANY_AFTER, id=table_id, seq=seq):
        return []
    return list(map(Row._make, await store.read(_ROWS_AFTER, id=table_id, seq=seq)))


async def rows_of_game(store: Store, table_id: str, game: int | None) -> list[Row]:
    """The rows of one game at a table, or of its newest."""
    number = _newest(entries.c.game, table_id).correlate(None) if game is None else game
    rows = await store.read(_ROWS.where(entries.c.game == number), id=table_id)
    return list(map(Row._make, rows))


async def rooms_after(store: Store, table_id: str, seq: int, limit: int) -> list[Row]:
    """The next rows that hold a room. No other kind names anyone."""
    query = _ROWS_AFTER.where(_HAS_ROOM).limit(limit)
    return list(map(Row._make, await store.read(query, id=table_id, seq=seq)))


async def rewrite(store: Store, rows: Sequence[Row]) -> None:
    """Replace these rows' data. Servers that hold the table must then be made to load it again."""
    is_row = (entries.c.table_id == bindparam("id"), entries.c.seq == bindparam("place"))
    values = [{"id": row.table_id, "place": row.seq, "data": row.data} for row in rows]
    await store.write(lambda connection: connection.execute(update(entries).where(*is_row), values))


async def append_unless_room_after(store: Store, table_id: str, seq: int, data: str) -> bool:
    """Add a row at the end, leaving the table's age as it is. True also if the table is gone."""

    def work(connection: Connection) -> bool:
        newest = _ROWS.order_by(None).order_by(entries.c.seq.desc()).limit(1)
        last = connection.execute(newest, {"id": table_id}).first()
        if last is None:
            return True
        if connection.execute(_ROWS_AFTER.where(_HAS_ROOM), {"id": table_id, "seq": seq}).first():
            return False
        row = Row(table_id, last.seq + 1, last.game, store.server, last.at, data)
        return insert_all(connection, (entries, [row]))

    return await store.write(work)


async def table_with_code(store: Store, code: str) -> str | None:
    found = await store.read(select(tables.c.id).where(tables.c.code == code))
    return found[0].id if found else None


async def newest(store: Store, table_ids: Sequence[str]) -> dict[str, int]:
    """The place of the last row of each of these tables that still exists."""
    places: dict[str, int] = {}
    for some in batches(table_ids):
        rows = await store.read(_NEWEST, ids=some)
        places |= {id: seq for id, seq in rows if isinstance(seq, int)}
    return places


async def moved_since(store: Store, table_ids: Sequence[str], since: float) -> set[str]:
    """Those of these tables that have had a move or a deal since then."""
    is_step = entries.c.data.contains('"move":') | entries.c.data.contains('"deal":')
    last = select(entries.c.at).where(entries.c.table_id == tables.c.id, is_step)
    at = last.order_by(entries.c.seq.desc()).limit(1).scalar_subquery()
    rows = await store.read(select(tables.c.id).where(tables.c.id.in_(table_ids), at >= since))
    return {row.id for row in rows}


async def by_last_use(
    store: Store, before: tuple[float, str] | None, most: int
) -> list[tuple[str, float]]:
    """The id of each table and the time of its last row, the latest first."""
    at = _newest(entries.c.at, tables.c.id)
    query = select(tables.c.id, at).order_by(at.desc(), tables.c.id.desc()).limit(most)
    return list(
        await store.read(query.where(tuple_(at, tables.c.id) < before) if before else query)
    )


async def cut_off_tables(store: Store, running: Collection[str]) -> list[str]:
    """Players' tables whose last row may have ended a game, and whose server has stopped."""
    data = _newest(entries.c.data, tables.c.id)
    may_be_over = or_(*map(data.contains, ('"move":', '"winners":', '"members":[]')))
    has_stopped = _newest(entries.c.server, tables.c.id).not_in(running)
    has_player = tables.c.id.in_(select(player_tables.c.table_id))
    number = _newest(entries.c.game, tables.c.id).correlate(tables)
    result = select(games.c.id).where(games.c.table_id == tables.c.id, games.c.number == number)
    conditions = (has_player, has_stopped, may_be_over, ~result.exists())
    rows = await store.read(select(tables.c.id).where(*conditions))
    return [row.id for row in rows]


async def clear(store: Store, before: float) -> int:
    """Delete tables unused since `before`, a few at a time so that moves get in between."""
    is_old = _newest(entries.c.at, tables.c.id) < before
    old = [row.id for row in await store.read(select(tables.c.id).where(is_old))]
    for some in batches(old, 10):
        await store.execute(delete(tables).where(tables.c.id.in_(some), is_old))
    return len(old)
