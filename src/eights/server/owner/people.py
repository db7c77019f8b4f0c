"""The owner's list of players, and what the owner can do to one."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from sqlalchemy import delete, func, select, tuple_, update

from eights.engine.names import unique_name
from eights.protocol.owner import PlayerChange
from eights.protocol.requests import ProfileChange
from eights.server.errors import RefusedError
from eights.server.live.registry import Registry
from eights.server.players import profiles
from eights.server.storage import Store
from eights.server.storage.schema import players, tallies, tickets
from eights.server.tables import commands
from eights.server.tables.entries import Entry
from eights.server.tables.room import Member, Player, Room, digest
from eights.server.tables.state import TableState

PAGE: Final = 50


async def listed(store: Store, before: tuple[float, str] | None, search: str) -> dict[str, Any]:
    """A page of players, the newest first."""
    is_own = (tallies.c.player == players.c.id, tallies.c.kind == "month")
    games = select(func.coalesce(func.sum(tallies.c.games), 0)).where(*is_own).scalar_subquery()
    query = (
        select(players.c.id.label("player"), *players.c["name", "listed", "banned"])
        .add_columns(players.c.created_at.label("created"), games.label("games"))
        .where(players.c.name.icontains(search, autoescape=True))
        .order_by(players.c.created_at.desc(), players.c.id.desc())
        .limit(PAGE + 1)
    )
    if before:
        query = query.where(tuple_(players.c.created_at, players.c.id) < before)
    rows = await store.read(query)
    last = rows[PAGE - 1] if len(rows) > PAGE else None
    return {
        "players": [row._asdict() for row in rows[:PAGE]],
        "next": last and f"{last.created!r}_{last.player}",
    }


async def change(registry: Registry, id: str, wanted: PlayerChange) -> None:
    store = registry.store
    await profiles.details(store, id)
    listed = False if wanted.banned else wanted.listed
    await profiles.change(store, id, ProfileChange(name=wanted.name, listed=listed))
    if wanted.name is not None:
        await _at_their_tables(registry, id, partial(_renamed, id=id, name=wanted.name))
    if wanted.banned is not None:
        await _update(store, id, banned=wanted.banned)
    if wanted.banned:
        await _at_their_tables(registry, id, partial(_removed, id=id))


async def replace_key(registry: Registry, id: str) -> str:
    """The new key opens the profile and its seats, and the old one neither."""
    await profiles.details(registry.store, id)
    key = secrets.token_hex(16)
    await _update(registry.store, id, key=digest(key))
    await _at_their_tables(registry, id, partial(_with_key, player=Player(id, digest(key))))
    return key


async def _update(store: Store, id: str, **values: object) -> None:
    await store.execute(
        update(players).where(players.c.id == id).values(values),
        delete(tickets).where(tickets.c.player == id),  # A ticket's token comes from the key.
    )


async def _at_their_tables(
    registry: Registry, id: str, decide: Callable[[TableState], Entry | None]
) -> None:
    for table_id in await profiles.tables_of(registry.store, id):
        try:
            await (await registry.table(table_id)).commit(decide)
        except RefusedError as refusal:
            if refusal.status == 503:  # Any other says that the table is gone or damaged.
                raise


def _renamed(state: TableState, id: str, name: str) -> Entry | None:
    room = state.room.draft()
    for seat in room.seats:
        if seat.player == id:
            seat.name = unique_name(name, room.names(but=seat))
    return None if room == state.room else Entry(room=room)


def _removed(state: TableState, id: str) -> Entry | None:
    room = state.room.draft()
    if (member := _member_of(room, id)) is None:
        return None
    return commands.leave(state, room, member, "removed")


def _with_key(state: TableState, player: Player) -> Entry | None:
    room = state.room.draft()
    if (member := _member_of(room, player.id)) is None:
        return None
    member.player = player
    return Entry(room=room)


def _member_of(room: Room, id: str) -> Member | None:
    """A seat that has moved to another device is still the profile's."""
    holders = {seat.member for seat in room.seats if seat.player == id}
    for member in room.members:
        if member.player.id == id if member.player else member.id in holders:
            return member
    return None
