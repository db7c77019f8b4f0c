"""Leaving a game that counts, by choice or by staying away. Each function edits a draft.

Whoever goes has lost, and the last person in the game wins it at once. But if someone has
never come to the table, a rated game is void.
"""

from typing import Final

from eights.server.tables import seating
from eights.server.tables.entries import Entry
from eights.server.tables.room import Departure, Member, Room
from eights.server.tables.state import TableState

SPARE_TIMEOUTS: Final = 2  # A bot finishes this many turns in a game. The next is a forfeit.


def applies_to(state: TableState, member: Member) -> bool:
    """Whether the member has a game to lose."""
    if not state.room.has_forfeits or state.stage != "playing":
        return False
    return not state.seats_in_play.isdisjoint(state.room.seats_of(member.id))


def leave(state: TableState, room: Room, member: Member, why: Departure) -> Entry:
    is_begun = state.game is not None and not any(each.is_expected for each in room.members)
    seating.leave(state, room, member, "missed" if member.is_expected and room.rated_as else why)
    if room.rated_as and not is_begun:
        return _void(room)
    return Entry(room=room, winners=walkover(state, room))


def end(state: TableState, now: float) -> Entry:
    """End the game as it stands. Whoever has not come, or has been away for long, has left it."""
    room, game = state.room.draft(), state.game
    assert game
    for member in list(room.seated):
        is_long_gone = member.is_expected or now > member.left_at + state.grace
        if is_long_gone and not member.connections:
            seating.leave(state, room, member, "forfeited")
    totals = {
        seat: game.scores[seat]
        for seat in sorted(state.seats_in_play)
        if not room.seats[seat].dealt_to.left_as
    }
    best = (min if state.rules.lowest_wins else max)(totals.values(), default=None)
    return Entry(room=room, winners=tuple(seat for seat in totals if totals[seat] == best) or None)


def make_void(state: TableState, room: Room) -> Entry:
    """The time for coming to the table is over."""
    for member in [member for member in room.members if member.is_expected]:
        seating.leave(state, room, member, "missed")
    return _void(room)


def _void(room: Room) -> Entry:
    """Those who are left keep the table, and may play on or leave at no cost."""
    room.stop_counting(is_void=True)
    for member in room.members:
        member.ready = False
    return Entry(room=room)


def walkover(state: TableState, room: Room) -> tuple[int, ...] | None:
    """The seats of the last player, or the last two partners, of whom nobody has left."""
    if not room.has_forfeits or state.stage != "playing":
        return None
    left = [number for number, seat in enumerate(room.seats) if seat.first and seat.first.left_as]
    if not left:
        return None

    def side_of(seat: int) -> tuple[int, ...]:
        partner = state.rules.partner(seat, len(room.seats))
        return (seat,) if partner is None else tuple(sorted((seat, partner)))

    sides = set(map(side_of, state.seats_in_play)) - set(map(side_of, left))
    return sides.pop() if len(sides) == 1 else None
