"""Deleting a profile, and its name from every table that it sat at.

The profile goes last. So after a failure its key still works, and asking again finishes the job.
"""

from collections import defaultdict
from collections.abc import AsyncIterator
from typing import Final

from sqlalchemy import delete, select, update

from eights.catalogue import Message
from eights.engine.names import unique_name
from eights.server.errors import RefusedError
from eights.server.storage import Row, Store, stored_tables
from eights.server.storage.schema import game_seats, games, player_tables, players, tallies, tickets
from eights.server.tables.entries import Entry, NewerEntryError
from eights.server.tables.room import Room

_ROWS_AT_ONCE: Final = 25  # Few enough that moves get in between.
_ERASED: Final = dict.fromkeys(
    ("player", "name", "rating", "change", "provisional", "choices", "mistakes")
)


class _Traces:
    """Where one player shows at a table, where they may have sat before they had a profile."""

    def __init__(self, player: str) -> None:
        self._player = player
        self._members: set[int | None] = set()
        self._names_before_linking: defaultdict[int | None, set[str]] = defaultdict(set)
        self.names: set[str] = set()
        self._new_name = str(Message("player.deleted"))

    def note(self, room: Room) -> None:
        """Call it with each of the table's rooms in order, before any is erased."""
        for member in room.members:
            seats = [room.seats[number] for number in room.seats_of(member.id)]
            if member.wants:
                self._names_before_linking[member.id].add(member.wants[1])
            if member.player and member.player.id == self._player:
                self._members.add(member.id)
                self.names |= self._names_before_linking.pop(member.id, set())
            elif seats and not seats[0].player:
                self._names_before_linking[member.id].add(seats[0].name)
        for seat in room.seats:
            if seat.player == self._player:
                self._members.add(seat.member)
                self.names.add(seat.name)
        if self._new_name in room.names():  # Another profile here has been deleted.
            self._new_name = unique_name(self._new_name, room.names())

    def erase(self, room: Room) -> None:
        for member in room.members:
            if member.player and member.player.id == self._player:
                member.player = None
            if member.wants and member.id in self._members:
                member.wants = (member.wants[0], self._new_name)
        for seat in room.seats:
            was_theirs = seat.member in self._members and seat.name in self.names
            if seat.player == self._player or (was_theirs and not seat.player):
                seat.name, seat.player = self._new_name, None
            if (first := seat.first) and not first.bot:
                is_named = not first.player and first.name in self.names
                if first.player == self._player or is_named:
                    seat.first = first._replace(name=self._new_name, player=None)


async def delete_player(store: Store, id: str) -> AsyncIterator[str]:
    """Delete all of a player's data, and give each table as its rows have been rewritten."""
    await store.execute(delete(tickets).where(tickets.c.player == id))
    own_tables = select(player_tables.c.table_id).where(player_tables.c.player == id)
    while found := await store.read(own_tables):
        for (table_id,) in found:
            await _erase_from_table(store, id, table_id)
            yield table_id
    await _delete_profile(store, id)


async def _erase_from_table(store: Store, player: str, table_id: str) -> None:
    traces = _Traces(player)
    async for rooms in _rooms_after(store, table_id, -1):
        for _, entry in rooms:
            if entry.room:
                traces.note(entry.room)
    # Results that only other players' profiles keep, from before this one had the seat.
    own_games = select(games.c.id).where(games.c.table_id == table_id)
    is_unlinked = (game_seats.c.player.is_(None), game_seats.c.bot.is_(None))
    is_named = (game_seats.c.game.in_(own_games), game_seats.c.name.in_(traces.names))
    await store.execute(update(game_seats).where(*is_named, *is_unlinked).values(name=None))

    seq, reload = -1, Entry(reload=True).to_json()
    while True:  # The table may be in play, and adding rows that have the name.
        async for rooms in _rooms_after(store, table_id, seq):
            for _, entry in rooms:
                if entry.room:
                    traces.erase(entry.room)
            await stored_tables.rewrite(store, [_with(row, entry) for row, entry in rooms])
            seq = rooms[-1][0].seq
        if await stored_tables.append_unless_room_after(store, table_id, seq, reload):
            break
    is_sitting = (player_tables.c.player == player, player_tables.c.table_id == table_id)
    await store.execute(delete(player_tables).where(*is_sitting))


async def _rooms_after(
    store: Store, table_id: str, seq: int
) -> AsyncIterator[list[tuple[Row, Entry]]]:
    while rows := await stored_tables.rooms_after(store, table_id, seq, _ROWS_AT_ONCE):
        yield [(row, _entry_of(row)) for row in rows]
        seq = rows[-1].seq


def _entry_of(row: Row) -> Entry:
    """A damaged row reads as an empty entry, and is left as it is."""
    try:
        return Entry.from_json(row.data)
    except NewerEntryError:
        raise RefusedError(503, Message("table.newer")) from None
    except ValueError:
        return Entry()


def _with(row: Row, entry: Entry) -> Row:
    return row._replace(data=entry.to_json()) if entry.room else row


async def _delete_profile(store: Store, id: str) -> None:
    """Games that other players keep stay, without the name."""
    other = game_seats.alias()
    own_games = select(game_seats.c.game).where(game_seats.c.player == id)
    is_shared = (
        select(other).where(other.c.game == game_seats.c.game, other.c.player != id).exists()
    )
    own = tallies.alias()
    friends = select(own.c.subject).where(own.c.player == id, own.c.kind == "friend")
    is_about = (tallies.c.player.in_(friends), tallies.c.kind == "friend", tallies.c.subject == id)
    await store.execute(
        update(players).where(players.c.id == id).values(listed=False),  # Waits for a result.
        delete(games).where(games.c.id.in_(own_games.where(~is_shared))),
        update(game_seats).where(game_seats.c.player == id).values(_ERASED),
        delete(tallies).where(*is_about),
        delete(players).where(players.c.id == id),
    )
