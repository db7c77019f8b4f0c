"""The queue for rated games. It is in the database, so that it works across servers."""

import hmac
import secrets
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from eights.protocol.requests import FindGame
from eights.server.players import profiles
from eights.server.players.ratings import POINTS_PER_MU, Rating
from eights.server.storage import Row, Store
from eights.server.storage.database import lock, upsert
from eights.server.storage.schema import entries, players, ratings, tables, tickets
from eights.server.tables import dealing
from eights.server.tables.environment import Environment
from eights.server.tables.room import Player, digest, new_code, new_table_id

FORGET_SECONDS: Final = 10  # A player who has not asked for this long has left the queue.
# How far apart in rating two players may be, at once and for each second that one has waited.
NEAR_POINTS: Final = 200
POINTS_PER_SECOND: Final = 50
_LOCK: Final = 8889


class Ticket(NamedTuple):
    table: str | None
    token: str  # Of the player's seat, once there is a table.
    waited: float = 0
    waiting: int = 0  # For the same game, the player included.


async def ask(
    store: Store, environment: Environment, player: str, key: str, wanted: FindGame
) -> Ticket:
    """Join the queue or stay in it, and make a table if there are enough to fill one."""

    def work(connection: Connection) -> Ticket:
        lock(connection, _LOCK)
        now, is_waiting = environment.now(), tickets.c.table_id.is_(None)
        is_same_game = (tickets.c.preset == wanted.preset) & (tickets.c.players == wanted.players)
        is_gone = tickets.c.seen_at < now - FORGET_SECONDS
        has_changed = (tickets.c.player == player) & ~is_same_game
        connection.execute(delete(tickets).where(is_waiting, is_gone | has_changed))
        own = _renew(connection, player, key, wanted, now)
        if own.table_id:
            return Ticket(own.table_id, _token(key, own.nonce))
        query = select(tickets, players.c.name, players.c.key).join_from(tickets, players)
        waiting = connection.execute(query.where(is_waiting, is_same_game)).all()
        group = _nearest(own, waiting, now)[: wanted.players]
        is_full = len(group) == wanted.players
        table = _seat(connection, store, environment, wanted.preset, group) if is_full else None
        return Ticket(table, _token(key, own.nonce), now - own.joined_at, len(waiting))

    return await store.write(work)


async def leave(store: Store, player: str, key: str) -> Ticket | None:
    """Leave the queue. If it is too late for that, this gives the ticket with its table."""

    def work(connection: Connection) -> Ticket | None:
        lock(connection, _LOCK)
        is_own = tickets.c.player == player
        connection.execute(delete(tickets).where(is_own, tickets.c.table_id.is_(None)))
        own = connection.execute(select(tickets).where(is_own)).first()
        return Ticket(own.table_id, _token(key, own.nonce)) if own else None

    return await store.write(work)


async def use_up(store: Store, player: str, table: str) -> None:
    """The game at that table is over for the player, who may queue again."""
    own = delete(tickets).where(tickets.c.player == player)
    await store.execute(own.where(tickets.c.table_id == table))


def _renew(connection: Connection, player: str, key: str, wanted: FindGame, now: float) -> Any:
    is_rating = (ratings.c.player == player, ratings.c.preset == wanted.preset)
    mu, nonce = connection.scalar(select(ratings.c.mu).where(*is_rating)), secrets.token_hex(8)
    new = upsert(connection, tickets).values(
        player=player,
        preset=wanted.preset,
        players=wanted.players,
        mu=Rating().mu if mu is None else mu,
        nonce=nonce,
        token=digest(_token(key, nonce)),
        joined_at=now,
        seen_at=now,
    )
    renewed = new.on_conflict_do_update(index_elements=tickets.primary_key, set_={"seen_at": now})
    return connection.execute(renewed.returning(tickets)).one()


def _nearest(own: Any, waiting: Sequence[Any], now: float) -> list[Any]:
    """The player, and then those who are near enough in rating, nearest first."""

    def distance(other: Any) -> float:
        return float(abs(other.mu - own.mu)) * POINTS_PER_MU

    def reach(other: Any) -> float:
        return NEAR_POINTS + POINTS_PER_SECOND * max(
            0.0, float(now - min(own.joined_at, other.joined_at))
        )

    near = [other for other in waiting if distance(other) <= reach(other)]
    return sorted(
        near, key=lambda each: (each.player != own.player, distance(each), each.joined_at)
    )


def _seat(
    connection: Connection,
    store: Store,
    environment: Environment,
    preset: str,
    group: Sequence[Any],
) -> str:
    id, code = new_table_id(), new_code()
    people = [
        dealing.Entrant(
            each.name, each.token, Player(each.player, each.key), Rating(each.mu), False, False
        )
        for each in sorted(group, key=lambda each: each.joined_at)
    ]
    entry = dealing.rated_table(preset, people, code, environment)
    first = Row(id, 0, 1, store.server, environment.now(), entry.to_json())
    connection.execute(insert(tables), {"id": id, "code": code})
    connection.execute(insert(entries), first._asdict())
    for each in group:
        connection.execute(
            update(tickets).where(tickets.c.player == each.player).values(table_id=id)
        )
        profiles.insert_table(connection, each.player, id)
    return id


def _token(key: str, nonce: str) -> str:
    """Any server can work this out from the key that it is shown, and none has to store it."""
    return hmac.digest(key.encode(), nonce.encode(), "sha256").hex()[:32]
