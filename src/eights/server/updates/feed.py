"""What the sockets at a table are told: the whole state once, and then what changed.

Everyone gets the public part of an update. A member whom the change concerns also gets its own
part: attached in the lean protocol, and otherwise merged in.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from eights.engine.game import Game, recent_view
from eights.protocol.messages import Own, merged
from eights.protocol.views import State
from eights.server import display
from eights.server.tables.entries import Entry
from eights.server.tables.environment import Environment
from eights.server.tables.state import TableState
from eights.server.tables.waits import timer_deadline
from eights.server.updates.connection import Connection, frame, text_frame
from eights.server.updates.public import News, PublicFeed, changes, result_info
from eights.server.updates.reports import own_info, table_info, wait_info
from eights.text.narration import verdict


@dataclass(slots=True)
class Subscriber:
    """A member with all its tabs, or all the spectators together."""

    member: int | None
    connections: list[Connection] = field(default_factory=list)
    is_program: bool = False
    viewed: int = -1  # The version of the last view that it was sent as a program.
    seats: list[int] = field(default_factory=list)
    you: int | None = None  # The seat to address as "you".
    known: dict[str, Any] = field(default_factory=dict)  # Its table and verdict, as last sent.


class Feed:
    def __init__(
        self, id: str, state: TableState, environment: Environment, *, is_lean: bool
    ) -> None:
        self._id, self._state, self._environment, self._is_lean = id, state, environment, is_lean
        self._public = PublicFeed(state)

    def whole(self, subscriber: Subscriber) -> bytes:
        state, game = self._state, self._state.game
        subscriber.seats = state.room.seats_of(subscriber.member)
        subscriber.you = you = self._you(subscriber)
        subscriber.is_program = (
            bool(subscriber.seats) and state.room.member(subscriber.member).is_program
        )
        whole: State = {"table": table_info(self._id, state, subscriber.member)}
        subscriber.known = dict(whole)
        if game:
            view = game.view(state.seat_shown_to(subscriber.member))
            whole |= display.game_state(view, shared=you is None, with_refusals=not self._is_lean)
            if you is None:
                whole |= self._own_position(game, subscriber)
            whole["results"] = [
                result_info(state, view, index) for index in range(len(view.results))
            ]
            whole["deadline"] = timer_deadline(state)
            subscriber.known["verdict"] = whole["verdict"]
        else:
            whole["rules"] = display.rules_state(state.rules)
        whole["version"], whole["wait"] = state.version, wait_info(state)
        data = frame({"type": "state", "state": whole, "now": self._environment.now()})
        return data + self._program_view(subscriber)

    def publish(self, entry: Entry, subscribers: Collection[Subscriber]) -> None:
        """Send what an entry has just changed."""
        game = self._state.game
        if entry.move and not entry.room and game and game.turn is not None:
            self._send(subscribers, self._after_move(game, entry, subscribers))
        elif entry.reaction is None or entry.room:
            self._send(subscribers, self._after_any_change(entry, subscribers))
        if entry.reaction:
            seat, reaction = entry.reaction
            data = frame({"type": "reaction", "seat": seat, "reaction": reaction})
            self._send(subscribers, [data] * len(subscribers))

    def _send(self, subscribers: Collection[Subscriber], frames: list[bytes]) -> None:
        for subscriber, data in zip(subscribers, frames, strict=True):
            if subscriber.is_program and subscriber.viewed != self._state.version:
                data += self._program_view(subscriber)
            for connection in subscriber.connections if data else ():
                connection.write(data)

    def _program_view(self, subscriber: Subscriber) -> bytes:
        """An outside bot's view as a message, if the subscriber is a program that has a move."""
        game = self._state.game
        if not (subscriber.is_program and game):
            return b""
        must, may = game.movers
        seat = next((seat for seat in (must, *may) if seat in subscriber.seats), None)
        if seat is None:
            return b""
        seen, subscriber.viewed = game.view(seat), self._state.version
        view = seen.to_dict() if seat == must else seen.offer_to_dict()
        return frame({"type": "view", "version": self._state.version, "view": view})

    def _after_move(
        self, game: Game, entry: Entry, subscribers: Collection[Subscriber]
    ) -> list[bytes]:
        """The commonest change by far, which most seats need no more than the public part of."""
        mover = self._public.known["turn"]
        news = self._public.after_move(game, entry)
        concerned, shared = {mover, game.turn, *news.logs}, text_frame(news.encoded)
        if game.rules.has_moves_out_of_turn:
            concerned.update(range(len(game.players)))
        return [
            shared
            if concerned.isdisjoint(each.seats)
            else self._with_own(news, each, self._own_position(game, each))
            for each in subscribers
        ]

    def _after_any_change(self, entry: Entry, subscribers: Collection[Subscriber]) -> list[bytes]:
        state, game = self._state, self._state.game
        is_new_game = entry.version is not None or (entry.deal and not self._public.view)
        news, view = self._public.after_any_change(entry), self._public.view
        table = table_info(self._id, state, None)

        def for_one(subscriber: Subscriber) -> bytes:
            if is_new_game or state.room.seats_of(subscriber.member) != subscriber.seats:
                return self.whole(subscriber)
            subscriber.you = self._you(subscriber)
            own: State = {"table": table.copy()}
            own["table"]["you"] = own_info(state.room, subscriber.member)
            if view:
                own["verdict"] = verdict(view, subscriber.you) if view.winners else None
            own = changes(subscriber.known, own)
            if game and (entry.move or entry.deal or entry.winners):
                own |= self._own_position(game, subscriber)
            return self._with_own(news, subscriber, own) if news.update["set"] or own else b""

        return list(map(for_one, subscribers))

    def _own_position(self, game: Game, subscriber: Subscriber) -> State:
        you = subscriber.you
        seat = self._state.seat_shown_to(subscriber.member) if you is None else you
        view = recent_view(game, seat)
        device = [view if each == seat else recent_view(game, each) for each in subscriber.seats]
        return display.own_position(view, device, with_refusals=not self._is_lean)

    def _with_own(self, news: News, subscriber: Subscriber, changed: State) -> bytes:
        own: Own = {"set": changed}
        if subscriber.you in news.logs:
            own["log"] = news.logs[subscriber.you]
        if self._is_lean:
            return frame(news.update | {"own": own})
        return frame(merged(news.update, own))

    def _you(self, subscriber: Subscriber) -> int | None:
        """The device's only seat, unless another played it."""
        if len(subscriber.seats) != 1:
            return None
        [seat] = subscriber.seats
        return None if self._state.is_inherited(self._state.room.seats[seat]) else seat
