"""A member's move: whose it is, and whether it came in time."""

from eights.catalogue import Message
from eights.engine.errors import IllegalMoveError
from eights.engine.game import GAME_OVER, Game, refusal_of
from eights.engine.moves import Move
from eights.engine.out_of_turn import is_out_of_turn
from eights.protocol import requests
from eights.server.errors import RefusedError
from eights.server.tables.entries import Entry
from eights.server.tables.room import Member
from eights.server.tables.state import TableState


def checked_move(state: TableState, member: Member, action: requests.NewMove) -> Entry:
    """Moves race, and the first stored wins. But a catch or a late call makes no other stale."""
    if not state.turn_version <= action.version <= state.version:
        raise _stale(state)
    move = Move.parse(action.move)
    game, mover = _game_in_play(state)
    move = move.by(_seat_for(state, member, move, mover))
    if not is_out_of_turn(move, mover):
        move = move.by(None)
    if refusal := refusal_of(game, move):
        if refusal.code == "refusal.not_your_turn":
            raise RefusedError(403, refusal)
        raise IllegalMoveError(refusal) if action.version == state.version else _stale(state)
    return Entry(move=str(move))


def check_is_to_move(state: TableState, member: Member) -> None:
    game, mover = _game_in_play(state)
    if state.room.seats[mover].member != member.id:
        raise _not_your_turn(game, mover)


def _game_in_play(state: TableState) -> tuple[Game, int]:
    game = state.game
    if game is None:
        raise RefusedError(409, Message("table.not_started"))
    if (mover := game.turn) is None:
        raise IllegalMoveError(GAME_OVER if game.game_over else Message("refusal.round_over"))
    return game, mover


def _seat_for(state: TableState, member: Member, move: Move, mover: int) -> int | None:
    """The token gives the seat. A device with several writes it, unless it is the mover's."""
    if move.seat is None and state.room.seats[mover].member == member.id:
        return None
    seats = state.room.seats_of(member.id)
    if move.seat in seats:
        return move.seat
    if move.seat is not None:
        raise RefusedError(403, Message("table.not_your_seat"))
    if len(seats) == 1:
        return seats[0]
    assert state.game
    raise _not_your_turn(state.game, mover)


def _not_your_turn(game: Game, mover: int) -> RefusedError:
    return RefusedError(403, Message("refusal.not_your_turn", name=game.players[mover]))


def _stale(state: TableState) -> RefusedError:
    is_race = state.rules.has_moves_out_of_turn
    return RefusedError(409, Message("table.too_late" if is_race else "table.stale_move"))
