"""What each request does to a table: the entry to store, or a refusal. Nothing here changes state.

Tokens and keys arrive as digests.
"""

import secrets
import time

from eights.bots import level_named
from eights.catalogue import Message
from eights.catalogue.plain import quoted
from eights.engine.deal import Deal
from eights.engine.errors import IllegalMoveError, suggestion
from eights.engine.game import GAME_OVER, Game, next_deal, rounds_of
from eights.engine.moves import Move
from eights.engine.record import deal_to_dict
from eights.engine.rules import Rules
from eights.engine.turn import Turn
from eights.server.errors import RefusedError
from eights.server.tables import messages, seating
from eights.server.tables.room import Member, Room
from eights.server.tables.state import Entry, TableState


def new_table(request: messages.NewTable, code: str, token: str) -> Entry:
    rules = Rules.from_dict(request.rules)
    room = Room(code, request.settings)
    host = room.admit(token, time.time())
    for name in (request.name, *request.guests):
        seating.add_person(room, rules, host, name)
    for level in request.bots:
        seating.add_bot(room, rules, level)
    entry = _dealt(room, first_deal(rules, room)) if request.start else Entry(room=room)
    entry.version, entry.rules = 0, rules.to_dict()
    return entry


def join(state: TableState, token: str, name: str, replace: int | None) -> Entry:
    room = state.room.draft()
    member = room.admit(token, time.time())
    if replace is None:
        _check_lobby(state)
        seating.add_person(room, state.rules, member, name)
    else:
        seating.request_seat(room, member, replace, name)
    return Entry(room=room)


def add_guest(state: TableState, token: str, name: str) -> Entry:
    room = state.room.draft()
    member = _seated(room.holder(token))
    _check_lobby(state)
    seating.add_person(room, state.rules, member, name)
    return Entry(room=room)


def offer_transfer(state: TableState, token: str, key: str) -> Entry:
    room = state.room.draft()
    _seated(room.holder(token)).key = key
    return Entry(room=room)


def claim(state: TableState, key: str, token: str) -> Entry:
    room = state.room.draft()
    for member in room.members:
        if member.key == key:
            member.key, member.token = None, token
            return Entry(room=room)
    raise RefusedError(404, "This link has been used or replaced. Make a new one from your seat.")


def act(state: TableState, token: str, action: messages.Action) -> Entry | None:
    """The entry for an action, or None if things are already as it asks."""
    if isinstance(action, messages.MakeMove):
        return _move(state, state.room.holder(token), action)
    room = state.room.draft()
    member = room.holder(token)
    match action:
        case messages.React(reaction=reaction):
            if reaction not in messages.REACTIONS:
                advice = suggestion(reaction, messages.REACTIONS)
                raise RefusedError(422, f"There is no reaction {quoted(reaction)}. {advice}")
            return Entry(reaction=(_own_seat(state, member, None), reaction))
        case messages.Ready(ready=ready):
            if state.game is None or not state.game.round_over:
                raise RefusedError(409, "You can be ready once a round is over.")
            _seated(member).ready = ready
        case messages.Rename(name=name, seat=number):
            seat = room.seats[_own_seat(state, member, number)]
            seat.name = room.free_name(name, but=seat)
        case messages.Leave():
            seating.leave(room, member, in_lobby=state.game is None)
        case _ if member.id != room.host:
            raise RefusedError(403, "Only the host can do that.")
        case _:
            if entry := _host_action(state, room, action):
                return entry
    return Entry(room=room) if room != state.room else None


def turn_of(state: TableState, member: Member) -> Turn:
    """What the member may do, if one of its seats is to move."""
    game = state.game
    if game is None:
        raise RefusedError(409, "The game has not started.")
    current = rounds_of(game)[-1]
    if current.turn is None:
        raise IllegalMoveError(GAME_OVER if game.game_over else Message("refusal.round_over"))
    if state.room.seats[current.seat].member != member.id:
        raise RefusedError(403, f"It is {game.players[current.seat]}'s turn.")
    return current.turn


def deal_next(state: TableState) -> Entry:
    """The first round, the next one, or a rematch."""
    room = state.room.draft()
    if state.game and not state.game.game_over:
        return _dealt(room, next_deal(state.game))
    entry = _dealt(room, first_deal(state.rules, room))
    return _opening(state, room, entry) if state.game else entry


def first_deal(rules: Rules, room: Room) -> Deal:
    return rounds_of(Game(rules, [seat.name for seat in room.seats]))[0].deal


def _move(state: TableState, member: Member, action: messages.MakeMove) -> Entry:
    if action.version != state.version:
        raise RefusedError(409, "The game has moved on since then, so that move was not made.")
    move = Move.parse(action.move)
    if refusal := turn_of(state, member).refusal(move):
        raise IllegalMoveError(refusal)
    return Entry(move=str(move))


def _host_action(state: TableState, room: Room, action: messages.HostAction) -> Entry | None:
    """Edit the draft, or give the entry of an action that does more than that."""
    match action:
        case messages.Start() | messages.PlayAgain():
            return _go_on(state, room, action.type)
        case messages.SetRules(rules=written):
            _check_lobby(state)
            rules = Rules.from_dict(written)
            rules.check_table(max(2, len(room.seats)))
            return Entry(rules=rules.to_dict())
        case messages.SetSettings(settings=chosen):
            room.settings = room.settings.model_copy(update=chosen.model_dump(exclude_unset=True))
            if room.settings.turn_seconds != state.room.settings.turn_seconds:
                room.resumed_at = time.time()
        case messages.SetBot(bot=level, seat=int(number)):
            seating.bot_seat(room, number).bot = level_named(level)
        case messages.SetBot(bot=level):
            _check_lobby(state)
            seating.add_bot(room, state.rules, level)
        case messages.Remove(seat=number):
            seating.vacate(room, number, in_lobby=state.game is None)
        case messages.Admit(member=member, allow=allow):
            seating.answer_request(room, member, allow=allow)
    return None


def _go_on(state: TableState, room: Room, how: str) -> Entry:
    if how == "start":
        if state.stage == "finished":
            raise RefusedError(409, str(GAME_OVER))
        if state.game and not state.game.round_over:
            raise RefusedError(409, "The round is not over.")
    elif state.stage != "finished":
        raise RefusedError(409, "The game is not over.")
    return _opening(state, room, Entry()) if how == "lobby" else deal_next(state)


def _dealt(room: Room, deal: Deal) -> Entry:
    _clear_ready(room)
    return Entry(room=room, deal=deal_to_dict(deal), shuffle_key=secrets.token_hex(16))


def _opening(state: TableState, room: Room, entry: Entry) -> Entry:
    """The entry as the first of the table's next game."""
    _clear_ready(room)
    room.game += 1
    entry.version, entry.room, entry.rules = state.version, room, state.rules.to_dict()
    return entry


def _clear_ready(room: Room) -> None:
    for member in room.members:
        member.ready = False


def _check_lobby(state: TableState) -> None:
    if state.game:
        raise RefusedError(409, "The game has already started.")


def _seated(member: Member) -> Member:
    if member.wants:
        raise RefusedError(403, "You do not have a seat yet.")
    return member


def _own_seat(state: TableState, member: Member, number: int | None) -> int:
    seats = state.room.seats_of(_seated(member).id)
    if number is None:
        shown = state.seat_shown_to(member.id)
        return seats[0] if shown is None else shown
    if number not in seats:
        raise RefusedError(403, "That is not your seat.")
    return number
