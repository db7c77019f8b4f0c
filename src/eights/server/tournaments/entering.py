"""Making a tournament, and entering and leaving it."""

import json
import time
from typing import Any, Final

from sqlalchemy import Connection, Update, func, select, update

from eights.catalogue import Message
from eights.catalogue.plain import printable
from eights.engine.rules import Rules
from eights.protocol.requests import NewTournament
from eights.server.errors import RefusedError
from eights.server.storage import Store
from eights.server.storage.database import upsert
from eights.server.storage.schema import tournament_players, tournaments
from eights.server.tables.room import TABLE_ID_LENGTH, digest, new_code
from eights.server.tournaments.stored import Tournament

MAX_PLAYERS: Final = 500
MAX_IN_SEASON: Final = 60
CODE_LENGTH: Final = 5  # One less than a table's, so that one field takes both.


def changed(id: str) -> Update:
    """It tells every server that its copy is old, and holds other changes off until the commit."""
    own = update(tournaments).where(tournaments.c.id == id)
    return own.values(revision=tournaments.c.revision + 1)


async def create(store: Store, id: str, organiser: str, wanted: NewTournament, rules: Rules) -> int:
    """Make it, unless an earlier try of the same request has. This gives the size of its rules."""
    name, season_name = (printable(" ".join(text.split())) for text in (wanted.name, wanted.season))
    season = digest(f"{organiser} {season_name.casefold()}")[:TABLE_ID_LENGTH]
    spelled_out = json.dumps(rules.to_dict())
    row = wanted.model_dump(include={"table_size", "games", "turn_seconds", "bots"}) | {
        "id": id,
        "organiser": organiser,
        "name": name or rules.name,
        "season": season if season_name else None,
        "season_name": season_name,
        "rules": spelled_out,
        "game_name": rules.name,
        "lowest_wins": rules.lowest_wins,
        "game": 0,
        "revision": 0,
        "created_at": time.time(),
    }

    def work(connection: Connection) -> None:
        earlier = select(func.count()).where(tournaments.c.season == season, tournaments.c.id != id)
        if connection.execute(earlier).scalar_one() >= MAX_IN_SEASON:
            raise RefusedError(409, Message("tournament.season_full", most=MAX_IN_SEASON))
        while not connection.scalar(select(tournaments.c.id).where(tournaments.c.id == id)):
            new = upsert(connection, tournaments).values(**row, code=new_code()[:CODE_LENGTH])
            connection.execute(new.on_conflict_do_nothing())

    await store.write(work)
    return len(spelled_out)


async def enter(store: Store, tournament: Tournament, player: str) -> None:
    """Also for someone who has left. A latecomer plays from the next game."""
    id, known = tournament.row.id, tournament.entrants.get(player)
    if tournament.stage == "over":
        raise RefusedError(409, Message("tournament.over"))
    if known and known.removed:
        raise RefusedError(403, Message("tournament.removed"))

    def work(connection: Connection) -> None:
        connection.execute(changed(id))
        others = (tournament_players.c.tournament == id, tournament_players.c.player != player)
        if connection.execute(select(func.count()).where(*others)).scalar_one() >= MAX_PLAYERS:
            raise RefusedError(409, Message("tournament.full", most=MAX_PLAYERS))
        since = {"since_game": tournament.row.game}
        new = upsert(connection, tournament_players).values(
            tournament=id, player=player, entered_at=time.time(), removed=False, **since
        )
        key = tournament_players.primary_key
        connection.execute(new.on_conflict_do_update(index_elements=key, set_=since))

    await store.write(work)


async def withdraw(store: Store, id: str, player: str, *, is_removed: bool) -> None:
    """Someone who leaves keeps their points. Someone who is removed is off the standings."""
    is_them = (tournament_players.c.tournament == id, tournament_players.c.player == player)
    values: dict[str, Any] = {"since_game": None} | ({"removed": True} if is_removed else {})
    await store.execute(changed(id), update(tournament_players).where(*is_them).values(values))


async def with_code(store: Store, code: str) -> str | None:
    found = await store.read(select(tournaments.c.id).where(tournaments.c.code == code))
    return found[0].id if found else None


async def of_player(store: Store, player: str) -> list[dict[str, Any]]:
    """Those that a player organises or has entered, the newest first."""
    entered = select(tournament_players.c.tournament).where(tournament_players.c.player == player)
    is_theirs = (tournaments.c.organiser == player) | tournaments.c.id.in_(entered)
    query = select(tournaments.c.id.label("tournament"), *tournaments.c["name", "season_name"])
    rows = await store.read(query.where(is_theirs).order_by(tournaments.c.created_at.desc()))
    return [dict(row._mapping) for row in rows]
