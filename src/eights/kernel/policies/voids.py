"""The suits that a hand seems to lack, as every player can tell from the moves that it makes."""

from eights.kernel.bits import widened
from eights.kernel.cards import has
from eights.kernel.compiling import inlined
from eights.kernel.layout import ANY_SUIT, PLAY, PLAYED_UNNAMED, Position, RuleTables
from eights.kernel.rules.matching import way_after, wild_cards


@inlined
def note_voids(rules: RuleTables, position: Position) -> None:
    """Note what the move about to be made suggests of the hand that makes it."""
    move, hand = position.move, position.hands[position.seat]
    is_play = move.kind == PLAY
    # An answer, or most likely the card just drawn, shows nothing.
    if position.debt | position.halted | position.demand or (is_play and position.drawn):
        return
    if move.kind > PLAY or move.seat != position.seat:
        return
    wild = wild_cards(rules, position)
    if position.suit != ANY_SUIT and (not is_play or has(wild, move.last)):
        hand.ruled_out[position.suit] = hand.length
    if not is_play:
        hand.not_wild = hand.length
        hand.chosen_suits &= ~(1 << position.suit)
        return
    way = way_after(rules, position)
    chosen = rules.suit_after[move.last, way]
    if chosen != ANY_SUIT and (chosen != position.suit or way != PLAYED_UNNAMED):
        hand.chosen_suits = 1 << chosen
    for place in range(move.length):
        card = widened(move.cards[place])
        suit = -1 if has(wild, card) else card >> 4
        hand.not_wild -= (hand.not_wild > 0) & (suit >= 0)
        for other in range(ANY_SUIT):
            is_one_of_them = (hand.ruled_out[other] > 0) & (other != suit)
            hand.ruled_out[other] -= is_one_of_them
