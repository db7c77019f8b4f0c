"""`random` and `greedy`, as in bots/yardsticks.py. Both need a playable card."""

from eights.kernel.bits import below, count, lowest
from eights.kernel.compiling import inlined
from eights.kernel.layout import (
    CARD_BITS,
    CARD_WIDTH,
    CARDS_SHIFT,
    RANK_ZERO,
    Position,
    Table,
)
from eights.kernel.policies.hands import suit_length, without


@inlined
def random_play(at: Position, options: int) -> int:
    # One number picks both the card and the suit, which counts only if the card is wild.
    choice = below(at, 4 * count(options))
    for _ in range(choice >> 2):
        options &= options - 1
    return lowest(options) << CARDS_SHIFT | choice & 3


@inlined
def greedy_play(table: Table, at: Position, options: int) -> int:
    hand, twice = at.hand[at.seat], at.twice[at.seat]
    if options & ~table.wild:
        options &= ~table.wild
    first, best = 0, -1
    while options:
        card = lowest(options)
        merit = suit_length(hand, twice, card >> 4) << 16 | table.points[card]
        if merit > best:
            first, best = card, merit
        options &= options - 1

    cards = first
    hand, twice = without(hand, twice, first)
    if table.stacking and table.stack >> first & 1:
        mates = table.stack & RANK_ZERO << (first & 15)
        while hand & mates:
            card = lowest(hand & mates)
            if not hand & hand - 1 and not twice and table.blocked >> card & 1:
                break
            cards = cards << CARD_WIDTH | card
            hand, twice = without(hand, twice, card)
    named = 0
    if table.wild >> (cards & CARD_BITS) & 1:
        for suit in range(1, 4):
            if suit_length(hand, twice, suit) > suit_length(hand, twice, named):
                named = suit
    return cards << CARDS_SHIFT | named
