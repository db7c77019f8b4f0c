"""A player without an account: a public id, a name, and a secret key that is stored as a digest."""

import json
import re
import secrets
import time
from typing import Any, Final

from sqlalchemy import Connection, delete, func, insert, select, update

from eights.catalogue import Message
from eights.engine.names import player_name
from eights.server.errors import RefusedError
from eights.server.storage import Store
from eights.server.storage.database import upsert
from eights.server.storage.schema import (
    game_seats,
    games,
    player_tables,
    players,
    ratings,
    saved_rules,
    tallies,
)
from eights.server.tables.room import Player, digest

MAX_TABLES: Final = 50
MAX_SAVED_RULES: Final = 100
MAX_RULES_BYTES: Final = 16 * 1024
MAX_RULES_DEPTH: Final = 20
_PLAYER_ID = re.compile(r"[0-9a-f]{16}")


def plain_key(typed: str) -> str:
    """A key is also a recovery code, which people may type in groups or in capitals."""
    return re.sub(r"[\s-]", "", typed).lower()


async def create(store: Store, name: str) -> tuple[str, str]:
    """A new player's id and key."""
    id, key = secrets.token_hex(8), secrets.token_hex(16)
    row = {"id": id, "key": digest(key), "name": player_name(name), "listed": False}
    await store.execute(insert(players).values(**row, created_at=time.time()))
    return id, key


async def with_key(store: Store, key: str) -> Player:
    found = await store.read(select(players).where(players.c.key == digest(plain_key(key))))
    if not found:
        raise RefusedError(401, Message("player.unknown"))
    return Player(found[0].id, found[0].key)


async def is_key(store: Store, key_digest: str) -> bool:
    return bool(await store.read(select(players.c.id).where(players.c.key == key_digest)))


async def details(store: Store, id: str) -> dict[str, Any]:
    query = select(players.c.id.label("player"), players.c.name, players.c.listed)
    found = await store.read(query.where(players.c.id == id)) if _PLAYER_ID.fullmatch(id) else ()
    if not found:
        raise RefusedError(404, Message("player.not_found"))
    return dict(found[0]._mapping)


async def change(store: Store, id: str, name: str | None, listed: bool | None) -> None:
    shown_name = None if name is None else player_name(name)

    def work(connection: Connection) -> None:
        own = update(players).where(players.c.id == id)
        if shown_name:
            connection.execute(own.values(name=shown_name))
        if listed is not None:
            connection.execute(own.values(listed=listed))
            connection.execute(update(ratings).where(ratings.c.player == id).values(listed=listed))

    await store.write(work)


async def forget(store: Store, id: str) -> None:
    """Delete all of a player's data. Games that other players keep lose the name."""
    other = game_seats.alias()
    own_games = select(game_seats.c.game).where(game_seats.c.player == id)
    is_shared = (
        select(other).where(other.c.game == game_seats.c.game, other.c.player != id).exists()
    )
    own = tallies.alias()
    friends = select(own.c.subject).where(own.c.player == id, own.c.kind == "friend")
    is_about = (tallies.c.player.in_(friends), tallies.c.kind == "friend", tallies.c.subject == id)
    unnamed = {"player": None, "name": None, "rating": None}
    await store.execute(
        update(players).where(players.c.id == id).values(listed=False),  # Waits for a result.
        delete(games).where(games.c.id.in_(own_games.where(~is_shared))),
        update(game_seats).where(game_seats.c.player == id).values(unnamed),
        delete(tallies).where(*is_about),
        delete(players).where(players.c.id == id),
    )


async def add_table(store: Store, id: str, table_id: str) -> None:
    await store.write(lambda connection: insert_table(connection, id, table_id))


def insert_table(connection: Connection, id: str, table_id: str) -> None:
    row = {"player": id, "table_id": table_id, "joined_at": time.time()}
    connection.execute(upsert(connection, player_tables).values(row).on_conflict_do_nothing())


async def tables_of(store: Store, id: str) -> list[str]:
    """The tables at which the player last sat down. They may have left some."""
    query = select(player_tables.c.table_id).where(player_tables.c.player == id)
    newest = query.order_by(player_tables.c.joined_at.desc()).limit(MAX_TABLES)
    return [row.table_id for row in await store.read(newest)]


async def rules_of(store: Store, id: str) -> dict[str, Any]:
    rows = await store.read(select(saved_rules).where(saved_rules.c.player == id))
    return {row.id: json.loads(row.value) for row in rows}


async def save_rules(store: Store, id: str, rules_id: str, value: dict[str, Any]) -> None:
    if _is_deeper(value, MAX_RULES_DEPTH):  # It could be stored, and never sent back.
        raise RefusedError(422, Message("record.nested"))
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False)
        size = len(text.encode())
    except ValueError:
        raise RefusedError(422, Message("request.not_json")) from None
    if size > MAX_RULES_BYTES:
        raise RefusedError(413, Message("limit.kilobytes", size=MAX_RULES_BYTES >> 10))

    def work(connection: Connection) -> None:
        new = upsert(connection, saved_rules).values(player=id, id=rules_id, value=text)
        key = saved_rules.primary_key
        connection.execute(new.on_conflict_do_update(index_elements=key, set_={"value": text}))
        count = connection.scalar(select(func.count()).where(saved_rules.c.player == id))
        if count and count > MAX_SAVED_RULES:
            raise RefusedError(409, Message("limit.saved_rules", most=MAX_SAVED_RULES))

    await store.write(work)


async def delete_rules(store: Store, id: str, rules_id: str) -> None:
    own = delete(saved_rules).where(saved_rules.c.player == id)
    await store.execute(own.where(saved_rules.c.id == rules_id))


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(item, levels - 1) for item in items)
