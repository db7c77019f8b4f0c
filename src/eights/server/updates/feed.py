"""What the sockets at a table are told: the whole state once, and then what changed.

The public part of an update is built once, from a spectator's view. A member whom the change
concerns gets that with its own seat's part laid over it.
"""

from dataclasses import dataclass, field
from typing import Any, cast

from eights.engine.events import Event
from eights.engine.game import recent_view
from eights.engine.view import View
from eights.protocol.messages import Update
from eights.protocol.views import Result, State, TableInfo
from eights.server import display
from eights.server.tables.entries import Entry
from eights.server.tables.sources import Sources
from eights.server.tables.state import TableState
from eights.server.tables.waits import timer_deadline
from eights.server.updates.connection import Connection, frame
from eights.server.updates.reports import own_info, table_info, wait_info


@dataclass(slots=True)
class Subscriber:
    """A member with all its tabs, or all the spectators together."""

    member: int | None
    connections: list[Connection] = field(default_factory=list)
    is_program: bool = False
    viewed: int = -1  # The version of the last view that it was sent as a program.
    seats: list[int] = field(default_factory=list)
    known: dict[str, Any] = field(default_factory=dict)  # Its own part, as last sent.


class Feed:
    def __init__(self, id: str, state: TableState, sources: Sources) -> None:
        self._id, self._state, self._sources = id, state, sources
        self._known: dict[str, Any] = {}  # The public part, as last sent.
        self._events = self._results = 0
        self._public_update(is_new_round=True)

    def whole(self, subscriber: Subscriber) -> bytes:
        state, game = self._state, self._state.game
        subscriber.seats = state.room.seats_of(subscriber.member)
        subscriber.is_program = (
            bool(subscriber.seats) and state.room.member(subscriber.member).is_program
        )
        whole: State = {"table": table_info(self._id, state, subscriber.member)}
        subscriber.known = dict(whole)
        if game:
            view, you = game.view(state.seat_shown_to(subscriber.member)), self._you(subscriber)
            whole |= display.game_state(view, shared=you is None)
            whole["results"] = [self._result(view, index) for index in range(len(view.results))]
            whole["deadline"], whole["wait"] = timer_deadline(state), wait_info(state)
            subscriber.known |= display.own_position(view, you)
        else:
            whole["rules"] = display.rules_state(state.rules)
        whole["version"] = state.version
        data = frame({"type": "state", "state": whole, "now": self._sources.now()})
        return data + self._program_view(subscriber)

    def _program_view(self, subscriber: Subscriber) -> bytes:
        """An outside bot's view as a message, if the subscriber is a program that is to move."""
        game = self._state.game
        if not (subscriber.is_program and game and game.turn in subscriber.seats):
            return b""
        view, subscriber.viewed = game.view(game.turn).to_dict(), self._state.version
        return frame({"type": "view", "version": self._state.version, "view": view})

    def publish(self, entry: Entry, subscribers: list[Subscriber]) -> None:
        """Send what an entry has just changed."""
        if entry.reaction is None or entry.room:
            for subscriber, data in zip(subscribers, self._frames(entry, subscribers), strict=True):
                if subscriber.is_program and subscriber.viewed != self._state.version:
                    data += self._program_view(subscriber)
                for connection in subscriber.connections if data else ():
                    connection.write(data)
        if entry.reaction:
            seat, reaction = entry.reaction
            data = frame({"type": "reaction", "seat": seat, "reaction": reaction})
            for subscriber in subscribers:
                for connection in subscriber.connections:
                    connection.write(data)

    def _frames(self, entry: Entry, subscribers: list[Subscriber]) -> list[bytes]:
        is_new_game = entry.version is not None or (entry.deal and "round" not in self._known)
        mover = self._known.get("turn")
        public, events = self._public_update(is_new_round=entry.deal is not None)
        if is_new_game:
            return [self.whole(subscriber) for subscriber in subscribers]
        if entry.rules:
            public["set"]["rules"] = display.rules_state(self._state.rules)
        if entry.by:
            public["by"] = entry.by
        if entry.move is None or entry.room or "results" in public:
            table = table_info(self._id, self._state, None)
            return [self._after_any_change(each, table, public, events) for each in subscribers]

        concerned = {mover, self._known["turn"], *[event.seat for event in events]}
        shared = frame(public)
        return [
            shared
            if concerned.isdisjoint(subscriber.seats)
            else frame(self._own_update(subscriber, public, events))
            for subscriber in subscribers
        ]

    def _after_any_change(
        self, subscriber: Subscriber, table: TableInfo, public: Update, events: tuple[Event, ...]
    ) -> bytes:
        if self._state.room.seats_of(subscriber.member) != subscriber.seats:
            return self.whole(subscriber)
        update = self._own_update(subscriber, public, events)
        table = table.copy()
        table["you"] = own_info(self._state.room, subscriber.member)
        update["set"] |= _changes(subscriber.known, {"table": table})
        return frame(update) if update["set"] else b""

    def _public_update(self, *, is_new_round: bool) -> tuple[Update, tuple[Event, ...]]:
        state = self._state
        if state.game is None:
            self._known, self._results = {}, 0
            return {"type": "update", "set": {}}, ()
        if is_new_round:
            self._events = 0
        view = recent_view(state.game, None, self._events)
        current = display.position(view)
        current["version"] = state.version
        current["deadline"], current["wait"] = timer_deadline(state), wait_info(state)
        update: Update = {"type": "update", "set": _changes(self._known, current)}
        if events := view.events:
            update["log"] = [display.log_entry(event, view, None) for event in events]
        if len(view.results) > self._results:
            update["results"] = [self._result(view, -1)]
        self._events, self._results = self._events + len(events), len(view.results)
        return update, events

    def _own_update(
        self, subscriber: Subscriber, public: Update, events: tuple[Event, ...]
    ) -> Update:
        game, you, update = self._state.game, self._you(subscriber), public.copy()
        if game is None:
            update["set"] = public["set"].copy()
            return update
        seat = self._state.seat_shown_to(subscriber.member) if you is None else you
        view = recent_view(game, seat, self._events - len(events))
        update["set"] = public["set"] | _changes(subscriber.known, display.own_position(view, you))
        if events and you is not None:
            update["log"] = [
                display.log_entry(event, view, you) if event.seat == you else entry
                for event, entry in zip(view.events, public["log"], strict=True)
            ]
        return update

    def _you(self, subscriber: Subscriber) -> int | None:
        """The seat to address as "you": the device's only one, unless another played it."""
        if len(subscriber.seats) != 1:
            return None
        [seat] = subscriber.seats
        return None if self._state.is_inherited(self._state.room.seats[seat]) else seat

    def _result(self, view: View, index: int) -> Result:
        players = self._state.round_players[index]
        return cast(Result, view.results[index].to_dict() | {"players": players})


def _changes(known: dict[str, Any], current: State) -> State:
    """The keys that differ, which are known from now on."""
    changed = {}
    for key, value in current.items():
        if key not in known or known[key] != value:
            changed[key] = known[key] = value
    return cast(State, changed)
