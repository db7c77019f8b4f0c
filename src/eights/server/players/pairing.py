"""The queue for rated games. It is in the database, so that it works across servers.

Only a player's first ask goes there. Later ones are answered from memory, and one sweep for all
of them renews their tickets, seats those who now fit, and learns what other servers have done.
"""

import asyncio
import hmac
import json
import secrets
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from eights.bots import level_named
from eights.engine.rules import Rules
from eights.protocol.requests import FindGame
from eights.server.errors import UnavailableError
from eights.server.players import ladder, matching, profiles
from eights.server.players.ratings import Rating
from eights.server.storage import Row, Store, stored_settings
from eights.server.storage.database import lock, upsert
from eights.server.storage.schema import entries, players, ratings, tables, tickets
from eights.server.tables import dealing
from eights.server.tables.environment import Environment
from eights.server.tables.room import Player, digest, new_code, new_table_id

FORGET_SECONDS: Final = 10  # A player who has not asked for this long has left the queue.
SWEEP_SECONDS: Final = 0.5
_RENEW_SECONDS: Final = 3
_LOCK: Final = 8889

_IS_WAITING = tickets.c.table_id.is_(None)
_IS_RATING = (ratings.c.player == tickets.c.player) & (ratings.c.preset == tickets.c.preset)
_WAITING = (
    select(tickets, *players.c["name", "key", "program"], ratings.c.sigma)
    .select_from(tickets.join(players).outerjoin(ratings, _IS_RATING))
    .where(_IS_WAITING, tickets.c.seen_at >= bindparam("since"))
)


class Pool(NamedTuple):
    """Those who can be paired with each other. A person never meets a program."""

    preset: str
    players: int
    program: bool


class Ticket(NamedTuple):
    table: str | None
    token: str = ""  # Of the player's seat, once there is a table.
    waited: float = 0
    waiting: int = 0  # For the same game, the player included.


@dataclass(slots=True)
class _Waiter:
    player: str
    wanted: FindGame
    pool: Pool
    joined_at: float
    seen_at: float
    renewed_at: float  # The `seen_at` that the database has.


class Queue:
    def __init__(self, store: Store, environment: Environment) -> None:
        self._store, self._environment = store, environment
        self._waiters: dict[str, _Waiter] = {}  # Those who ask this server, by their key's digest.
        self._sizes: dict[Pool, int] = {}

    def ask_again(self, key: str, wanted: FindGame) -> Ticket | None:
        """The ticket of a player who is known to be waiting still. Any other must `join`."""
        waiter, now = self._waiters.get(digest(key)), self._environment.now()
        if waiter is None or waiter.wanted != wanted or waiter.seen_at < now - FORGET_SECONDS:
            return None
        waiter.seen_at = now
        return Ticket(None, waited=now - waiter.joined_at, waiting=self._sizes.get(waiter.pool, 1))

    async def join(self, player: Player, key: str, wanted: FindGame) -> Ticket:
        """Join the queue or stay in it, and make a table if there are enough to fill one."""
        now = self._environment.now()

        def work(connection: Connection) -> tuple[Any, list[Any], set[str]]:
            lock(connection, _LOCK)
            _renew(connection, player.id, key, wanted, now)
            if wanted.bot:
                alone = connection.execute(
                    _WAITING.where(tickets.c.player == player.id), {"since": 0}
                )
                for ticket in alone.all():
                    self._seat(connection, [ticket], now, _rated_bot(wanted.preset, wanted.bot))
            is_same_game = (tickets.c.preset == wanted.preset, tickets.c.players == wanted.players)
            waiting, seated = self._pair(connection, now, *is_same_game)
            own = connection.execute(select(tickets).where(tickets.c.player == player.id)).one()
            return own, waiting, seated

        own, waiting, seated = await self._store.write(work)
        for key_digest in (player.key, *seated):
            self._waiters.pop(key_digest, None)
        if own.table_id:
            return Ticket(own.table_id, _token(key, own.nonce))
        pools = _by_pool(waiting)
        self._sizes |= {pool: len(each) for pool, each in pools.items()}
        [pool] = [_pool_of(each) for each in waiting if each.player == player.id]
        self._waiters[player.key] = _Waiter(player.id, wanted, pool, own.joined_at, now, now)
        return Ticket(None, waited=now - own.joined_at, waiting=len(pools[pool]))

    async def leave(self, player: Player, key: str) -> Ticket | None:
        """Leave the queue. If it is too late for that, this gives the ticket with its table."""

        def work(connection: Connection) -> Ticket | None:
            lock(connection, _LOCK)
            is_own = tickets.c.player == player.id
            connection.execute(delete(tickets).where(is_own, _IS_WAITING))
            own = connection.execute(select(tickets).where(is_own)).first()
            return Ticket(own.table_id, _token(key, own.nonce)) if own else None

        self._waiters.pop(player.key, None)
        return await self._store.write(work)

    async def use_up(self, player: Player, table: str) -> None:
        """The game at that table is over for the player, who may queue again."""
        own = delete(tickets).where(tickets.c.player == player.id)
        await self._store.execute(own.where(tickets.c.table_id == table))

    async def keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            if self._waiters:
                with suppress(UnavailableError):
                    await self._sweep()

    async def _sweep(self) -> None:
        now = self._environment.now()
        await self._store_asks(now)
        known = list(self._waiters)
        waiting = await self._store.read(_WAITING, since=now - FORGET_SECONDS)
        if _groups(waiting, now):

            def work(connection: Connection) -> list[Any]:
                lock(connection, _LOCK)
                return self._pair(connection, now)[0]

            waiting = await self._store.write(work)
        self._sizes = {pool: len(each) for pool, each in _by_pool(waiting).items()}
        # The others are seated, or have left. Their next ask finds out which.
        pools = {each.key: _pool_of(each) for each in waiting}
        for key in known:
            if key in self._waiters and self._waiters[key].pool != pools.get(key):
                del self._waiters[key]

    async def _store_asks(self, now: float) -> None:
        due = [
            waiter
            for waiter in self._waiters.values()
            if waiter.renewed_at < min(waiter.seen_at, now - _RENEW_SECONDS)
        ]
        if not due:
            return
        asks = [{"id": waiter.player, "seen_at": waiter.seen_at} for waiter in due]

        def work(connection: Connection) -> None:
            lock(connection, _LOCK)
            connection.execute(update(tickets).where(tickets.c.player == bindparam("id")), asks)

        for waiter in due:
            waiter.renewed_at = waiter.seen_at
        await self._store.write(work)

    def _pair(self, connection: Connection, now: float, *which: Any) -> tuple[list[Any], set[str]]:
        """Seat all who fit. This gives the tickets that still wait, and the keys of the others."""
        since = {"since": now - FORGET_SECONDS}
        waiting = connection.execute(_WAITING.where(*which), since).all()
        seated: set[str] = set()
        for group in _groups(waiting, now):
            self._seat(connection, group, now)
            seated.update(each.key for each in group)
        return [each for each in waiting if each.key not in seated], seated

    def _seat(
        self,
        connection: Connection,
        group: Sequence[Any],
        now: float,
        bot: dealing.RatedBot | None = None,
    ) -> None:
        id, code = new_table_id(), new_code()
        while connection.execute(select(tables).where(tables.c.code == code)).first():
            code = new_code()
        entrants = list(map(_entrant, group))
        game = group[0].preset
        stored = stored_settings.get(connection, game)
        rules = Rules.from_dict(json.loads(stored)) if stored else Rules.preset(game)
        entry = dealing.rated_table(game, rules, entrants, code, self._environment, bot)
        first = Row(id, 0, 1, self._store.server, now, entry.to_json())
        connection.execute(insert(tables), {"id": id, "code": code})
        connection.execute(insert(entries), first._asdict())
        for each in group:
            own = update(tickets).where(tickets.c.player == each.player)
            connection.execute(own.values(table_id=id))
            profiles.insert_table(connection, each.player, id)


def _renew(connection: Connection, player: str, key: str, wanted: FindGame, now: float) -> None:
    is_same_game = (tickets.c.preset == wanted.preset) & (tickets.c.players == wanted.players)
    has_changed = (tickets.c.player == player) & ~is_same_game
    is_gone = tickets.c.seen_at < now - FORGET_SECONDS
    connection.execute(delete(tickets).where(_IS_WAITING, is_gone | has_changed))
    is_rating = (ratings.c.player == player, ratings.c.preset == wanted.preset)
    mu, nonce = connection.scalar(select(ratings.c.mu).where(*is_rating)), secrets.token_hex(8)
    renewal = {"seen_at": now, "brings_salt": wanted.brings_salt}
    new = upsert(connection, tickets).values(
        player=player,
        preset=wanted.preset,
        players=wanted.players,
        mu=Rating().mu if mu is None else mu,
        nonce=nonce,
        token=digest(_token(key, nonce)),
        joined_at=now,
        **renewal,
    )
    connection.execute(new.on_conflict_do_update(index_elements=tickets.primary_key, set_=renewal))


def _rated_bot(preset: str, level: str) -> dealing.RatedBot:
    level = level_named(level)
    return dealing.RatedBot(level, ladder.bot_rating(preset, level), ladder.rated_as(preset))


def _pool_of(ticket: Any) -> Pool:
    return Pool(ticket.preset, ticket.players, ticket.program)


def _by_pool(waiting: Iterable[Any]) -> dict[Pool, list[Any]]:
    pools = defaultdict(list)
    for ticket in waiting:
        pools[_pool_of(ticket)].append(ticket)
    return pools


def _groups(waiting: Iterable[Any], now: float) -> list[list[Any]]:
    pools = _by_pool(waiting).items()
    return [group for pool, each in pools for group in matching.groups(each, pool.players, now)]


def _entrant(ticket: Any) -> dealing.Entrant:
    return dealing.Entrant(
        ticket.name,
        ticket.token,
        Player(ticket.player, ticket.key),
        rating=(ticket.mu, ticket.sigma or Rating().sigma),
        is_program=ticket.program,
        brings_salt=ticket.brings_salt,
    )


def _token(key: str, nonce: str) -> str:
    """Any server can work this out from the key that it is shown, and none has to store it."""
    return hmac.digest(key.encode(), nonce.encode(), "sha256").hex()[:32]
