"""Stores a finished game once, with all that follows from it, in one transaction."""

import asyncio
import json
import time
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

from sqlalchemy import Connection, insert, select

from eights.engine.record import to_record
from eights.server.players import ladder
from eights.server.players.ratings import Rating, rate, shown
from eights.server.storage import Store
from eights.server.storage.database import upsert
from eights.server.storage.schema import game_seats, games, players, ratings, tallies
from eights.server.tables.state import TableState

_UNRATED: Final = dict.fromkeys(("rating", "change", "provisional"))


class SeatResult(NamedTuple):
    """Of whoever was dealt into the game's first round, though another may have finished it."""

    player: str | None
    name: str | None
    bot: str | None
    score: int
    won: bool
    has_left: bool
    place: int  # The lowest is the best.
    paired_at: Rating  # It stands in for the rating of a profile that has been deleted since.


class Outcome(NamedTuple):
    table_id: str
    number: int
    name: str
    scoring: str
    rated_as: str | None  # A preset, or its ladder.
    finished_at: float
    record: bytes
    seats: Sequence[SeatResult]


async def store_result(store: Store, table_id: str, state: TableState) -> None:
    """Store the table's finished game, unless it is stored or nobody in it has a profile."""
    if any(seat.dealt_to.player for seat in state.room.seats):
        outcome = await asyncio.to_thread(outcome_of, table_id, state)
        await store.write(lambda connection: insert_outcome(connection, outcome))


def outcome_of(table_id: str, state: TableState) -> Outcome:
    game, room, rules = state.game, state.room, state.rules
    assert game
    seats = []
    for number, seat in enumerate(room.seats):
        who, score = seat.dealt_to, game.scores[number]
        has_left = who.left_as > 0
        won = number in game.winners and not has_left
        # Whoever leaves first is last, or the others' leaving would turn that loss into a tie.
        place = 2 + len(room.seats) - who.left_as if has_left else 0 if won else 1
        rating = Rating(*room.ratings[number]) if room.ratings else Rating()
        seats.append(SeatResult(who.player, who.name, who.bot, score, won, has_left, place, rating))
    record = zlib.compress(json.dumps(to_record(game) | {"players": None}).encode())
    about = (rules.name, rules.scoring, room.rated_as, state.moved_at)
    return Outcome(table_id, room.game, *about, record, seats)


def insert_outcome(connection: Connection, outcome: Outcome) -> None:
    row = outcome._asdict() | {"rated": outcome.rated_as is not None}
    values = {name: value for name, value in row.items() if name in games.c}
    new_game = upsert(connection, games).values(values).on_conflict_do_nothing()
    if not connection.execute(new_game.execution_options(preserve_rowcount=True)).rowcount:
        return
    is_game = (games.c.table_id == outcome.table_id, games.c.number == outcome.number)
    game = connection.scalar(select(games.c.id).where(*is_game))
    # Locked in one order, so that two games of one player are rated one after the other.
    ids = [seat.player for seat in outcome.seats if seat.player]
    query = select(players).where(players.c.id.in_(ids)).order_by(players.c.id)
    # A full lock would also hold up the queue's foreign keys, which come in another order.
    locked = connection.execute(query.with_for_update(key_share=True))
    listed = {row.id: row.listed and not row.program for row in locked}
    if not listed:
        connection.rollback()
        return
    seats = [
        seat if seat.player in (None, *listed) else seat._replace(player=None, name=None)
        for seat in outcome.seats
    ]
    after = _rate(connection, outcome, seats, listed) if outcome.rated_as else {}
    connection.execute(
        insert(game_seats),
        [
            {"game": game, "seat": number, **after.get(seat.player, _UNRATED), **seat._asdict()}
            for number, seat in enumerate(seats)
        ],
    )
    new = upsert(connection, tallies)
    sums = {name: tallies.c[name] + new.excluded[name] for name in ("games", "wins", "losses")}
    counted = new.on_conflict_do_update(index_elements=tallies.primary_key, set_=sums)
    connection.execute(counted, list(_tallies(outcome, seats)))


def _tallies(outcome: Outcome, seats: Sequence[SeatResult]) -> Iterator[dict[str, Any]]:
    month = time.strftime("%Y-%m", time.gmtime(outcome.finished_at))
    levels = {seat.bot for seat in seats if seat.bot}
    for own in seats:
        if own.player is None:
            continue
        subjects = [("game", outcome.name), ("month", month), *[("bot", bot) for bot in levels]]
        if outcome.rated_as and ladder.preset_of(outcome.rated_as):
            subjects += [(outcome.rated_as, bot) for bot in levels]
        scores = dict.fromkeys(subjects, (own.won, not own.won))
        for other in seats:
            if other.player and other is not own:
                scores["friend", other.player] = (own.place < other.place, own.place > other.place)
        for (kind, subject), (won, lost) in scores.items():
            counts = {"games": 1, "wins": int(won), "losses": int(lost)}
            yield {"player": own.player, "kind": kind, "subject": subject, **counts}


def _rate(
    connection: Connection, outcome: Outcome, seats: Sequence[SeatResult], listed: dict[str, bool]
) -> dict[str | None, dict[str, Any]]:
    """Store the players' new ratings, and give what each one's seat says of it."""
    is_theirs = (ratings.c.preset == outcome.rated_as, ratings.c.player.in_(listed))
    rows = connection.execute(select(ratings).where(*is_theirs))
    known = {row.player: Rating(row.mu, row.sigma) for row in rows}
    before = [known.get(seat.player, seat.paired_at) for seat in seats]
    leavers = [number for number, seat in enumerate(seats) if seat.has_left]
    after = rate(before, [seat.place for seat in seats], leavers)
    changes: dict[str | None, dict[str, Any]] = {}
    for seat, old, new in zip(seats, before, after, strict=True):
        if seat.player is None:
            continue
        values = new._asdict() | {"ordinal": new.ordinal, "played_at": outcome.finished_at}
        first = upsert(connection, ratings).values(
            player=seat.player,
            preset=outcome.rated_as,
            games=1,
            listed=listed[seat.player],
            **values,
        )
        later = values | {"games": ratings.c.games + 1}
        connection.execute(
            first.on_conflict_do_update(index_elements=ratings.primary_key, set_=later)
        )
        changes[seat.player] = {
            "rating": shown(new.mu),
            "change": round(shown(new.mu) - shown(old.mu), 1),
            "provisional": new.is_provisional,
        }
    return changes
