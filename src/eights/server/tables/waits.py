"""Whom a table waits for, and until when. Every server works out the same from the rows.

A wait runs only while a seated person is connected, and starts afresh when the table resumes
after a long break. Nothing that the awaited person does moves its end. At its end, a table with a
timer or stand-ins goes on by itself; at any other, the people who are waiting may go on.
"""

from functools import lru_cache
from typing import Final, NamedTuple

from eights.engine.game import Game
from eights.protocol.views import WaitKind
from eights.server.tables.room import Member, Room
from eights.server.tables.state import TableState

PATIENCE_SECONDS: Final = 120  # For a turn without a timer, and for a host to deal or answer.
GATHER_SECONDS: Final = 20  # For those whom the server has seated to come to the table.
LEAST_DEAL_SECONDS: Final = 15  # To read the scores, however short the timer is.
RETURN_SECONDS: Final = 6  # A deal waits this long for a page that reloads or reconnects.


class Wait(NamedTuple):
    kind: WaitKind
    seats: list[int]
    deadline: float | None = None
    go_on_at: float | None = None


def current_wait(state: TableState) -> Wait | None:
    """What the table needs from people. None while a bot has the move."""
    return _wait_after(state, state.seq)


def awaited_members(state: TableState, wait: Wait) -> list[Member]:
    ids = {state.room.seats[seat].member for seat in wait.seats}
    return [member for member in state.room.members if member.id in ids]


@lru_cache(maxsize=1)  # After each row, the feed asks and then the scheduler.
def _wait_after(state: TableState, _seq: int) -> Wait | None:
    if state.game is None:
        return _for_arrivals(state) if state.is_gathering else _for_host(state)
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
    return _counted(state, state.waiting_since[asker.id]) + _patience(state)


def absent_at(state: TableState, member: Member) -> float:
    """When a member who is away becomes absent."""
    return _counted(state, member.left_at) + state.grace


def _for_arrivals(state: TableState) -> Wait:
    room = state.room
    seats = _seats_of(room, [member for member in room.members if not member.ready])
    return Wait("deal", seats, state.moved_at + (GATHER_SECONDS if seats else 0))


def _for_host(state: TableState) -> Wait | None:
    """The host may be waiting for a friend, so the lobby never deals by itself."""
    room, host = state.room, state.room.host
    if not any(member != host for member in state.present):
        return None
    began = _counted(state, max(state.moved_at, room.settled_at))
    return Wait("deal", room.seats_of(host), go_on_at=began + _patience(state))


def _for_turn(state: TableState, turn: int) -> Wait | None:
    room = state.room
    seat = room.seats[turn]
    if seat.bot or state.is_timed_out:
        return None
    mover = room.member(seat.member)
    if room.settings.stand_ins and mover.is_absent:
        return None
    if not mover.connections and not room.is_attended:
        return Wait("turn", [turn])
    return _ending(state, "turn", [turn], _end_of_turn(state, mover))


def _end_of_turn(state: TableState, mover: Member) -> float | None:
    end = timer = timer_deadline(state)
    if timer is None and any(member != mover.id for member in state.present):
        patience = 0 if mover.is_absent else _patience(state)
        end = _counted(state, state.turn_began_at) + patience
    absence_ends_it = state.room.settings.stand_ins or timer is None
    if absence_ends_it and not mover.connections:
        gone_at = absent_at(state, mover)
        return gone_at if end is None else min(gone_at, end)
    return end


def _for_deal(state: TableState, game: Game) -> Wait:
    room = state.room
    kind: WaitKind = "rematch" if game.game_over else "deal"
    voters = _voters(state, game)
    is_patient = not (room.settings.turn_seconds or room.settings.stand_ins)
    awaited = [each for each in voters if not each.ready and (is_patient or not each.is_absent)]
    ready = [
        state.waiting_since[member.id] for member in voters if member.ready and member.connections
    ]
    seats = _seats_of(room, awaited)
    if not ready:
        return Wait(kind, seats)
    began = _counted(state, min(ready))
    end = began + max(LEAST_DEAL_SECONDS, room.settings.turn_seconds or state.grace)
    if any(member.is_present for member in awaited):
        return _ending(state, kind, seats, end)
    returns = (_counted(state, member.left_at) + RETURN_SECONDS for member in awaited)
    end = min(end, max(returns, default=began))
    return _ending(state, kind, seats, end) if awaited else Wait(kind, seats, deadline=end)


def _voters(state: TableState, game: Game) -> list[Member]:
    """Those still in the game decide when to deal, unless none of them is there."""
    room, playing = state.room, state.seats_in_play
    still_in = [member for member in room.seated if playing & set(room.seats_of(member.id))]
    have_say = not game.game_over and any(member.is_present for member in still_in)
    return still_in if have_say else room.seated


def _ending(state: TableState, kind: WaitKind, seats: list[int], end: float | None) -> Wait:
    settings = state.room.settings
    if settings.turn_seconds or settings.stand_ins:
        return Wait(kind, seats, end)
    return Wait(kind, seats, go_on_at=end)


def _seats_of(room: Room, members: list[Member]) -> list[int]:
    return sorted(seat for member in members for seat in room.seats_of(member.id))


def _patience(state: TableState) -> float:
    return max(PATIENCE_SECONDS, state.grace)


def _counted(state: TableState, began: float) -> float:
    """When the clock started for a wait that began then."""
    return max(began, state.room.resumed_at)
