"""A table as JSON, for routes and sockets. The game gets here only as a member's view."""

from functools import partial
from typing import Any, Final

import orjson

from eights.catalogue import Message
from eights.engine.game import rounds_of
from eights.engine.proof.verify import reshuffled_piles
from eights.engine.record import FORMAT, deal_to_dict, to_record
from eights.engine.view import OWN_KEYS, PUBLIC_KEYS
from eights.protocol.views import SeatInfo, Summary, TableInfo, Wait, You
from eights.server.errors import RefusedError
from eights.server.tables import forfeits, waits
from eights.server.tables.room import Member, Room, Seat
from eights.server.tables.state import TableState
from eights.text.games import title

# Cards are keys too, and are a subclass of str.
to_json: Final = partial(orjson.dumps, option=orjson.OPT_NON_STR_KEYS)


def table_info(id: str, state: TableState, member: int | None) -> TableInfo:
    room, host = state.room, state.room.host
    return {
        "id": id,
        "code": room.code,
        "stage": state.stage,
        "game": room.game,
        "seats": [_seat_info(state, seat, host) for seat in room.seats],
        "settings": room.settings.model_dump(),
        "hints": room.has_hints,
        "rated": room.rated_as is not None,
        "tournament": room.tournament,
        "void": room.is_void,
        "next_commitment": room.next_commitment,
        "grace_seconds": state.grace,
        "requests": [
            {
                "member": asker.id,
                "seat": asker.wants[0],
                "name": asker.wants[1],
                "deadline": waits.request_deadline(state, asker),
            }
            for asker in room.members
            if asker.wants
        ],
        "you": own_info(room, member),
    }


def own_info(room: Room, member: int | None) -> You | None:
    if member is None:
        return None
    own = room.member(member)
    return {
        "member": member,
        "seats": room.seats_of(member),
        "host": member == room.host,
        "idle": own.is_idle,
        "salt": own.salt,
        "timeouts_left": forfeits.SPARE_TIMEOUTS - own.timeouts if room.has_forfeits else None,
    }


def wait_info(state: TableState) -> Wait | None:
    wait = waits.current_wait(state)
    if wait is None:
        return None
    kind, seats, deadline, go_on_at = wait
    return {"kind": kind, "seats": seats, "deadline": deadline, "go_on_at": go_on_at}


def seat_view(
    id: str, state: TableState, member: int | None, since: int | None = None
) -> dict[str, Any]:
    """A `SeatView`. In the lobby it has the same keys, empty."""
    seat, game = state.seat_shown_to(member), state.game
    if game is None:
        view = _empty_view(state, seat)
    elif since is None:
        view = game.view(seat).to_dict()
    else:
        view = state.view_since(seat, since).to_dict() | {"since": since}
    table = table_info(id, state, member)
    view |= {"version": state.version, "table": table, "wait": wait_info(state)}
    return view | {"next_commitment": table["next_commitment"]}


def summary(id: str, state: TableState, member: int) -> Summary:
    game, room = state.game, state.room
    seats, is_finished = room.seats_of(member), state.stage == "finished"
    return {
        "table": id,
        "stage": state.stage,
        "name": title(state.rules),
        "players": game.players if game else room.names(),
        "round": len(rounds_of(game)) if game else 0,
        "rated": room.rated_as is not None,
        "your_turn": game is not None and game.turn in seats,
        "updated": state.moved_at if game or state.last is None else state.last.at,
        "game": room.game,
        "seats": [seat for seat in seats if not state.is_inherited(room.seats[seat])],
        "scores": game.scores if game else [0] * len(room.seats),
        "winners": game.winners if game else (),
        "scoring": state.rules.scoring,
        "wait": wait_info(state),
        "rematch": is_finished and any(other.ready for other in room.members),
    }


def record(state: TableState) -> dict[str, Any]:
    """The finished rounds, which are public."""
    if state.game:
        return to_record(state.game, finished_only=True)
    players = state.room.names()
    return {"format": FORMAT, "rules": state.rules.to_dict(), "players": players, "rounds": []}


def proof(state: TableState, number: int) -> dict[str, Any]:
    """A finished round's deal, with all that a page needs to deal it again."""
    rounds, rules = rounds_of(state.game) if state.game else (), state.rules
    if number > len(rounds) or (played := rounds[number - 1]).turn is not None:
        raise RefusedError(404, Message("table.no_such_round", round=number))
    return {
        "proof": None,
        **deal_to_dict(played.deal),
        "reshuffles": played.reshuffles,
        "piles": list(reshuffled_piles(played)),
        "deck": rules.fresh_deck(len(played.hands)),
        "hand_size": rules.hand_size(len(played.active)),
        "returned": [card for card in rules.deck if rules.card(card).starter == "returned"],
        "all_draw": [card for card in rules.deck if rules.card(card).starter == "all-draw"],
    }


def _seat_info(state: TableState, seat: Seat, host: int | None) -> SeatInfo:
    room = state.room
    holder = None if seat.bot else room.member(seat.member)
    return {
        "name": seat.name,
        "bot": seat.bot,
        "presence": holder.presence if holder else None,
        "host": holder is not None and holder.id == host,
        "ready": holder is not None and holder.ready,
        "stand_in": state.stage == "playing" and room.is_attended and room.has_stand_in(seat),
        "idle": holder is not None and holder.is_idle,
        "inherited": state.is_inherited(seat),
        "program": holder is not None and holder.is_program,
        "forfeits_at": _forfeits_at(state, holder) if holder else None,
        "hurried": seat.hurried,
    }


def _forfeits_at(state: TableState, member: Member) -> float | None:
    is_away = not member.connections and state.room.is_attended
    return (
        waits.absent_at(state, member) if is_away and forfeits.applies_to(state, member) else None
    )


def _empty_view(state: TableState, seat: int | None) -> dict[str, Any]:
    players = state.room.names()
    return {
        **dict.fromkeys((*OWN_KEYS, *PUBLIC_KEYS)),
        **dict.fromkeys(("hand", "playable", "pile", "history", "events", "results"), ()),
        **dict.fromkeys(("active", "winners", "levels", "wild", "legal_moves", "waits", "out"), ()),
        **dict.fromkeys(("stock", "debt", "halts", "drawn", "round"), 0),
        **dict.fromkeys(("can_draw", "can_pass", "halted", "round_over", "game_over"), False),
        **dict.fromkeys(("can_cut_in", "can_challenge", "open_to_cut_ins", "or_rank"), False),
        **dict.fromkeys(("counts", "scores"), (0,) * len(players)),
        "called": [False] * len(players),
        "direction": 1,
        "rules": state.rules.to_dict(),
        "players": players,
        "seat": seat,
    }
