"""Whom a table waits for, and until when. Every server works out the same from the rows.

A wait runs only while a seated person is connected, and starts afresh when the table resumes
after a break. Nothing that the awaited person does moves its end. At its end, a table with a
timer or stand-ins goes on by itself; at any other, the people who are waiting may go on.
"""

import math
from functools import lru_cache
from typing import Final, NamedTuple

from eights.engine.game import Game, recent_view
from eights.protocol.views import WaitKind
from eights.server.tables.room import Member
from eights.server.tables.state import TableState

PATIENCE_SECONDS: Final = 120  # For a turn without a timer, and for an answer to a request.
LEAST_DEAL_SECONDS: Final = 15  # To read the scores, however short the timer is.
RETURN_SECONDS: Final = 6  # A deal waits this long for a page that reloads or reconnects.


class Wait(NamedTuple):
    kind: WaitKind
    seats: list[int]
    deadline: float | None = None
    go_on_at: float | None = None


def current_wait(state: TableState) -> Wait | None:
    """What the game needs from people. None in the lobby, and while a bot has the move."""
    return _wait_after(state, state.seq)


def awaited_members(state: TableState, wait: Wait) -> list[Member]:
    ids = {state.room.seats[seat].member for seat in wait.seats}
    return [member for member in state.room.members if member.id in ids]


@lru_cache(maxsize=1)  # After each row, the feed asks and then the scheduler.
def _wait_after(state: TableState, _seq: int) -> Wait | None:
    if state.game is None:
        return None
    turn = state.game.turn
    return _for_deal(state, state.game) if turn is None else _for_turn(state, turn)


def timer_deadline(state: TableState) -> float | None:
    """When the turn timer runs out for the person to move."""
    room, seconds = state.room, state.room.settings.turn_seconds
    turn = state.game.turn if seconds and state.game else None
    if turn is None or room.seats[turn].bot or state.is_timed_out or not room.is_attended:
        return None
    return _counted(state, state.turn_began_at) + seconds


def request_deadline(state: TableState, asker: Member) -> float | None:
    """When a request for a seat lapses, if the host has not answered."""
    if not state.room.is_attended:
        return None
    return _counted(state, state.waiting_since[asker.id]) + max(PATIENCE_SECONDS, state.grace)


def absent_at(state: TableState, member: Member) -> float:
    """When a member who is away becomes absent."""
    return _counted(state, member.left_at) + state.grace


def _for_turn(state: TableState, turn: int) -> Wait | None:
    room = state.room
    seat = room.seats[turn]
    if seat.bot or state.is_timed_out:
        return None
    mover, stand_ins = room.member(seat.member), room.settings.stand_ins
    is_absent = mover.is_absent
    if stand_ins and is_absent:
        return None
    if not mover.connections and not room.is_attended:
        return Wait("turn", [turn])
    end = timer = timer_deadline(state)
    if timer is None and len(state.present) > (mover.id in state.present):
        patience = 0 if is_absent else max(PATIENCE_SECONDS, state.grace)
        end = _counted(state, state.turn_began_at) + patience
    if not mover.connections and (stand_ins or timer is None):
        end = min(absent_at(state, mover), math.inf if end is None else end)
    return _ending(state, "turn", [turn], end)


def _for_deal(state: TableState, game: Game) -> Wait:
    room = state.room
    kind: WaitKind = "rematch" if game.game_over else "deal"
    voters = _voters(state, game)
    awaited = [member for member in voters if not member.ready and not member.is_absent]
    ready = [
        state.waiting_since[member.id] for member in voters if member.ready and member.connections
    ]
    seats = sorted(seat for member in awaited for seat in room.seats_of(member.id))
    if not ready:
        return Wait(kind, seats)
    began = _counted(state, min(ready))
    end = began + max(LEAST_DEAL_SECONDS, room.settings.turn_seconds or state.grace)
    if any(member.connections for member in awaited):
        return _ending(state, kind, seats, end)
    returns = (_counted(state, member.left_at) + RETURN_SECONDS for member in awaited)
    return Wait(kind, seats, deadline=min(end, max(returns, default=began)))


def _voters(state: TableState, game: Game) -> list[Member]:
    """Those still in the game decide when to deal, unless none of them is there."""
    room, view = state.room, recent_view(game, None)
    playing = set(view.active) - set(view.results[-1].eliminated)
    still_in = [member for member in room.seated if playing & set(room.seats_of(member.id))]
    have_say = not game.game_over and any(member.is_present for member in still_in)
    return still_in if have_say else room.seated


def _ending(state: TableState, kind: WaitKind, seats: list[int], end: float | None) -> Wait:
    settings = state.room.settings
    if settings.turn_seconds or settings.stand_ins:
        return Wait(kind, seats, end)
    return Wait(kind, seats, go_on_at=end)


def _counted(state: TableState, began: float) -> float:
    """When the clock started for a wait that began then."""
    return max(began, state.room.resumed_at)
