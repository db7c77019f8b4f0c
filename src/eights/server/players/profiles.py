"""A player without an account: a public id, a name, and a secret key that is stored as a digest."""

import re
import secrets
import time
from contextlib import suppress
from typing import Any, Final

from sqlalchemy import Connection, delete, select, update

from eights.catalogue import Message
from eights.engine.names import player_name
from eights.protocol.requests import ProfileChange
from eights.server.errors import RefusedError, UnavailableError
from eights.server.storage import Store
from eights.server.storage.database import upsert
from eights.server.storage.rows import batches
from eights.server.storage.schema import (
    game_seats,
    player_tables,
    players,
    ratings,
    tournaments,
)
from eights.server.tables.room import Player, digest

MAX_TABLES: Final = 50
_SEEN_EVERY_SECONDS: Final = 24 * 3600
_PLAYER_ID = re.compile(r"[0-9a-f]{16}")


def plain_key(typed: str) -> str:
    """A key is also a recovery code, which people may type in groups or in capitals."""
    return re.sub(r"[\s-]", "", typed).lower()


async def create(store: Store, key: str, name: str, *, is_program: bool) -> str:
    """The id of the player with this key, who is new unless the request is a repeat."""
    row = {"id": secrets.token_hex(8), "key": digest(key), "name": player_name(name)}

    def work(connection: Connection) -> str:
        now = time.time()
        new = upsert(connection, players).on_conflict_do_nothing()
        connection.execute(
            new.values(**row, listed=False, program=is_program, created_at=now, seen_at=now)
        )
        id: str = connection.execute(
            select(players.c.id).where(players.c.key == row["key"])
        ).scalar_one()
        return id

    return await store.write(work)


async def with_key(store: Store, key: str) -> Player:
    found = await store.read(select(players).where(players.c.key == digest(plain_key(key))))
    if not found:
        raise RefusedError(401, Message("player.unknown"))
    [player] = found
    if player.banned:
        raise RefusedError(403, Message("owner.banned"))
    if player.seen_at < time.time() - _SEEN_EVERY_SECONDS:
        with suppress(UnavailableError):
            own = update(players).where(players.c.id == player.id)
            await store.execute(own.values(seen_at=time.time()))
    return Player(player.id, player.key)


async def is_key(store: Store, key_digest: str) -> bool:
    return bool(await store.read(select(players.c.id).where(players.c.key == key_digest)))


async def details(store: Store, id: str) -> dict[str, Any]:
    query = select(players.c.id.label("player"), *players.c["name", "listed", "program"])
    found = await store.read(query.where(players.c.id == id)) if _PLAYER_ID.fullmatch(id) else ()
    if not found:
        raise RefusedError(404, Message("player.not_found"))
    return dict(found[0]._mapping)


async def change(store: Store, id: str, wanted: ProfileChange) -> None:
    changes = wanted.model_dump(exclude_none=True)
    if wanted.name is not None:
        changes["name"] = player_name(wanted.name)
    is_own = players.c.id == id
    # The leaderboard is for people.
    is_listed = select(players.c.listed & ~players.c.program).where(is_own).scalar_subquery()
    if changes:
        await store.execute(
            update(players).where(is_own).values(changes),
            update(ratings).where(ratings.c.player == id).values(listed=is_listed),
        )


async def clear_unused(store: Store, before: float) -> int:
    """Delete the profiles that have no game, table or tournament, and are unused since `before`."""
    has_game = select(game_seats).where(game_seats.c.player == players.c.id).exists()
    has_table = select(player_tables).where(player_tables.c.player == players.c.id).exists()
    organises = select(tournaments).where(tournaments.c.organiser == players.c.id).exists()
    is_unseen = players.c.seen_at < before - _SEEN_EVERY_SECONDS
    is_unused = (is_unseen, ~has_game, ~has_table, ~organises)
    unused = [row.id for row in await store.read(select(players.c.id).where(*is_unused))]
    for some in batches(unused, 50):
        await store.execute(delete(players).where(players.c.id.in_(some), *is_unused))
    return len(unused)


async def add_table(store: Store, id: str, table_id: str) -> None:
    await store.insert((player_tables, [(id, table_id, time.time())]))


async def tables_of(store: Store, id: str) -> list[str]:
    """The tables at which the player last sat down. They may have left some."""
    query = select(player_tables.c.table_id).where(player_tables.c.player == id)
    newest = query.order_by(player_tables.c.joined_at.desc()).limit(MAX_TABLES)
    return [row.table_id for row in await store.read(newest)]
