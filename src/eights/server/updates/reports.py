"""A table as JSON, for routes and sockets. The game gets here only as a member's view."""

from typing import Any

import orjson

from eights.engine.record import FORMAT, to_record
from eights.server.tables.state import TableState


def to_json(value: Any) -> bytes:
    # Cards are keys too, and are a subclass of str.
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS)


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


def record(state: TableState) -> dict[str, Any]:
    """The finished rounds, which are public."""
    if state.game:
        return to_record(state.game, finished_only=True)
    return {
        "format": FORMAT,
        "rules": state.rules.to_dict(),
        "players": [seat.name for seat in state.room.seats],
        "rounds": [],
    }
