"""The owner's list of tables, and closing and deleting them."""

from collections.abc import Set
from contextlib import suppress
from typing import Any, Final

from sqlalchemy import delete

from eights.catalogue import Message
from eights.server.errors import RefusedError
from eights.server.live.registry import Registry
from eights.server.storage import schema, stored_tables
from eights.server.tables import seating
from eights.server.tables.entries import Entry
from eights.server.tables.state import TableState
from eights.text.games import title

PAGE: Final = 50


async def listed(registry: Registry, before: tuple[float, str] | None) -> dict[str, Any]:
    """A page of tables, the last used first."""
    rows = await stored_tables.by_last_use(registry.store, before, PAGE + 1)
    alive, tables = await registry.living_servers(), []
    for id, updated in rows[:PAGE]:
        about: dict[str, Any] = {"players": [], "stage": "damaged", "name": "", "present": []}
        with suppress(RefusedError):
            about = _about(await registry.peek(id), alive)
        tables.append({"table": id, "updated": updated, **about})
    last = tables[-1] if len(rows) > PAGE else None
    return {"tables": tables, "next": last and f"{last['updated']!r}_{last['table']}"}


async def close(registry: Registry, id: str) -> None:
    await (await registry.table(id)).commit(_closed)


async def remove(registry: Registry, id: str) -> None:
    """With its finished games. Ratings and totals stay as they are."""
    if not await stored_tables.newest(registry.store, [id]):
        raise RefusedError(404, Message("table.not_found"))
    await registry.store.execute(
        delete(schema.tables).where(schema.tables.c.id == id),
        delete(schema.games).where(schema.games.c.table_id == id),
    )
    registry.let_go(id, RefusedError(404, Message("table.not_found")))


def _about(state: TableState, alive: Set[str]) -> dict[str, Any]:
    room = state.room
    connected = {each.id for each in room.seated if not alive.isdisjoint(each.connections)}
    return {
        "players": room.names(),
        "stage": state.stage,
        "name": title(state.rules),
        "present": [seat.name for seat in room.seats if seat.member in connected],
        "closed": room.settings.locked and not room.seated,
    }


def _closed(state: TableState) -> Entry:
    """Everyone leaves and nobody can sit down. A game that is cut short counts for nobody."""
    room = state.room.draft()
    if not state.has_result:
        room.stop_counting(is_void=True)
    for member in state.room.seated:
        seating.leave(state, room, room.member(member.id), "closed")
    room.settings = room.settings.model_copy(update={"locked": True})
    return Entry(room=room)
