"""What a table does by itself next, and when. Every server works out the same from its rows."""

from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from eights.engine.game import Game, rounds_of
from eights.server.tables.seating import STAND_IN_LEVEL
from eights.server.tables.state import Entry, Proxy, TableState

PAUSES: Final = {"slow": 2.0, "normal": 1.1, "fast": 0.45, "instant": 0.0}
RELOAD_SECONDS: Final = 4  # Someone away for less than this still holds up the next deal.


class Step(NamedTuple):
    due: float
    kind: Literal["absent", "deal", "move"]
    level: str = ""  # For a move: the bot that makes it,
    by: Proxy | None = None  # and why, if the seat is a person's.


def next_step(state: TableState, grace: float) -> Step | None:
    if not state.room.is_attended:
        return None
    return min(_steps(state, grace), default=None)


def mark_absent(state: TableState, grace: float, now: float) -> Entry:
    room = state.room.draft()
    for member in room.seated:
        if not member.links and max(member.left_at, room.resumed_at) + grace <= now:
            member.absent = True
    return Entry(room=room)


def _steps(state: TableState, grace: float) -> Iterator[Step]:
    room, game = state.room, state.game
    for member in room.seated:
        if not member.links and not member.absent:
            yield Step(max(member.left_at, room.resumed_at) + grace, "absent")
    if game is None:
        return
    if game.turn is None:
        yield from _deal(state, game)
        return
    seat = room.seats[game.turn]
    if seat.bot:
        yield Step(_after_pause(state, game), "move", seat.bot)
    elif room.has_stand_in(seat):
        yield Step(_after_pause(state, game), "move", STAND_IN_LEVEL, "stand-in")
    elif state.is_timed_out:
        yield Step(_after_pause(state, game), "move", STAND_IN_LEVEL, "timer")
    elif deadline := state.deadline:
        yield Step(deadline, "move", STAND_IN_LEVEL, "timer")


def _deal(state: TableState, game: Game) -> Iterator[Step]:
    room, view = state.room, game.view(None)
    playing = set(view.active) - set(view.results[-1].eliminated)
    still_in = [member for member in room.seated if playing & set(room.seats_of(member.id))]
    has_say = not game.game_over and any(member.links for member in still_in)
    voters = still_in if has_say else room.seated
    if all(member.ready for member in voters if member.links):
        left = [member.left_at for member in voters if not member.ready and not member.absent]
        yield Step(max(left, default=0) + RELOAD_SECONDS, "deal")


def _after_pause(state: TableState, game: Game) -> float:
    """Bots pause so that people can follow them. Scripts, which only poll, need no such thing."""
    room, current = state.room, rounds_of(game)[-1]
    if not room.is_on_screen:
        return 0
    beats = 0.5 if current.drawn else 1 if current.history else 1.5
    return max(state.moved_at, room.resumed_at) + beats * PAUSES[room.settings.bot_speed]
