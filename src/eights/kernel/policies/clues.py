"""What every player can tell of a hand from the moves that it makes."""

from eights.kernel.compiling import inlined
from eights.kernel.layout import (
    CARD_BITS,
    CARD_WIDTH,
    CARDS_SHIFT,
    PASS,
    SUIT_BITS,
    Position,
    Table,
)


@inlined
def remember(table: Table, at: Position, move: int) -> None:
    """Note what the move about to be made suggests of the hand that makes it."""
    seat = at.seat
    if at.debt or (move > PASS and at.drawn):  # Most likely the new card, which shows nothing.
        return
    cards = move >> CARDS_SHIFT
    if move <= PASS or table.wild >> (cards & CARD_BITS) & 1:
        at.ruled_out[seat, at.suit] = at.size[seat]
    if move <= PASS:
        at.chosen_suits[seat] &= ~(1 << at.suit)
    else:
        last = cards & CARD_BITS
        chosen = move & SUIT_BITS if table.wild >> last & 1 else last >> 4
        if chosen != at.suit or table.wild >> last & 1:
            at.chosen_suits[seat] = 1 << chosen
    while cards:
        suit = -1 if table.wild >> (cards & CARD_BITS) & 1 else cards >> 4 & 3
        for other in range(4):
            at.ruled_out[seat, other] -= (at.ruled_out[seat, other] > 0) & (other != suit)
        cards >>= CARD_WIDTH
