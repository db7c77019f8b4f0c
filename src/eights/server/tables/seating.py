"""People and bots taking and leaving seats. Each function edits a draft of the room."""

from typing import Final

from eights.bots import level_named
from eights.catalogue import Message
from eights.engine.names import bot_name, player_name, unique_name
from eights.engine.rules import Rules
from eights.server.errors import RefusedError
from eights.server.tables.room import Departure, Member, Player, Room, Seat, digest
from eights.server.tables.state import TableState

STAND_IN_LEVEL: Final = "greedy"
MAX_REQUESTS: Final = 10


def add_person(room: Room, rules: Rules, member: Member, name: str) -> None:
    """A device's first seat is its player's, and any others are guests'."""
    player = member.player.id if member.player and not room.seats_of(member.id) else None
    _add(room, rules, Seat(unique_name(name, room.names()), member=member.id, player=player))


def add_bot(room: Room, rules: Rules, level: str) -> None:
    _add(room, rules, Seat(bot_name(room.names()), bot=level_named(level)))


def link_player(state: TableState, room: Room, member: Member, player: Player | None) -> None:
    """Let the member's games count for a profile, unless one of the two is spoken for."""
    if player is None or member.player or room.find(player.key):
        return
    own = [seat for seat in room.seats if seat.member == member.id]
    holder = next((seat.member for seat in room.seats if seat.player == player.id), None)
    if holder in (None, member.id):
        member.player = player
    if holder is None and own:
        # A game that has a result or a player keeps it, and counts for nobody twice.
        is_counted = any(seat.dealt_to.player == player.id for seat in room.seats)
        if state.has_result or own[0].player or is_counted:
            own[0].first = own[0].dealt_to
        own[0].player = player.id


def find_seat(room: Room, number: int | None, name: str | None) -> int:
    """The seat that a request means. Seats move up when one goes, so a name is surer."""
    if name is None:
        if number is None:
            raise RefusedError(422, Message("request.missing_key", key="seat"))
        return number
    named = [at for at, seat in enumerate(room.seats) if seat.name == name and number in (at, None)]
    if not named:
        raise RefusedError(409, Message("table.seat_changed", name=name))
    return named[0]


def bot_seat(room: Room, number: int) -> Seat:
    seat = room.seat(number)
    if seat.bot is None:
        raise RefusedError(409, Message("table.not_a_bot", name=seat.name))
    return seat


def request_seat(room: Room, rules: Rules, member: Member, number: int | None, name: str) -> None:
    if number is None:
        _check_room(room, rules)
    else:
        bot_seat(room, number)
    member.wants = (number, player_name(name))
    if room.host is None:
        raise RefusedError(409, Message("table.deserted"))
    waiting = [other for other in room.members if other.wants]
    if len(waiting) > MAX_REQUESTS:
        room.dismiss(waiting[0], "unanswered")


def answer_request(state: TableState, room: Room, id: int, *, allow: bool) -> None:
    member = next((member for member in room.members if member.id == id), None)
    if member is None or member.wants is None:
        raise RefusedError(409, Message("table.request_gone"))
    if not allow:
        room.dismiss(member, "declined")
        return
    number, name = member.wants
    member.wants, member.absent = None, False
    if number is None:
        add_person(room, state.rules, member, name)
        return
    name = unique_name(name, room.names(but=bot_seat(room, number)))
    player = member.player.id if member.player else None
    _hand_over(state, room, number, Seat(name, member=member.id, player=player))
    _drop_requests(room, number)


def vacate(state: TableState, room: Room, number: int, why: Departure) -> None:
    """In the lobby the seat goes. A game needs it, so there a bot takes it over."""
    seat = room.seat(number)
    if state.game is None:
        del room.seats[number]
        _drop_requests(room, number)
        for other in room.members:
            if other.wants and (wanted := other.wants[0]) is not None and wanted > number:
                other.wants = (wanted - 1, other.wants[1])
    elif seat.bot:
        raise RefusedError(409, Message("table.bot_stays"))
    else:
        name = bot_name([*room.names(), *state.game.players])
        _hand_over(state, room, number, Seat(name, bot=STAND_IN_LEVEL))
    if seat.member is not None and not room.seats_of(seat.member):
        room.dismiss(room.member(seat.member), why)


def leave(state: TableState, room: Room, member: Member, why: Departure = "left") -> None:
    if member.wants:
        room.dismiss(member, "withdrawn")
    for number in reversed(room.seats_of(member.id)):
        vacate(state, room, number, why)
    if not room.seated:
        for asker in list(room.members):
            room.dismiss(asker, "unanswered")


def move_to_new_device(room: Room, key: str, token: str, *, is_program: bool) -> None:
    member = _offered(room, key)
    if is_program and room.has_forfeits and not member.is_program:
        raise RefusedError(403, Message("table.rated_program"))
    member.is_program = is_program
    room.retire_tokens(member, "moved")
    member.token, member.key, member.used_key, member.misses = token, None, key, 0
    member.player = None  # Its key would keep the old device in the seat.


def move_to_member(room: Room, key: str, keeper: Member) -> None:
    """Add the seats of a private link to those that a device has."""
    # Only this device may repeat the claim, or the link would give away its own seats too.
    used_key = digest(key + keeper.token)
    if keeper.used_key == used_key or (giver := _offered(room, key)) is keeper:
        return
    for number in room.seats_of(giver.id):
        room.seats[number].member = keeper.id
    keeper.used_key, keeper.misses = used_key, 0
    # The keeper takes the earlier of the two places, so that a host stays the host.
    place = min(room.members.index(giver), room.members.index(keeper))
    room.members.remove(keeper)
    room.members.insert(place, keeper)
    room.dismiss(giver, "moved")


def _hand_over(state: TableState, room: Room, number: int, new: Seat) -> None:
    new.first = room.seats[number].dealt_to
    is_in_play = state.stage == "playing" and number in state.seats_in_play
    if is_in_play and not new.first.left_as:
        gone = sum(seat.dealt_to.left_as > 0 for seat in room.seats)
        new.first = new.first._replace(left_as=gone + 1)
    new.taken_at, room.seats[number] = state.version, new


def _offered(room: Room, key: str) -> Member:
    for member in room.members:
        if key in (member.key, member.used_key):
            return member
    raise RefusedError(404, Message("table.link_used"))


def _add(room: Room, rules: Rules, seat: Seat) -> None:
    _check_room(room, rules)
    room.seats.append(seat)


def _check_room(room: Room, rules: Rules) -> None:
    if len(room.seats) >= rules.max_players:
        raise RefusedError(409, Message("table.full", game=rules.name, count=rules.max_players))


def _drop_requests(room: Room, number: int) -> None:
    for other in [other for other in room.members if other.wants and other.wants[0] == number]:
        room.dismiss(other, "taken")
