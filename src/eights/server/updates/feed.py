"""What the sockets at a table are told: the whole state once, and then what changed.

The public part of an update is built once, from a spectator's view. A member whom the change
concerns gets that with its own seat's part laid over it.
"""

import time
from dataclasses import dataclass, field
from typing import Any

from eights.engine.events import Event
from eights.engine.game import recent_view
from eights.server import display
from eights.server.tables.state import Entry, TableState
from eights.server.updates.connection import Connection, frame
from eights.server.updates.reports import table_state

Message = dict[str, Any]


@dataclass(slots=True)
class Subscriber:
    """A member with all its tabs, or all the spectators together."""

    member: int | None
    connections: list[Connection] = field(default_factory=list)
    seats: list[int] = field(default_factory=list)
    known: dict[str, Any] = field(default_factory=dict)  # Its own part, as last sent.

    @property
    def you(self) -> int | None:
        return self.seats[0] if len(self.seats) == 1 else None


class Feed:
    def __init__(self, id: str, state: TableState, grace: float) -> None:
        self._id, self._state, self._grace = id, state, grace
        self._known: dict[str, Any] = {}  # The public part, as last sent.
        self._events = self._results = 0
        self._public_update(is_new_round=True)

    def whole(self, subscriber: Subscriber) -> bytes:
        state, game = self._state, self._state.game
        subscriber.seats = state.room.seats_of(subscriber.member)
        whole = {"table": self._table(subscriber), "version": state.version}
        subscriber.known = {"table": whole["table"]}
        if game:
            view = game.view(state.seat_shown_to(subscriber.member))
            whole |= display.game_state(view, shared=subscriber.you is None)
            whole["deadline"] = state.deadline
            subscriber.known |= display.own_position(view, subscriber.you)
        else:
            whole["rules"] = display.rules_state(state.rules)
        return frame({"type": "state", "state": whole, "now": time.time()})

    def publish(self, entry: Entry, subscribers: list[Subscriber]) -> None:
        """Send what an entry has just changed."""
        for subscriber, data in zip(subscribers, self._frames(entry, subscribers), strict=True):
            for connection in subscriber.connections if data else ():
                connection.write(data)

    def _frames(self, entry: Entry, subscribers: list[Subscriber]) -> list[bytes]:
        if entry.reaction:
            seat, reaction = entry.reaction
            return [frame({"type": "reaction", "seat": seat, "reaction": reaction})] * len(
                subscribers
            )
        is_new_game = entry.version is not None or (entry.deal and "round" not in self._known)
        mover = self._known.get("turn")
        public, events = self._public_update(is_new_round=entry.deal is not None)
        if is_new_game:
            return [self.whole(subscriber) for subscriber in subscribers]
        if entry.rules:
            public["set"]["rules"] = display.rules_state(self._state.rules)
        if entry.by:
            public["by"] = entry.by
        if entry.move is None or "results" in public:
            return [
                self._after_any_change(subscriber, public, events) for subscriber in subscribers
            ]

        concerned = {mover, self._known["turn"], *[event.seat for event in events]}
        shared = frame(public)
        return [
            shared
            if concerned.isdisjoint(subscriber.seats)
            else frame(self._own_update(subscriber, public, events))
            for subscriber in subscribers
        ]

    def _after_any_change(
        self, subscriber: Subscriber, public: Message, events: tuple[Event, ...]
    ) -> bytes:
        if self._state.room.seats_of(subscriber.member) != subscriber.seats:
            return self.whole(subscriber)
        update = self._own_update(subscriber, public, events)
        update["set"] |= _changes(subscriber.known, {"table": self._table(subscriber)})
        return frame(update) if update["set"] else b""

    def _public_update(self, *, is_new_round: bool) -> tuple[Message, tuple[Event, ...]]:
        state = self._state
        if state.game is None:
            self._known, self._results = {}, 0
            return {"type": "update", "set": {}}, ()
        if is_new_round:
            self._events = 0
        view = recent_view(state.game, None, self._events)
        current = display.position(view)
        current["version"], current["deadline"] = state.version, state.deadline
        update: Message = {"type": "update", "set": _changes(self._known, current)}
        if events := view.events:
            update["log"] = [
                display.log_entry(event, view.rules, view.players, None) for event in events
            ]
        if len(view.results) > self._results:
            update["results"] = [view.results[-1].to_dict()]
        self._events, self._results = self._events + len(events), len(view.results)
        return update, events

    def _own_update(
        self, subscriber: Subscriber, public: Message, events: tuple[Event, ...]
    ) -> Message:
        game, you = self._state.game, subscriber.you
        if game is None:
            return public | {"set": dict(public["set"])}
        seat = self._state.seat_shown_to(subscriber.member) if you is None else you
        view = recent_view(game, seat, self._events - len(events))
        own = _changes(subscriber.known, display.own_position(view, you))
        update = public | {"set": public["set"] | own}
        if events and you is not None:
            update["log"] = [
                display.log_entry(event, view.rules, view.players, you)
                if event.seat == you
                else entry
                for event, entry in zip(view.events, public["log"], strict=True)
            ]
        return update

    def _table(self, subscriber: Subscriber) -> dict[str, Any]:
        return table_state(self._id, self._state, subscriber.member, self._grace)


def _changes(known: dict[str, Any], current: dict[str, Any]) -> dict[str, Any]:
    """The keys that differ, which are known from now on."""
    changed = {key: value for key, value in current.items() if value != known.get(key, ...)}
    known.update(changed)
    return changed
