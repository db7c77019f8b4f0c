"""Who is in the round, and who sits next to whom."""

from eights.kernel.bits import count, lowest
from eights.kernel.compiling import compiled, inlined
from eights.kernel.layout import SEATS, Position, RuleTables


@compiled
def seat_players(rules: RuleTables, position: Position, in_round: int) -> None:
    """Find every seat's neighbours among these, since play goes on from one that has left too."""
    position.in_round, position.playing = in_round, count(in_round)
    previous = 0
    for seat in range(rules.players):
        previous = seat if in_round >> seat & 1 else previous
    for seat in range(rules.players):
        later = in_round >> seat + 1 << seat + 1
        position.neighbour[0, seat] = lowest(later if later else in_round)
        position.neighbour[1, seat] = previous
        previous = seat if in_round >> seat & 1 else previous


@inlined
def seat_after(position: Position, seat: int) -> int:
    return position.neighbour[position.backwards, seat]


@inlined
def seat_before(position: Position, seat: int) -> int:
    return position.neighbour[1 - position.backwards, seat]


@compiled
def exchange_hands(position: Position, seat: int, other: int) -> None:
    hands = position.hands
    hands[SEATS] = hands[seat]
    hands[seat] = hands[other]
    hands[other] = hands[SEATS]


@compiled
def holder_of(position: Position, dealt_to: int) -> int:
    """The seat that now has the hand that was dealt to this one."""
    seat = 0
    while position.hands[seat].dealt_to != dealt_to:
        seat += 1
    return seat
