"""What every player can tell of a hand from the moves that it makes."""

from eights.kernel.compiling import inlined
from eights.kernel.layout import (
    ANY_SUIT,
    CARD_BITS,
    CARD_WIDTH,
    CARDS_SHIFT,
    PASS,
    PLAYED_UNNAMED,
    Position,
    RuleTables,
)
from eights.kernel.rules.matching import top_after, wild_cards


@inlined
def remember(rules: RuleTables, position: Position, move: int) -> None:
    """Note what the move about to be made suggests of the hand that makes it."""
    if position.debt | position.halted or (move > PASS and position.drawn):
        return  # An answer, or most likely the card just drawn, shows nothing.
    seat, cards, wild = position.seat, move >> CARDS_SHIFT, wild_cards(rules, position)
    if position.suit != ANY_SUIT and (move <= PASS or wild >> (cards & CARD_BITS) & 1):
        position.ruled_out[seat, position.suit] = position.size[seat]
    if move <= PASS:
        position.not_wild[seat] = position.size[seat]
        position.chosen_suits[seat] &= ~(1 << position.suit)
    else:
        top, way = top_after(rules, position, move)
        chosen = rules.suit_after[top, way]
        if chosen != ANY_SUIT and (chosen != position.suit or way != PLAYED_UNNAMED):
            position.chosen_suits[seat] = 1 << chosen
    while cards:
        suit = -1 if wild >> (cards & CARD_BITS) & 1 else cards >> 4 & 3
        position.not_wild[seat] -= (position.not_wild[seat] > 0) & (suit >= 0)
        for other in range(4):
            is_one_of_them = (position.ruled_out[seat, other] > 0) & (other != suit)
            position.ruled_out[seat, other] -= is_one_of_them
        cards >>= CARD_WIDTH
