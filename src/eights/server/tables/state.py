"""A table as the sum of its stored entries. Nothing else changes it."""

import hashlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Final
from weakref import WeakValueDictionary

import orjson

from eights.bots import level_named
from eights.engine.cards import Card
from eights.engine.game import Game, forfeit_to, recent_view, rounds_of
from eights.engine.proof.verify import proved_reshuffle
from eights.engine.record import deal_from_dict
from eights.engine.replaying import game_from_deal, replay_deal, replay_move
from eights.engine.rules import Rules
from eights.engine.view import View
from eights.protocol.views import Stage
from eights.server.storage import Row
from eights.server.tables.entries import Entry
from eights.server.tables.room import Room, Seat

_LONG_ROUND: Final = 500  # Moves.
_LONG_GAME: Final = 50  # Rounds.

# Tables with the same rules share one object, which goes with the last of them.
_RULES_IN_USE: WeakValueDictionary[bytes, Rules] = WeakValueDictionary()


class TableState:
    room: Room
    rules: Rules
    rules_length: int  # Spelled out as JSON.

    def __init__(self, rows: Iterable[Row], grace: float) -> None:
        """The state after these rows, which begin with a game's first."""
        self.grace = grace  # This server's setting: how long a person may be away.
        self.game: Game | None = None
        self.version = 0
        self._first_version = 0  # Of this game.
        self.turn_version = 0  # Only catches and late calls have come since this version.
        self.last: Row | None = None
        self.seq = -1  # The last row's place.
        self.present: list[int] = []  # The seated members who are present.
        self.moved_at = 0.0  # When the last deal or move was made.
        self.turn_began_at = 0.0
        self.is_timed_out = False  # Time ran out in this turn, so a bot finishes it.
        self.waiting_since: dict[int, float] = {}  # Of members who are ready, or ask for a seat.
        self.round_players: list[tuple[str, ...]] = []  # The names in each finished round.
        self.has_result = False  # The game is over, or everyone has left it for good.
        self._shuffle_key = ""
        self._event_counts: list[int] = []  # At each version since this round's deal.
        self._result_versions: list[int] = []
        for row in rows:
            self.apply(row, Entry.from_json(row.data))

    @property
    def stage(self) -> Stage:
        return "lobby" if self.game is None else "finished" if self.game.winners else "playing"

    @property
    def steps_in_game(self) -> int:
        """Its deals and moves so far."""
        return self.version - self._first_version

    @property
    def is_long(self) -> bool:
        """Whether a whole view is costly, since it has the round's moves and every result."""
        return len(self._event_counts) > _LONG_ROUND or len(self.round_players) > _LONG_GAME

    @property
    def is_gathering(self) -> bool:
        """The server has seated people for a game, and deals when they have all come."""
        return self.game is None and self.room.has_forfeits

    @property
    def seats_in_play(self) -> set[int]:
        """Those that have not been put out of the game."""
        assert self.game
        view = recent_view(self.game, None)
        eliminated = view.results[-1].eliminated if view.results else ()
        return set(view.active) - set(eliminated)

    def seat_shown_to(self, member: int | None) -> int | None:
        """Of several seats on one device, only the one to move shows its hand."""
        seats = self.room.seats_of(member)
        if len(seats) == 1:
            return seats[0]
        return self.game.turn if self.game and self.game.turn in seats else None

    def view_since(self, seat: int | None, version: int) -> View:
        """A view whose history, events and results hold only what came after that version."""
        assert self.game
        current, missed = rounds_of(self.game)[-1], max(0, self.version - version)
        seen = len(self._event_counts) - 1 - missed
        view = recent_view(self.game, seat, self._event_counts[seen] if seen >= 0 else 0)
        view.history = tuple(current.history[max(0, seen) :])
        view.results = view.results[bisect_right(self._result_versions, version) :]
        return view

    def is_inherited(self, seat: Seat) -> bool:
        """Whether the seat has changed hands since the round ended, so the result is another's."""
        return seat.taken_at == self.version and self.game is not None and self.game.round_over

    def apply(self, row: Row, entry: Entry) -> None:
        follows = row.seq == self.seq + 1 if self.last else entry.room and entry.version is not None
        if not follows:
            raise ValueError(f"The row before {row.seq} is missing.")
        at = float(row.at)
        if entry.version is not None:
            self.game, self.version, self.moved_at = None, entry.version, at
            self.turn_version = self.version
            self._first_version = entry.version
            self.waiting_since, self.round_players, self._result_versions = {}, [], []
        if entry.rules is not None:
            spelled_out = orjson.dumps(entry.rules)
            self.rules, self.rules_length = shared_rules(spelled_out), len(spelled_out)
        if entry.winners:  # Before the room changes, so that the result names whoever left.
            self._forfeit(entry.winners, at)
        if entry.room is not None:
            self.room = entry.room
            self.present = [member.id for member in self.room.seated if member.is_present]
            waiting = (member.id for member in self.room.members if member.ready or member.wants)
            self.waiting_since = {id: self.waiting_since.get(id, at) for id in waiting}
        if entry.deal is not None:
            self._deal(entry, at)
        if entry.room is not None or entry.deal is not None:
            self._check_seats()
            self._name_players()
        if entry.move is not None:
            self._move(entry, at)
        game = self.game
        if entry.room is not None or (game and game.winners):
            has_ended = game is not None and (game.game_over or not self.room.seated)
            self.has_result = has_ended and not self.room.is_void
        self.last, self.seq = row, row.seq

    def _deal(self, entry: Entry, at: float) -> None:
        deal = deal_from_dict(entry.deal)
        if self.game:
            replay_deal(self.game, deal)
        else:
            self.game = game_from_deal(self.rules, self.room.names(), deal)
        self._event_counts = [len(rounds_of(self.game)[-1].events)]
        self._shuffle_key, self.is_timed_out = entry.shuffle_key or "", False
        self.version = self.turn_version = self.version + 1
        self.moved_at = self.turn_began_at = at

    def _check_seats(self) -> None:
        """Raise if rows that could each be read do not add up to a table."""
        room = self.room
        for seat in room.seats:
            level_named(seat.bot) if seat.bot else room.member(seat.member)
        dealt = len(self.game.scores) if self.game else len(room.seats)
        if not dealt == len(room.seats) <= self.rules.max_players:
            raise ValueError("The seats do not fit the game.")

    def _name_players(self) -> None:
        """Seats change hands during a game. A result keeps the name of whoever earned it."""
        game = self.game
        if game and not game.game_over:
            players, bots = list(game.players), list(game.bots)
            for number, seat in enumerate(self.room.seats):
                if not self.is_inherited(seat):
                    players[number], bots[number] = seat.name, seat.bot
            game.players, game.bots = tuple(players), tuple(bots)

    def _move(self, entry: Entry, at: float) -> None:
        game = self.game
        if game is None or entry.move is None:
            raise ValueError("A move comes before the deal.")
        seat = game.turn
        replay_move(game, entry.move, self._reshuffles(game))
        turn, current = game.turn, rounds_of(game)[-1]
        self.version += 1
        self._event_counts.append(len(current.events))
        self.moved_at = at
        kind = current.moves[-1].kind
        if turn is None or kind not in ("catch", "call"):
            self.turn_version = self.version
            # Only a draw continues a turn. A play that gives the same seat the move starts anew.
            is_same_turn = kind == "draw" and turn == seat
            self.is_timed_out = is_same_turn and entry.by == "timer"
            if not is_same_turn:
                self.turn_began_at = at
        if turn is None:
            self._note_result(game)

    def _forfeit(self, winners: tuple[int, ...], at: float) -> None:
        game = self.game
        if game is None:
            raise ValueError("A forfeit comes before the deal.")
        ends_round = not game.round_over
        forfeit_to(game, winners)
        self.version = self.turn_version = self.version + 1
        self._event_counts.append(len(rounds_of(game)[-1].events))
        self.moved_at = at
        if ends_round:
            self._note_result(game)

    def _note_result(self, game: Game) -> None:
        self.round_players.append(game.players)
        self._result_versions.append(self.version)

    def _reshuffles(self, game: Game) -> Iterator[list[Card]]:
        """The new stock follows from the round's proof, or else from its secret key.

        So a move can be stored before it is made, and there is never anything to undo.
        """
        current = rounds_of(game)[-1]

        def lot(place: int) -> bytes:
            label = f"{self._shuffle_key} {len(current.reshuffles)} {place}"
            return hashlib.sha256(label.encode()).digest()

        while proof := current.deal.proof:
            yield proved_reshuffle(proof, len(current.reshuffles) + 1, current.pile[:-1])
        while True:
            yield [current.pile[place] for place in sorted(range(len(current.pile) - 1), key=lot)]


def shared_rules(spelled_out: bytes) -> Rules:
    rules = _RULES_IN_USE.get(spelled_out)
    if rules is None:
        rules = _RULES_IN_USE[spelled_out] = Rules.from_dict(orjson.loads(spelled_out))
    return rules
