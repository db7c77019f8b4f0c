"""Lines of play that go out at once, whatever the hidden cards are. The engine proves them."""

from copy import copy
from random import Random
from typing import Final

from eights.bots import make_bot
from eights.engine.game import Game, rounds_of
from eights.engine.moves import Move
from eights.engine.round import Round

MOST_CARDS: Final = 7  # Every run of a hand this small is among its legal moves.


def puzzle_line(game: Game) -> list[Move] | None:
    """A line by which the player to move goes out, if `greedy` would start no such line."""
    current = rounds_of(game)[-1]
    if not 2 <= len(current.hands[current.seat]) <= MOST_CARDS:
        return None
    line = _line(current, current.seat)
    if line is None:
        return None
    obvious = make_bot("greedy")(game.view(current.seat), Random(0))
    return line if _line_from(current, current.seat, obvious) is None else None


def is_sure(after: Round, seat: int, told: int) -> bool:
    """Whether a seat's move, whose events start at `told`, has left nothing to hidden cards.

    It has if the seat is out, or is to move again with its own cards and nobody can get in first.
    """
    news = after.events[told:]
    if any(event.seat == seat and event.kind in ("drew", "gave_hand") for event in news):
        return False
    if seat in after.out:
        return True
    if after.turn is None or after.seat != seat or after.owed.cards or after.owed.halted:
        return False
    return after.exposed is None and not _may_be_cut_in_on(after, seat)


def _may_be_cut_in_on(after: Round, seat: int) -> bool:
    top = after.match.top
    seen = after.pile.count(top) + after.hands[seat].count(top)
    return after.is_open_to_cut_ins and seen < after.rules.copies(len(after.hands))[top]


def _line(current: Round, seat: int) -> list[Move] | None:
    assert current.turn
    plays = (move for move in current.turn.legal_moves() if move.cards)
    lines = (_line_from(current, seat, play) for play in plays)
    return next(filter(None, lines), None)


def _line_from(current: Round, seat: int, first: Move) -> list[Move] | None:
    after = copy(current)
    for name, value in vars(current).items():
        if isinstance(value, list):
            setattr(after, name, value.copy())
    after.move(first, list)
    if not is_sure(after, seat, len(current.events)):
        return None
    if seat in after.out:
        return [first]
    rest = _line(after, seat)
    return rest and [first, *rest]
