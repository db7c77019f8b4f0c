"""What a table does by itself next, and when."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from eights.bots import Decision
from eights.bots.pauses import pause_before_move
from eights.engine.game import Game, rounds_of
from eights.protocol.messages import Proxy
from eights.server.tables import commands, forfeits, waits
from eights.server.tables.entries import Entry
from eights.server.tables.environment import Environment
from eights.server.tables.seating import STAND_IN_LEVEL
from eights.server.tables.state import TableState


class Step(NamedTuple):
    due: float
    # End a game that has one person left, mark a member absent, let a request lapse, end the
    # table's wait, or make a bot's move.
    kind: Literal["walkover", "absent", "lapse", "go on", "move"]
    member: int = 0
    level: str = ""  # For a move: the bot that makes it,
    by: Proxy | None = None  # and why, if the seat is a person's.


def next_step(state: TableState) -> Step | None:
    is_running = state.room.is_attended or state.is_gathering
    return min(_steps(state), default=None) if is_running else None


def take(state: TableState, step: Step, environment: Environment) -> Entry:
    """The entry for any step but a bot's move."""
    room = state.room.draft()
    if step.kind == "go on":
        return commands.go_on(state, room, environment)
    if step.kind == "walkover":
        return Entry(room=room, winners=forfeits.walkover(state, room))
    member = room.member(step.member)
    if step.kind == "lapse":
        room.dismiss(member, "unanswered")
    elif forfeits.applies_to(state, member):
        return forfeits.leave(state, room, member, "forfeited")
    else:
        member.absent = True
    return Entry(room=room)


def bot_move(state: TableState, step: Step, decision: Decision) -> Entry:
    entry, hurried = Entry(move=str(decision.move), by=step.by), not decision.full_strength
    turn = state.game.turn if state.game else None
    if turn is not None and state.room.seats[turn].hurried != hurried:
        entry.room = state.room.draft()
        entry.room.seats[turn].hurried = hurried
    return entry


def _steps(state: TableState) -> Iterator[Step]:
    room, game = state.room, state.game
    if forfeits.walkover(state, room):
        yield Step(0, "walkover")
    for member in room.members:
        if member.wants:
            if due := waits.request_deadline(state, member):
                yield Step(due, "lapse", member.id)
        elif not (member.connections or member.absent or state.is_gathering):
            yield Step(waits.absent_at(state, member), "absent", member.id)
    if wait := waits.current_wait(state):
        if wait.deadline is not None:
            yield Step(wait.deadline, "go on")
    elif game and game.turn is not None:
        level = room.seats[game.turn].bot
        by: Proxy | None = None if level else "timer" if state.is_timed_out else "stand-in"
        yield Step(_after_pause(state, game), "move", level=level or STAND_IN_LEVEL, by=by)


def _after_pause(state: TableState, game: Game) -> float:
    """Bots pause so that people can follow them. Scripts, which only poll, need no such thing."""
    room, current = state.room, rounds_of(game)[-1]
    if not room.is_on_screen:
        return state.moved_at
    pause = pause_before_move(
        room.settings.bot_speed, has_drawn=bool(current.drawn), opens_round=not current.history
    )
    return max(state.moved_at, room.resumed_at) + pause
