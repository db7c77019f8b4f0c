"""What each request does to a table: the entry to store, or a refusal. Nothing here changes state.

Tokens and keys arrive as digests.
"""

from random import Random
from typing import Final

from eights.bots import level_named, make_bot
from eights.catalogue import Message
from eights.engine.errors import suggestion
from eights.engine.game import GAME_OVER
from eights.engine.names import player_name, unique_name
from eights.engine.rules import Rules
from eights.protocol import requests
from eights.server.errors import RefusedError
from eights.server.tables import dealing, forfeits, seating
from eights.server.tables.entries import Entry
from eights.server.tables.environment import Environment
from eights.server.tables.moves import checked_move
from eights.server.tables.room import Departure, Member, Player, Room
from eights.server.tables.state import TableState
from eights.server.tables.waits import awaited_members, current_wait

MAX_UNREADY: Final = 10  # For each member and deal, since each change is a row.


def join(
    state: TableState,
    token: str,
    request: requests.NewSeat,
    now: float,
    player: Player | None = None,
) -> Entry | None:
    """None if the request is a repeat: its token, or its player under that name, has a place."""
    if state.room.find(token) or (player and _sits_as(state.room, player, request.name or "")):
        return None
    if state.room.settings.locked:
        raise RefusedError(403, Message("table.locked"))
    room = state.room.draft()
    member = room.admit(token, now)
    member.is_program = request.program
    seating.link_player(state, room, member, player)
    if request.replace is None and not (request.late and state.game):
        _check_lobby(state)
        seating.add_person(room, state.rules, member, request.name or "")
        room.settled_at = now
    else:
        _check_unrated(state)
        seating.request_seat(room, state.rules, member, request.replace, request.name or "")
    return Entry(room=room)


def add_player(state: TableState, token: str, player: Player) -> Entry | None:
    room = state.room.draft()
    seating.link_player(state, room, room.holder(token), player)
    return _changed(state, room)


def drop_player(state: TableState, key: str) -> Entry | None:
    """The profile has been deleted, so its key opens no seat."""
    room = state.room.draft()
    if member := room.find(key):
        member.player = None
    return _changed(state, room)


def add_guest(state: TableState, token: str, name: str, request_key: str | None) -> Entry | None:
    room = state.room.draft()
    member = _seated(room.holder(token))
    if room.is_repeat(request_key):
        return None
    _check_lobby(state)
    seating.add_person(room, state.rules, member, name)
    return Entry(room=room)


def offer_transfer(state: TableState, token: str, key: str) -> Entry:
    room = state.room.draft()
    member = _seated(room.holder(token))
    member.key, member.used_key = key, None
    return Entry(room=room)


def claim(
    state: TableState, key: str, new_token: str, held_token: str | None, *, is_program: bool
) -> Entry | None:
    """Give a private link's seats to the holder of `held_token`, if any, or else to a new token."""
    room = state.room.draft()
    if (keeper := room.find(held_token)) and not keeper.wants:
        seating.move_to_member(room, key, keeper)
    else:
        seating.move_to_new_device(room, key, new_token, is_program=is_program)
    return _changed(state, room)


def confirm_claim(state: TableState, token: str) -> Entry | None:
    """The token is in use, so the answer to its claim arrived and the link is spent."""
    room = state.room.draft()
    room.holder(token).used_key = None
    return _changed(state, room)


def act(
    state: TableState, token: str, action: requests.Action, environment: Environment
) -> Entry | None:
    """The entry for an action, or None if things are already as it asks."""
    if action.type == "move" and not (mover := state.room.holder(token)).misses:
        return checked_move(state, mover, action)  # The commonest case copies nothing.
    room = state.room.draft()
    member = room.holder(token)
    if not isinstance(action, requests.Salt):  # A page sends that by itself.
        member.misses = 0
        if state.game is None and member.id == room.host:
            room.settled_at = environment.now()
    entry = _perform(state, room, member, action, environment)
    if entry is None:
        return _changed(state, room)
    if room != state.room:
        entry.room = room
    return entry


def leave(state: TableState, room: Room, member: Member, why: Departure) -> Entry:
    """Give up the member's seats, and lose the game if it is one that counts."""
    if state.is_gathering or forfeits.applies_to(state, member):
        return forfeits.leave(state, room, member, why)
    seating.leave(state, room, member, why)
    return Entry(room=room)


def go_on(state: TableState, room: Room, environment: Environment) -> Entry:
    """End the table's wait: deal, or have a bot finish the turn."""
    wait, game = current_wait(state), state.game
    assert wait
    awaited = [room.member(member.id) for member in awaited_members(state, wait)]
    if state.is_gathering and awaited:
        return forfeits.make_void(state, room)
    for member in awaited:
        if member.connections and not member.is_idle:
            member.misses += 1
    if game is None or game.turn is None:
        return dealing.deal(state, room, environment)
    if room.has_forfeits:
        [mover] = awaited
        if mover.timeouts >= forfeits.SPARE_TIMEOUTS:
            return forfeits.leave(state, room, mover, "forfeited")
        mover.timeouts += 1
    move = make_bot(seating.STAND_IN_LEVEL)(game.view(game.turn), Random())
    return Entry(room=room, move=str(move), by="timer")


def _perform(
    state: TableState, room: Room, member: Member, action: requests.Action, environment: Environment
) -> Entry | None:
    """Edit the draft, and give an entry if the action does more than that."""
    match action:
        case requests.MakeMove():
            return checked_move(state, member, action)
        case requests.React(reaction=reaction):
            if reaction not in requests.REACTIONS:
                advice = suggestion(reaction, requests.REACTIONS)
                raise RefusedError(422, Message("table.no_reaction", name=reaction, advice=advice))
            return Entry(reaction=(_own_seat(state, member, None), reaction))
        case requests.Ready(ready=ready):
            _set_ready(state, member, ready=ready)
        case requests.GoOn(version=version):
            _check_may_go_on(state, _seated(member), version, environment.now())
            return go_on(state, room, environment)
        case requests.Salt(salt=salt, commitment=commitment):
            if commitment and commitment != room.next_commitment:
                raise RefusedError(409, Message("table.salt_too_late"))
            _seated(member).salt = salt
            member.ready |= state.is_gathering
        case requests.Back():
            pass  # It ends being idle, as the other actions do.
        case requests.Rename(name=name, seat=number):
            seat = room.seats[_own_seat(state, member, number)]
            seat.name = unique_name(name, room.names(but=seat))
        case requests.Leave():
            return leave(state, room, member, "left")
        case _ if member.id != room.host:
            raise RefusedError(403, Message("table.host_only"))
        case _:
            return _host_action(state, room, action, environment)
    return None


def _host_action(
    state: TableState, room: Room, action: requests.HostAction, environment: Environment
) -> Entry | None:
    if state.game is None or not isinstance(action, requests.Start | requests.PlayAgain):
        _check_unrated(state)
    match action:
        case requests.Start():
            if state.stage == "finished":
                raise RefusedError(409, GAME_OVER)
            if state.game and not state.game.round_over:
                raise RefusedError(409, Message("table.round_not_over"))
            return dealing.deal(state, room, environment)
        case requests.PlayAgain(type=how):
            if state.stage != "finished":
                raise RefusedError(409, Message("table.game_not_over"))
            return (
                dealing.opening(state, room, Entry())
                if how == "lobby"
                else dealing.deal(state, room, environment)
            )
        case requests.SetRules(rules=written):
            _check_lobby(state)
            rules = Rules.from_dict(written)
            rules.check_room(max(2, len(room.seats)))
            return Entry(rules=rules.to_dict())
        case requests.SetSettings(settings=chosen):
            _change_settings(room, chosen, environment.now())
        case requests.SetBot(bot=level, seat=None, name=None, idempotency_key=key):
            if not room.is_repeat(key):
                _check_lobby(state)
                seating.add_bot(room, state.rules, level)
        case requests.SetBot(bot=level, seat=number, name=name):
            seating.bot_seat(room, seating.find_seat(room, number, name)).bot = level_named(level)
        case requests.Remove(seat=number, name=name):
            seating.vacate(state, room, seating.find_seat(room, number, name), "removed")
        case requests.Admit(member=member, allow=allow):
            seating.answer_request(state, room, member, allow=allow)
            has_new_seat = state.game and len(room.seats) > len(state.room.seats)
            return dealing.restart(state, room, environment) if has_new_seat else None
    return None


def _set_ready(state: TableState, member: Member, *, ready: bool) -> None:
    if state.game is None or not state.game.round_over:
        raise RefusedError(409, Message("table.ready_too_soon"))
    if _seated(member).ready and not ready:
        if member.unreadied >= MAX_UNREADY:
            raise RefusedError(429, Message("limit.ready"))
        member.unreadied += 1
    member.ready = ready


def _check_may_go_on(state: TableState, member: Member, version: int, now: float) -> None:
    if version != state.version:
        raise RefusedError(409, Message("table.gone_on"))
    wait = current_wait(state)
    if wait is None or wait.go_on_at is None or now < wait.go_on_at:
        raise RefusedError(409, Message("table.go_on_too_soon"))
    if member.id in [awaited.id for awaited in awaited_members(state, wait)]:
        raise RefusedError(409, Message("table.waiting_for_you"))


def _change_settings(room: Room, chosen: requests.TableSettings, now: float) -> None:
    old = room.settings
    new = room.settings = old.model_copy(update=chosen.model_dump(exclude_unset=True))
    if (new.turn_seconds, new.stand_ins) != (old.turn_seconds, old.stand_ins):
        room.resumed_at = now  # A new deadline must not lie in the past.


def _sits_as(room: Room, player: Player, name: str) -> bool:
    member = room.find(player.key)
    if member is None:
        return False
    names = [room.seats[seat].name for seat in room.seats_of(member.id)]
    return player_name(name) in (names or member.wants or ())


def _changed(state: TableState, room: Room) -> Entry | None:
    return Entry(room=room) if room != state.room else None


def _check_lobby(state: TableState) -> None:
    if state.game:
        raise RefusedError(409, Message("table.started"))
    _check_unrated(state)


def _check_unrated(state: TableState) -> None:
    if state.room.rated_as and state.stage != "finished":
        raise RefusedError(403, Message("table.rated"))
    if state.room.tournament and state.stage != "finished":
        raise RefusedError(403, Message("tournament.fixed"))


def _seated(member: Member) -> Member:
    if member.wants:
        raise RefusedError(403, Message("table.no_seat_yet"))
    return member


def _own_seat(state: TableState, member: Member, number: int | None) -> int:
    seats = state.room.seats_of(_seated(member).id)
    if number is None:
        shown = state.seat_shown_to(member.id)
        return seats[0] if shown is None else shown
    if number not in seats:
        raise RefusedError(403, Message("table.not_your_seat"))
    return number
