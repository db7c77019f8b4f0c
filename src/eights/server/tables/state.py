"""A table as the sum of its stored entries. Nothing else changes it."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from pydantic import TypeAdapter

from eights.bots import level_named
from eights.engine.cards import Card
from eights.engine.game import Game, game_from_deal, replay_deal, replay_move, rounds_of
from eights.engine.record import deal_from_dict
from eights.engine.rules import Rules
from eights.server.storage import Row
from eights.server.tables.room import Room

Proxy = Literal["timer", "stand-in"]


@dataclass(slots=True, kw_only=True)
class Entry:
    """One change, stored as one row. Every later version must be able to read it.

    The first entry of each game has `version`, `room` and `rules`, so that a game is loaded
    without those before it.
    """

    version: int | None = None
    room: Room | None = None
    rules: dict[str, Any] | None = None
    deal: dict[str, Any] | None = None
    shuffle_key: str | None = None  # With a deal: fixes the order of that round's reshuffles.
    move: str | None = None
    by: Proxy | None = None
    reaction: tuple[int, str] | None = None

    def to_json(self) -> str:
        return _ENTRY.dump_json(self, exclude_none=True).decode()

    @staticmethod
    def from_json(text: str) -> "Entry":
        return _ENTRY.validate_json(text)


_ENTRY = TypeAdapter(Entry)


class TableState:
    room: Room
    rules: Rules

    def __init__(self, rows: Iterable[Row]) -> None:
        """The state after these rows, which begin with a game's first."""
        self.game: Game | None = None
        self.version = 0
        self.last: Row | None = None
        self.moved_at = 0.0  # When the last deal or move was made.
        self.is_timed_out = False  # The timer ran out in this turn, and the turn goes on.
        self._shuffle_key = ""
        for row in rows:
            self.apply(row, Entry.from_json(row.data))

    @property
    def seq(self) -> int:
        return self.last.seq if self.last else -1

    @property
    def stage(self) -> str:
        return "lobby" if self.game is None else "finished" if self.game.winners else "playing"

    @property
    def deadline(self) -> float | None:
        """When the person to move runs out of time."""
        room, turn = self.room, self.game.turn if self.game else None
        if not room.settings.turn_seconds or turn is None or self.is_timed_out:
            return None
        if room.seats[turn].bot or not room.is_attended:
            return None
        return max(self.moved_at, room.resumed_at) + room.settings.turn_seconds

    def seat_shown_to(self, member: int | None) -> int | None:
        """Of several seats on one device, only the one to move shows its hand."""
        seats = self.room.seats_of(member)
        if len(seats) == 1:
            return seats[0]
        return self.game.turn if self.game and self.game.turn in seats else None

    def apply(self, row: Row, entry: Entry) -> None:
        follows = row.seq == self.seq + 1 if self.last else entry.room and entry.version is not None
        if not follows:
            raise ValueError(f"The row before {row.seq} is missing.")
        if entry.version is not None:
            self.game, self.version = None, entry.version
        if entry.rules is not None:
            self.rules = _shared_rules(json.dumps(entry.rules))
        if entry.room is not None:
            self.room = entry.room
        if entry.deal is not None:
            self._deal(entry)
        if entry.room is not None or entry.deal is not None:
            self._check_seats()
            self._name_players()
        if entry.move is not None:
            self._move(entry.move, entry.by)
        if entry.deal is not None or entry.move is not None:
            self.version += 1
            self.moved_at = float(row.at)
        self.last = row

    def _deal(self, entry: Entry) -> None:
        deal = deal_from_dict(entry.deal)
        if self.game:
            replay_deal(self.game, deal)
        else:
            self.game = game_from_deal(self.rules, [seat.name for seat in self.room.seats], deal)
        self._shuffle_key, self.is_timed_out = entry.shuffle_key or "", False

    def _check_seats(self) -> None:
        """Raise if rows that could each be read do not add up to a table."""
        room = self.room
        for seat in room.seats:
            level_named(seat.bot) if seat.bot else room.member(seat.member)
        dealt = len(self.game.scores) if self.game else len(room.seats)
        if not dealt == len(room.seats) <= self.rules.max_players:
            raise ValueError("The seats do not fit the game.")

    def _name_players(self) -> None:
        """Seats change hands during a game. Its record names those who finished it."""
        if self.game and not self.game.game_over:
            self.game.players = tuple(seat.name for seat in self.room.seats)
            self.game.bots = tuple(seat.bot for seat in self.room.seats)

    def _move(self, move: str, by: Proxy | None) -> None:
        if self.game is None:
            raise ValueError("A move comes before the deal.")
        seat = self.game.turn
        replay_move(self.game, move, self._reshuffles(self.game))
        self.is_timed_out = by == "timer" and self.game.turn == seat

    def _reshuffles(self, game: Game) -> Iterator[list[Card]]:
        """The new stock follows from the round's secret key.

        So a move can be stored before it is made, and there is never anything to undo.
        """
        current = rounds_of(game)[-1]

        def lot(place: int) -> bytes:
            label = f"{self._shuffle_key} {len(current.reshuffles)} {place}"
            return hashlib.sha256(label.encode()).digest()

        while True:
            yield [current.pile[place] for place in sorted(range(len(current.pile) - 1), key=lot)]


@lru_cache(maxsize=256)
def _shared_rules(spelled_out: str) -> Rules:
    return Rules.from_dict(json.loads(spelled_out))
