"""What a table does by itself next, and when."""

from collections.abc import Iterator
from random import Random
from typing import Literal, NamedTuple

from eights.bots import Decision
from eights.bots.pauses import pause_before_move
from eights.bots.reactions import first_reaction, forgetting, time_to_react
from eights.engine.game import Game, recent_view, rounds_of
from eights.protocol.messages import Proxy
from eights.server.tables import commands, forfeits, waits
from eights.server.tables.entries import Entry
from eights.server.tables.environment import Environment
from eights.server.tables.seating import STAND_IN_LEVEL
from eights.server.tables.state import TableState


class Step(NamedTuple):
    due: float
    # End a game that has one person left, mark a member absent, let a request lapse, end the
    # table's wait, or make a bot's move out of turn or in it.
    kind: Literal["walkover", "absent", "lapse", "go on", "interject", "move"]
    member: int = 0
    level: str = ""  # For a move: the bot that makes it,
    by: Proxy | None = None  # and why, if the seat is a person's.
    move: str = ""  # The one out of turn.


def next_step(state: TableState) -> Step | None:
    is_running = state.room.is_attended or state.is_gathering
    return min(_steps(state), default=None) if is_running else None


def take(state: TableState, step: Step, environment: Environment) -> Entry:
    """The entry for any step but a bot's move in turn."""
    if step.kind == "interject":
        return Entry(move=step.move)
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
    game, move, hurried = state.game, decision.move, not decision.full_strength
    assert game
    turn = game.turn
    if step.by is None and state.room.is_on_screen:
        move = forgetting(step.level, recent_view(game, turn), move, _chance(state))
    entry = Entry(move=str(move), by=step.by)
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
    if game and (step := _interjection(state, game)):
        yield step
    if wait := waits.current_wait(state):
        if wait.deadline is not None:
            yield Step(wait.deadline, "go on")
    elif game and game.turn is not None:
        level = room.seats[game.turn].bot
        by: Proxy | None = None if level else "timer" if state.is_timed_out else "stand-in"
        yield Step(_after_pause(state, game), "move", level=level or STAND_IN_LEVEL, by=by)


def _interjection(state: TableState, game: Game) -> Step | None:
    """A stand-in only takes turns, so it is for the seats that are bots' own."""
    room = state.room
    levels = ((room.seats[seat].bot, seat) for seat in game.movers.may)
    bots = [(level, recent_view(game, seat)) for level, seat in levels if level]
    reaction = first_reaction(bots, room.settings.bot_speed, _chance(state)) if bots else None
    if reaction is None:
        return None
    due = max(state.moved_at, room.resumed_at) + reaction.seconds
    return Step(due if room.is_on_screen else state.moved_at, "interject", move=str(reaction.move))


def _chance(state: TableState) -> Random:
    """The same on every server and however often it is asked, and no player can work it out."""
    return Random(f"{state.room.next_seed} {state.version}")


def _after_pause(state: TableState, game: Game) -> float:
    """Bots pause so that people can follow them. Scripts, which only poll, need no such thing."""
    room, current = state.room, rounds_of(game)[-1]
    if not room.is_on_screen:
        return state.moved_at
    pause = pause_before_move(
        room.settings.bot_speed, has_drawn=bool(current.drawn), opens_round=not current.history
    )
    if state.rules.has_moves_out_of_turn:
        pause = max(pause, time_to_react(recent_view(game, None), room.settings.bot_speed))
    return max(state.moved_at, room.resumed_at) + pause
