"""Starting a tournament's games, and ending those that would hold it up."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import SystemRandom
from typing import Final

from sqlalchemy import Connection, bindparam, insert, select, update

from eights.catalogue import Message
from eights.engine.rules import Rules
from eights.protocol.requests import Leave
from eights.server.errors import RefusedError
from eights.server.live.registry import Registry
from eights.server.live.table import LiveTable
from eights.server.ops.shares import current_share, in_turn
from eights.server.storage import Row, Store, stored_tables
from eights.server.storage.rows import insert_all
from eights.server.storage.schema import tournament_players, tournament_tables, tournaments
from eights.server.storage.stored_tables import NewTable
from eights.server.tables import commands, dealing, forfeits
from eights.server.tables.entries import Entry
from eights.server.tables.room import Player, new_code, new_table_id
from eights.server.tables.state import TableState
from eights.server.tournaments.draw import tables_for
from eights.server.tournaments.entering import changed
from eights.server.tournaments.stored import Tournament

STALLED_SECONDS: Final = 120  # Beyond the turn timer, without a move or a deal.


async def start(registry: Registry, tournament: Tournament) -> None:
    """Seat and deal every table of the next game, in one transaction."""
    row, store = tournament.row, registry.store
    if tournament.stage in ("playing", "over"):
        raise RefusedError(409, Message(f"tournament.{tournament.stage}"))
    if sum(map(tournament.is_in, tournament.entrants)) < 2:
        raise RefusedError(409, Message("tournament.too_few"))
    current_share().check_may_store()
    [(written,)] = await store.read(select(tournaments.c.rules).where(tournaments.c.id == row.id))
    dealt = await in_turn(lambda: list(_dealt(registry, tournament, written)))
    game = row.game + 1
    seats = [(each.first.table_id, player) for each in dealt for player in each.players]

    def work(connection: Connection) -> None:
        claim = changed(row.id).where(tournaments.c.game == row.game, tournaments.c.games >= game)
        if not connection.execute(claim.values(game=game)).rowcount:
            raise RefusedError(409, Message("tournament.playing"))
        if not insert_all(connection, *stored_tables.inserts_for(dealt)):
            raise RefusedError(503, Message("table.busy"))  # A code is taken, by a rare chance.
        connection.execute(
            insert(tournament_tables).values(tournament=row.id, game=game, ended=False),
            [
                {"table_id": each.first.table_id, "number": number, "first": each.players[0]}
                for number, each in enumerate(dealt, 1)
            ],
        )
        entrant = tournament_players.c
        is_them = (entrant.tournament == row.id, entrant.player == bindparam("who"))
        connection.execute(
            update(tournament_players).where(*is_them),
            [{"table_id": table, "who": player} for table, player in seats],
        )

    await store.write(work)
    current_share().note_stored(sum(len(each.first.data) for each in dealt))


def _dealt(registry: Registry, tournament: Tournament, written: str) -> Iterator[NewTable]:
    """Each table's players are in order, from the one who moves first."""
    row, rules, rng = tournament.row, Rules.from_dict(json.loads(written)), SystemRandom()
    sizes, environment = rules.table_sizes(), registry.environment
    places = {each["player"]: (each["place"], rng.random()) for each in tournament.standings}
    ranked = sorted(filter(tournament.is_in, places), key=places.__getitem__)
    met = ([seat.player for seat in each if seat.player] for each in tournament.results.values())
    times_first = Counter(each.first for each in tournament.tables)
    for people in tables_for(ranked, row.table_size, met):
        people.sort(key=lambda player: (times_first[player], rng.random()))
        size = row.table_size if row.bots else min(size for size in sizes if size >= len(people))
        entrants = [
            dealing.Entrant(each.name, new_table_id(), Player(each.player, each.key), each.program)
            for each in map(tournament.entrants.__getitem__, people)
        ]
        code, seconds = new_code(), row.turn_seconds
        entry = dealing.tournament_table(row.id, rules, entrants, size, seconds, code, environment)
        first = Row(new_table_id(), 0, 1, registry.store.server, environment.now(), entry.to_json())
        yield NewTable(code, first, people)


async def finish(store: Store, id: str) -> None:
    """No game comes after the one that is on."""
    await store.execute(changed(id).values(games=tournaments.c.game))


async def end_table(registry: Registry, id: str, table_id: str, stalled_by: float | None) -> None:
    """End its game as it stands. With `stalled_by`, only if nobody has moved since then."""
    is_ended = True

    def end(state: TableState) -> Entry | None:
        nonlocal is_ended
        is_on = state.room.tournament == id and not state.has_result
        is_ended = not is_on or stalled_by is None or state.moved_at < stalled_by
        return forfeits.end(state, registry.environment.now()) if is_on and is_ended else None

    try:
        await (await registry.table(table_id)).commit(end)
    except RefusedError as refusal:
        if refusal.status not in (404, 410):  # A table that is gone or damaged counts for nobody.
            raise
    if is_ended:
        own = update(tournament_tables).where(tournament_tables.c.table_id == table_id)
        await registry.store.execute(changed(id), own.values(ended=True))


async def end_stalled_tables(registry: Registry, tournament: Tournament) -> None:
    """A table's clock stops when nobody is there, so the tournament must keep its own."""
    environment, row = registry.environment, tournament.row
    stalled_by = environment.now() - row.turn_seconds - STALLED_SECONDS
    if environment.started_at < stalled_by:  # After a restart, people get time to come back.
        in_play = [each.table_id for each in tournament.in_play]
        moving = await stored_tables.moved_since(registry.store, in_play, stalled_by)
        for table_id in set(in_play) - moving:
            with suppress(RefusedError):
                await end_table(registry, row.id, table_id, stalled_by)


async def table_of(registry: Registry, tournament: Tournament, player: str) -> LiveTable | None:
    """The table at which a player has a game to play now."""
    entrant = tournament.entrants.get(player)
    if entrant and any(each.table_id == entrant.table_id for each in tournament.in_play):
        table = await registry.table_of(entrant.table_id, entrant.key)
        return table if table and not table.state.has_result else None
    return None


async def unseat(registry: Registry, tournament: Tournament, player: str) -> None:
    if table := await table_of(registry, tournament, player):
        key = tournament.entrants[player].key
        await table.commit(
            lambda state: (
                commands.act(state, key, Leave(), table.environment)
                if state.room.find(key)
                else None
            )
        )
