"""`random` and `greedy`, as in bots/baselines.py. Both need a playable card."""

from eights.kernel.bits import below, count, lowest
from eights.kernel.compiling import inlined
from eights.kernel.layout import (
    CARD_BITS,
    CARD_WIDTH,
    CARDS_SHIFT,
    CLUBS,
    RANK_ZERO,
    Position,
    RuleTables,
)
from eights.kernel.policies.hands import number_held, without
from eights.kernel.rules.matching import naming_cards, wild_cards


@inlined
def random_play(position: Position, options: int) -> int:
    # One number picks both the card and the suit, which counts only if the card names one.
    choice = below(position, 4 * count(options))
    for _ in range(choice >> 2):
        options &= options - 1
    return lowest(options) << CARDS_SHIFT | choice & 3


@inlined
def greedy_play(rules: RuleTables, position: Position, options: int) -> int:
    hand, twice = position.hand[position.seat], position.twice[position.seat]
    tame = options & ~wild_cards(rules, position)
    options = tame if tame else options
    first, best = 0, -1
    while options:
        card = lowest(options)
        suit = CLUBS << (card & ~15)
        length = number_held(hand, twice, suit) * (suit >> card & 1)  # A joker has no suit.
        merit = length << 16 | rules.points[card]
        if merit > best:
            first, best = card, merit
        options &= options - 1

    cards = first
    hand, twice = without(hand, twice, first)
    if rules.stacking and rules.stack >> first & 1:
        mates = rules.stack & RANK_ZERO << (first & 15)
        while hand & mates:
            card = lowest(hand & mates)
            if not hand & hand - 1 and not twice and rules.blocked >> card & 1:
                break
            cards = cards << CARD_WIDTH | card
            hand, twice = without(hand, twice, card)
    named, longest = 0, 0
    for suit in range(4 if naming_cards(rules, position) >> (cards & CARD_BITS) & 1 else 0):
        length = number_held(hand, twice, CLUBS << 16 * suit)
        if length > longest:
            named, longest = suit, length
    return cards << CARDS_SHIFT | named
