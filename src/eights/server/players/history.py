"""What is read of finished games: statistics, a player's games, and the leaderboard."""

import json
import zlib
from typing import Any, Final

from sqlalchemy import select, true

from eights.catalogue import Message, render
from eights.server.errors import RefusedError
from eights.server.ops.shares import in_turn
from eights.server.players import ladder
from eights.server.players.ratings import RELIABLE_SIGMA, described, shown
from eights.server.storage import Store
from eights.server.storage.schema import game_seats, games, players, ratings, tallies

PAGE: Final = 20
MAX_LISTED: Final = 50  # Friends, or places on a leaderboard.
ACTIVE_SECONDS: Final = 30 * 24 * 3600
_RATING_KEYS: Final = ("rating", "change", "provisional")


async def totals(store: Store, player: str) -> dict[str, Any]:
    """What anyone may know."""
    months = await _tallies(store, player, "month")
    rated = await store.read(select(ratings).where(ratings.c.player == player))
    on_ladders, against_people = {}, {}
    for row in rated:
        if preset := ladder.preset_of(row.preset):
            on_ladders[preset] = described(row) | {"against": "bots"}
        else:
            against_people[row.preset] = described(row)
    return {
        "games": sum(row.games for row in months),
        "wins": sum(row.wins for row in months),
        # Until a game has been played against people, the ladder's rating is the only one.
        "ratings": on_ladders | against_people,
        "ladder": on_ladders,
    }


async def statistics(
    store: Store, player: str, max_friends: int | None = MAX_LISTED
) -> dict[str, Any]:
    found = await totals(store, player)
    for kind, key in (("game", "name"), ("bot", "level"), ("month", "month")):
        found[f"by_{kind}"] = [
            {key: row.subject, "games": row.games, "wins": row.wins}
            for row in await _tallies(store, player, kind)
        ]
    for game in found["by_game"]:
        game["name"] = _title(game["name"])
    friends = (
        select(players.c.id.label("player"), players.c.name, *tallies.c["games", "wins", "losses"])
        .join_from(tallies, players, players.c.id == tallies.c.subject)
        .where(tallies.c.player == player, tallies.c.kind == "friend")
        .order_by(tallies.c.games.desc(), players.c.id)
        .limit(max_friends)
    )
    return found | {"friends": [row._asdict() for row in await store.read(friends)]}


async def games_of(store: Store, player: str, before: int | None) -> dict[str, Any]:
    """A page of the player's games, newest first."""
    query = (
        select(*games.c["id", "name", "finished_at", "rated", "scoring"], game_seats.c.seat)
        .add_columns(*game_seats.c["choices", "mistakes"])
        .join_from(game_seats, games)
        .where(game_seats.c.player == player)
        .order_by(game_seats.c.game.desc())
        .limit(PAGE + 1)
    )
    rows = await store.read(query if before is None else query.where(game_seats.c.game < before))
    page = {row.id: row._asdict() | {"name": _title(row.name), "seats": []} for row in rows[:PAGE]}
    for game in page.values():
        game["mistakes"] = game["mistakes"] and json.loads(game["mistakes"])
    for seat in await _seats(store, *page):
        page[seat.game]["seats"].append(_described(seat))
    return {"games": list(page.values()), "next": min(page) if len(rows) > PAGE else None}


async def rating_changes(store: Store, table_id: str, number: int) -> list[dict[str, Any]]:
    """For each seat of a table's finished game. Empty unless it was rated."""
    is_game = (games.c.table_id == table_id, games.c.number == number, games.c.rated)
    found = await store.read(select(games.c.id).where(*is_game))
    seats = map(_described, await _seats(store, *[game.id for game in found]))
    return [{key: seat[key] for key in ("name", *_RATING_KEYS)} for seat in seats]


async def record_of(store: Store, player: str, game: int) -> dict[str, Any]:
    seats = await _seats(store, game)
    is_own = any(seat.player == player for seat in seats)
    rows = await store.read(select(games.c.record).where(games.c.id == game)) if is_own else ()
    if not rows:
        raise RefusedError(404, Message("player.no_such_game"))
    record: dict[str, Any] = await in_turn(lambda: json.loads(zlib.decompress(rows[0].record)))
    return record | {"players": list(map(_name, seats)), "bots": [seat.bot for seat in seats]}


async def leaderboard(
    store: Store, preset: str, now: float, *, of_programs: bool = False
) -> list[dict[str, Any]]:
    """Those who chose to be listed, whose rating is reliable, and who have played lately.

    People are ranked by their games against people, and programs by the ladder.
    """
    if of_programs:
        is_listed: list[Any] = [
            ratings.c.preset == ladder.rated_as(preset),
            players.c.listed,
            players.c.program,
        ]
    else:
        is_listed = [ratings.c.preset == preset, ratings.c.listed == true()]
    query = (
        select(ratings, players.c.name)
        .join_from(ratings, players)
        .where(*is_listed)
        .where(ratings.c.sigma <= RELIABLE_SIGMA, ratings.c.played_at > now - ACTIVE_SECONDS)
        .order_by(ratings.c.ordinal.desc())
        .limit(MAX_LISTED)
    )
    return [
        {
            "player": row.player,
            "name": row.name,
            "rating": shown(row.mu),
            "at_least": shown(row.ordinal),
            "games": row.games,
        }
        for row in await store.read(query)
    ]


async def _tallies(store: Store, player: str, kind: str) -> Any:
    own = select(tallies).where(tallies.c.player == player, tallies.c.kind == kind)
    return await store.read(own.order_by(tallies.c.subject))


async def _seats(store: Store, *ids: int) -> Any:
    query = select(game_seats).where(game_seats.c.game.in_(ids))
    return await store.read(query.order_by(game_seats.c.game, game_seats.c.seat))


def _described(seat: Any) -> dict[str, Any]:
    plain = {key: getattr(seat, key) for key in ("player", "bot", "score", "won", *_RATING_KEYS)}
    return plain | {"name": _name(seat), "left": seat.has_left}


def _name(seat: Any) -> str:
    return seat.name or render(Message("player.deleted"))


def _title(name: str) -> str:
    return render(Message("game.title", name=name))
