"""What each member is told of a table. The game reaches this module only as that member's view."""

from typing import Any

from pydantic_core import to_json

from eights.engine.view import View
from eights.server import display
from eights.server.state import Entry, TableState


def encoded(message: dict[str, Any]) -> str:
    return to_json(message).decode()


def table_state(id: str, state: TableState, member: int | None, grace: float) -> dict[str, Any]:
    room, host = state.room, state.room.host
    seats = []
    for seat in room.seats:
        holder = None if seat.bot else room.member(seat.member)
        seats.append(
            {
                "name": seat.name,
                "bot": seat.bot,
                "presence": holder.presence if holder else None,
                "host": holder is not None and holder.id == host,
                "ready": holder is not None and holder.ready,
                "stand_in": room.has_stand_in(seat),
            }
        )
    you = {"member": member, "seats": room.seats_of(member), "host": member == host}
    return {
        "id": id,
        "code": room.code,
        "stage": state.stage,
        "game": room.game,
        "seats": seats,
        "settings": room.settings.model_dump(),
        "hints": room.has_hints,
        "grace_seconds": grace,
        "requests": [
            {"member": other.id, "seat": other.wants[0], "name": other.wants[1]}
            for other in room.members
            if other.wants
        ],
        "you": None if member is None else you,
    }


def script_view(state: TableState, member: int | None) -> dict[str, Any]:
    """The view that outside bots get. In the lobby it has the same keys, empty."""
    seat = state.seat_shown_to(member)
    if state.game:
        return state.game.view(seat).to_dict()
    seats = state.room.seats
    return {
        **dict.fromkeys(("hand", "playable", "pile", "history", "events", "results"), ()),
        **dict.fromkeys(("active", "winners"), ()),
        **dict.fromkeys(("top", "suit", "named", "turn", "dealer")),
        **dict.fromkeys(("stock", "debt", "drawn", "round"), 0),
        **dict.fromkeys(("can_draw", "can_pass", "round_over", "game_over"), False),
        **dict.fromkeys(("counts", "scores"), (0,) * len(seats)),
        "called": [False] * len(seats),
        "direction": 1,
        "rules": state.rules.to_dict(),
        "players": [seat.name for seat in seats],
        "seat": seat,
    }


def summary(id: str, state: TableState, member: int) -> dict[str, Any]:
    game = state.game
    return {
        "table": id,
        "stage": state.stage,
        "name": state.rules.name,
        "players": [seat.name for seat in state.room.seats],
        "round": game.view(None).round if game else 0,
        "your_turn": game is not None and game.turn in state.room.seats_of(member),
        "updated": state.last.at if state.last else None,
    }


class Feed:
    """The socket messages for one member, or for all spectators, who share them."""

    def __init__(self, id: str, state: TableState, member: int | None, grace: float) -> None:
        self._id, self._state, self._member, self._grace = id, state, member, grace
        self._seats: list[int] = []
        self._known: dict[str, Any] = {}  # What the clients hold, less the lists that grow.
        self._events = self._results = 0

    def whole(self, now: float) -> str:
        state = self._state
        self._seats = state.room.seats_of(self._member)
        self._known = {"table": self._table(), "version": state.version}
        if view := self._view():
            self._known |= display.game_state(view, shared=len(self._seats) > 1)
            self._known["deadline"] = state.deadline
            self._events, self._results = len(view.events), len(view.results)
        else:
            self._known["rules"] = display.rules_state(state.rules)
        message = encoded({"type": "state", "state": self._known, "now": now})
        self._known.pop("log", None)
        self._known.pop("results", None)
        return message

    def after(self, entry: Entry, now: float) -> str | None:
        """The message for an entry that has just been applied, if it changes anything here."""
        state, known = self._state, self._known
        if entry.reaction:
            seat, reaction = entry.reaction
            return encoded({"type": "reaction", "seat": seat, "reaction": reaction})
        if entry.room and (
            entry.version is not None
            or (entry.deal and "round" not in known)
            or state.room.seats_of(self._member) != self._seats
        ):
            return self.whole(now)

        message: dict[str, Any] = {"type": "update"}
        current = {}
        if view := self._view():
            current = display.position(view, shared=len(self._seats) > 1)
            current["version"], current["deadline"] = state.version, state.deadline
            self._add_news(message, view, 0 if entry.deal else self._events)
        if entry.room or "results" in message:
            current["table"] = self._table()
        if entry.rules:
            current["rules"] = display.rules_state(state.rules)
        if changed := {key: value for key, value in current.items() if value != known[key]}:
            message["set"] = changed
            known.update(changed)
        if entry.by:
            message["by"] = entry.by
        return encoded(message) if len(message) > 1 else None

    def _add_news(self, message: dict[str, Any], view: View, seen_events: int) -> None:
        if log := display.log_entries(view, seen_events, shared=len(self._seats) > 1):
            message["log"] = log
        if results := view.results[self._results :]:
            message["results"] = [result.to_dict() for result in results]
        self._events, self._results = len(view.events), len(view.results)

    def _view(self) -> View | None:
        game = self._state.game
        if game is None:
            return None
        if len(self._seats) == 1:
            return game.view(self._seats[0])
        return game.view(self._state.seat_shown_to(self._member))

    def _table(self) -> dict[str, Any]:
        return table_state(self._id, self._state, self._member, self._grace)
