"""The queue for rated games. It is in the database, so that it works across servers.

Only a player's first ask goes there. Later ones are answered from memory, and one sweep for all
of them renews their tickets, seats those who now fit, and learns what other servers have done.
"""

import asyncio
import hmac
import json
import math
import secrets
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Final, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, select, update

from eights.bots import level_named
from eights.engine.rules import Rules
from eights.protocol.requests import FindGame
from eights.server.errors import UnavailableError
from eights.server.players import ladder, matching
from eights.server.players.ratings import Rating
from eights.server.storage import Row, Store, stored_settings
from eights.server.storage.database import lock, upsert
from eights.server.storage.rows import batches, insert_all
from eights.server.storage.schema import players, ratings, tickets
from eights.server.storage.stored_tables import NewTable, inserts_for
from eights.server.tables import dealing
from eights.server.tables.environment import Environment
from eights.server.tables.room import Player, digest, new_code, new_table_id

FORGET_SECONDS: Final = 10  # A player who has not asked for this long has left the queue.
HOLD_SECONDS: Final = 7  # For an ask that waits for news. The next must still be in time.
SWEEP_SECONDS: Final = 0.5
_RENEW_SECONDS: Final = 3
_MOST_NEIGHBOURS: Final = 20
_LOCK: Final = 8889

_IS_WAITING = tickets.c.table_id.is_(None)
_IS_RATING = (ratings.c.player == tickets.c.player) & (ratings.c.preset == tickets.c.preset)
_TICKETS = select(tickets, *players.c["name", "key", "program"], ratings.c.sigma).select_from(
    tickets.join(players).outerjoin(ratings, _IS_RATING)
)
_OWN = _TICKETS.where(tickets.c.player == bindparam("id"))
_WAITING = _TICKETS.where(_IS_WAITING, tickets.c.seen_at >= bindparam("since"))
_POOL = _WAITING.where(
    tickets.c.preset == bindparam("preset"),
    tickets.c.players == bindparam("players"),
    players.c.program == bindparam("program"),
)
_POOL_SIZE = select(func.count()).select_from(_POOL.subquery())
# Those with whom a newcomer could share a table.
_NEIGHBOURS = _POOL.order_by(func.abs(tickets.c.mu - bindparam("mu")), tickets.c.joined_at).limit(
    _MOST_NEIGHBOURS
)
_RENEW = update(tickets).where(tickets.c.player.in_(bindparam("ids", expanding=True)))


class Pool(NamedTuple):
    """Those who can be paired with each other. A person never meets a program."""

    preset: str
    players: int
    program: bool


_POOL_OF: Final = attrgetter(*Pool._fields)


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
    waiting: int  # In the pool, as last known.
    news: asyncio.Event = field(default_factory=asyncio.Event)

    def ticket(self, now: float) -> Ticket:
        return Ticket(None, waited=now - self.joined_at, waiting=self.waiting)


class Queue:
    def __init__(self, store: Store, environment: Environment) -> None:
        self._store, self._environment = store, environment
        self._waiters: dict[str, _Waiter] = {}  # Those who ask this server, by their key's digest.

    def ask_again(self, key: str, wanted: FindGame) -> Ticket | None:
        """The ticket of a player who is known to be waiting still. Any other must `join`."""
        waiter, now = self._waiters.get(digest(key)), self._environment.now()
        if waiter is None or waiter.wanted != wanted or waiter.seen_at < now - FORGET_SECONDS:
            return None
        waiter.seen_at = now
        return waiter.ticket(now)

    async def wait_for_news(self, key: str) -> Ticket:
        """After `ask_again`: the ticket once something has changed, or the hold is over."""
        waiter = self._waiters[digest(key)]
        timer = self._environment.call_at(waiter.seen_at + HOLD_SECONDS, waiter.news.set)
        await waiter.news.wait()
        timer.cancel()
        waiter.news.clear()
        ticket = waiter.ticket(self._environment.now())
        if self._waiters.get(digest(key)) is waiter:
            return ticket
        own = await self._store.read(_OWN, id=waiter.player)
        return ticket._replace(table=own[0].table_id) if own else ticket

    def answer_all(self) -> None:
        """The server is stopping, and would wait for the asks that it holds."""
        for waiter in self._waiters.values():
            waiter.news.set()

    async def join(self, player: Player, key: str, wanted: FindGame) -> Ticket:
        """Join the queue or stay in it, and make a table if there are enough to fill one."""
        now = self._environment.now()

        def work(connection: Connection) -> tuple[Any, int, set[str]]:
            lock(connection, _LOCK)
            _renew(connection, player.id, key, wanted, now)
            own = connection.execute(_OWN, {"id": player.id}).one()
            if own.table_id:
                return own, 0, set()
            near = {"since": now - FORGET_SECONDS, "mu": own.mu, **_pool_of(own)._asdict()}
            if wanted.bot:
                self._seat(connection, [own], now, _rated_bot(wanted.preset, wanted.bot))
                seated = {own.key}
            else:
                seated = self._pair(connection, connection.execute(_NEIGHBOURS, near).all(), now)
            if own.key in seated:
                return connection.execute(_OWN, {"id": player.id}).one(), 0, seated
            return own, connection.execute(_POOL_SIZE, near).scalar_one(), seated

        own, size, seated = await self._store.write(work)
        for key_digest in (player.key, *seated):
            self._forget(key_digest)
        if own.table_id:
            return Ticket(own.table_id, _token(key, own.nonce))
        waiter = _Waiter(player.id, wanted, _pool_of(own), own.joined_at, now, now, size)
        self._waiters[player.key] = waiter
        return waiter.ticket(now)

    async def leave(self, player: Player, key: str) -> Ticket | None:
        """Leave the queue. If it is too late for that, this gives the ticket with its table."""

        def work(connection: Connection) -> Ticket | None:
            lock(connection, _LOCK)
            is_own = tickets.c.player == player.id
            connection.execute(delete(tickets).where(is_own, _IS_WAITING))
            own = connection.execute(select(tickets).where(is_own)).first()
            return Ticket(own.table_id, _token(key, own.nonce)) if own else None

        self._forget(player.key)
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
        known = dict(self._waiters)
        since = {"since": now - FORGET_SECONDS}
        pools = _by_pool(await self._store.read(_WAITING, **since))
        if _groups(pools, now):

            def work(connection: Connection) -> dict[Pool, list[Any]]:
                lock(connection, _LOCK)
                waiting = connection.execute(_WAITING, since).all()
                seated = self._pair(connection, waiting, now)
                return _by_pool(each for each in waiting if each.key not in seated)

            pools = await self._store.write(work)
        keys = {pool: {each.key for each in waiting} for pool, waiting in pools.items()}
        for key, waiter in known.items():
            in_pool = keys.get(waiter.pool, ())
            if key not in in_pool and self._waiters.get(key) is waiter:
                self._forget(key)  # They are seated or have left. Their ask finds out which.
            elif len(in_pool) != waiter.waiting:
                if min(len(in_pool), waiter.waiting) < waiter.pool.players:  # A table is filling.
                    waiter.news.set()
                waiter.waiting = len(in_pool)

    def _forget(self, key_digest: str) -> None:
        if waiter := self._waiters.pop(key_digest, None):
            waiter.news.set()

    async def _store_asks(self, now: float) -> None:
        """One statement serves each second's asks. One for each player would hold up the moves."""
        by_second = defaultdict(list)
        for waiter in self._waiters.values():
            if waiter.renewed_at < min(waiter.seen_at, now - _RENEW_SECONDS):
                waiter.renewed_at = waiter.seen_at
                by_second[math.ceil(waiter.seen_at)].append(waiter.player)

        def work(connection: Connection) -> None:
            lock(connection, _LOCK)
            for second, ids in by_second.items():
                for some in batches(ids):
                    connection.execute(_RENEW, {"ids": some, "seen_at": second})

        if by_second:
            await self._store.write(work)

    def _pair(self, connection: Connection, waiting: Sequence[Any], now: float) -> set[str]:
        """Seat all who fit, and give their keys."""
        groups = _groups(_by_pool(waiting), now)
        for group in groups:
            self._seat(connection, group, now)
        return {each.key for group in groups for each in group}

    def _seat(
        self,
        connection: Connection,
        group: Sequence[Any],
        now: float,
        bot: dealing.RatedBot | None = None,
    ) -> None:
        entrants = list(map(_entrant, group))
        game = group[0].preset
        stored = stored_settings.get(connection, game)
        rules = Rules.from_dict(json.loads(stored)) if stored else Rules.preset(game)
        id, who = new_table_id(), [each.player for each in group]
        while True:  # Until the code is free.
            code = new_code()
            entry = dealing.rated_table(game, rules, entrants, code, self._environment, bot)
            first = Row(id, 0, 1, self._store.server, now, entry.to_json())
            if insert_all(connection, *inserts_for([NewTable(code, first, who)])):
                break
        connection.execute(update(tickets).where(tickets.c.player.in_(who)).values(table_id=id))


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
    return Pool(*_POOL_OF(ticket))


def _by_pool(waiting: Iterable[Any]) -> dict[Pool, list[Any]]:
    pools = defaultdict(list)
    for ticket in waiting:
        pools[_POOL_OF(ticket)].append(ticket)
    return {Pool(*pool): each for pool, each in pools.items()}


def _groups(pools: dict[Pool, list[Any]], now: float) -> list[list[Any]]:
    return [
        group for pool, each in pools.items() for group in matching.groups(each, pool.players, now)
    ]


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
