"""A tournament as the database has it. Nothing is added up there, so no result counts twice."""

import re
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, Literal

from sqlalchemy import bindparam, func, select

from eights.catalogue import Message
from eights.server.errors import RefusedError
from eights.server.ops.shares import in_turn
from eights.server.storage import Store
from eights.server.storage.schema import (
    game_seats,
    games,
    players,
    tournament_players,
    tournament_tables,
    tournaments,
)
from eights.server.tournaments.standings import Finish, Standing, standings

Stage = Literal["open", "playing", "between", "over"]

_KEPT_SECONDS: Final = 10  # A new name shows within this time. All else shows at once.
_MOST_KEPT: Final = 20
_ID = re.compile(r"[0-9a-f]{24}")

_HAS_RESULT = (games.c.table_id == tournament_tables.c.table_id) & (games.c.number == 1)
_ITS_TABLE = tournament_tables.c.tournament == bindparam("id")
_ITS_PLAYER = tournament_players.c.tournament == bindparam("id")
_RESULT_COUNT = select(func.count()).select_from(tournament_tables.join(games, _HAS_RESULT))
_HEAD = select(
    *(column for column in tournaments.c if column.name != "rules"),
    _RESULT_COUNT.where(_ITS_TABLE).scalar_subquery(),
    select(func.count()).where(_ITS_PLAYER).scalar_subquery(),
).where(tournaments.c.id == bindparam("id"))
_ENTRANTS = (
    select(tournament_players, *players.c["name", "key", "program", "banned"])
    .join(players)
    .order_by(tournament_players.c.entered_at)
)
_FINISHES = select(
    *tournament_tables.c["table_id", "game"],
    *game_seats.c["player", "has_left", "won", "score"],
    tournaments.c.lowest_wins,
).select_from(tournaments.join(tournament_tables).join(games, _HAS_RESULT).join(game_seats))


@dataclass
class Tournament:
    row: Any
    entrants: dict[str, Any]  # Those who were removed too.
    tables: Sequence[Any]
    results: dict[str, list[Finish]]  # By table.
    left_in: dict[str, int]  # The last game that each player left.
    standings: list[Standing]
    is_checked: bool = False  # For stalled tables. One of those who ask for this copy does that.

    @cached_property
    def in_play(self) -> list[Any]:
        return [each for each in self.tables if not (each.ended or each.table_id in self.results)]

    @property
    def stage(self) -> Stage:
        if self.in_play:
            return "playing"
        if self.row.game >= self.row.games or self.row.organiser is None:
            return "over"
        return "between" if self.row.game else "open"

    def is_in(self, player: str) -> bool:
        """Whoever has left a game is not seated again until they enter again."""
        entrant = self.entrants.get(player)
        if entrant is None or entrant.removed or entrant.banned or entrant.since_game is None:
            return False
        return bool(entrant.since_game >= self.left_in.get(player, 0))


class Tournaments:
    """Hundreds of waiting players ask for one tournament, so it is worked out once per change."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: dict[str, tuple[float, Tournament]] = {}

    async def read(self, id: str) -> Tournament:
        found = await self._store.read(_HEAD, id=id) if _ID.fullmatch(id) else ()
        if not found:
            raise RefusedError(404, Message("tournament.not_found"))
        [row], now = found, time.monotonic()
        until, kept = self._kept.get(id, (0, None))
        if kept is None or kept.row != row or until < now:
            if kept and kept.row == row:  # The others go on with it meanwhile.
                self._kept[id] = (now + _KEPT_SECONDS, kept)
            kept = await self._load(row)
            self._kept.pop(id, None)
            self._kept[id] = (now + _KEPT_SECONDS, kept)
            if len(self._kept) > _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
        return kept

    async def season(self, id: str) -> dict[str, Any]:
        is_in = tournaments.c.season == id
        nights = select(*tournaments.c["id", "name", "season_name"]).where(is_in)
        nights = nights.order_by(tournaments.c.created_at)
        found = await self._store.read(nights) if _ID.fullmatch(id) else ()
        if not found:
            raise RefusedError(404, Message("tournament.no_season"))
        in_season = tournament_players.c.tournament.in_(select(tournaments.c.id).where(is_in))
        entrants = await self._store.read(_ENTRANTS.where(in_season))
        finishes = await self._store.read(_FINISHES.where(is_in))
        names = {each.player: each.name for each in entrants if not each.removed}
        return {
            "name": found[-1].season_name,
            "tournaments": [{"tournament": each.id, "name": each.name} for each in found],
            "standings": await in_turn(lambda: standings(names, _by_table(finishes).values())),
        }

    async def _load(self, row: Any) -> Tournament:
        entrants = await self._store.read(_ENTRANTS.where(_ITS_PLAYER), id=row.id)
        tables = select(tournament_tables).where(_ITS_TABLE).order_by(tournament_tables.c.number)
        seated = await self._store.read(tables, id=row.id)
        in_order = _FINISHES.where(_ITS_TABLE).order_by(tournament_tables.c.game)
        finishes = await self._store.read(in_order, id=row.id)

        def add_up() -> Tournament:
            results = _by_table(finishes)
            names = {each.player: each.name for each in entrants if not each.removed}
            left_in = {each.player: each.game for each in finishes if each.has_left}
            by_player = {each.player: each for each in entrants}
            ranked = standings(names, results.values())
            return Tournament(row, by_player, seated, results, left_in, ranked)

        return await in_turn(add_up)


def _by_table(finishes: Sequence[Any]) -> dict[str, list[Finish]]:
    results = defaultdict(list)
    for table_id, _, player, has_left, won, score, lowest_wins in finishes:
        results[table_id].append(Finish(player, has_left, won, score if lowest_wins else -score))
    return dict(results)
