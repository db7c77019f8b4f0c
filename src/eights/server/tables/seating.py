"""People and bots taking and leaving seats. Each function edits a draft of the room."""

from typing import Final

from eights.bots import level_named
from eights.engine.game import player_name
from eights.engine.rules import Rules
from eights.server.errors import RefusedError
from eights.server.tables.room import Member, Room, Seat

STAND_IN_LEVEL: Final = "greedy"
MAX_REQUESTS: Final = 10


def add_person(room: Room, rules: Rules, member: Member, name: str) -> None:
    _add(room, rules, Seat(room.free_name(name), member=member.id))


def add_bot(room: Room, rules: Rules, level: str) -> None:
    _add(room, rules, Seat(room.bot_name(), bot=level_named(level)))


def bot_seat(room: Room, number: int) -> Seat:
    seat = room.seat(number)
    if seat.bot is None:
        raise RefusedError(409, f"{seat.name} is not a bot.")
    return seat


def request_seat(room: Room, member: Member, number: int, name: str) -> None:
    bot_seat(room, number)
    member.wants = (number, player_name(name))
    if room.host is None:
        raise RefusedError(409, "Everyone has left this table.")
    waiting = [other for other in room.members if other.wants]
    if len(waiting) > MAX_REQUESTS:
        room.members.remove(waiting[0])


def answer_request(room: Room, id: int, *, allow: bool) -> None:
    member = next((member for member in room.members if member.id == id), None)
    if member is None or member.wants is None:
        raise RefusedError(409, "That request has been withdrawn or answered.")
    if not allow:
        room.members.remove(member)
        return
    number, name = member.wants
    seat = bot_seat(room, number)
    seat.name, seat.member, seat.bot = room.free_name(name, but=seat), member.id, None
    member.wants, member.absent = None, False
    _drop_requests(room, number)


def vacate(room: Room, number: int, *, in_lobby: bool) -> None:
    """In the lobby the seat goes. A game needs it, so there a bot takes it over."""
    seat = room.seat(number)
    member = seat.member
    if in_lobby:
        del room.seats[number]
        _drop_requests(room, number)
        for other in room.members:
            if other.wants and other.wants[0] > number:
                other.wants = (other.wants[0] - 1, other.wants[1])
    elif seat.bot:
        raise RefusedError(409, "A bot keeps its seat until the table is back in the lobby.")
    else:
        seat.member, seat.bot = None, STAND_IN_LEVEL
    if member is not None and not room.seats_of(member):
        room.members.remove(room.member(member))


def leave(room: Room, member: Member, *, in_lobby: bool) -> None:
    if member.wants:
        room.members.remove(member)
    for number in reversed(room.seats_of(member.id)):
        vacate(room, number, in_lobby=in_lobby)


def _add(room: Room, rules: Rules, seat: Seat) -> None:
    if len(room.seats) >= rules.max_players:
        raise RefusedError(409, f"The table is full: {rules.name} seats {rules.max_players}.")
    room.seats.append(seat)


def _drop_requests(room: Room, number: int) -> None:
    room.members = [other for other in room.members if not other.wants or other.wants[0] != number]
