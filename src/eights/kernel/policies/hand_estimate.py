"""A quick estimate of a rival's cards, from its voids and what the mover has seen of it."""

import math

from eights.kernel.bits import count
from eights.kernel.compiling import compiled
from eights.kernel.layout import ANY_SUIT, CLUBS, Position, RuleTables


@compiled
def estimate_hand(rules: RuleTables, position: Position, rival: int) -> None:
    """Share the rival's hand out among the unseen cards of each suit, and the wild ones."""
    hand, own = position.hands[rival], position.hands[position.seat].cards.once
    kept_by_rival = position.kept & ~own if position.playing == 2 else 0
    position.estimated, position.sure_cards = rival, kept_by_rival | hand.known_to[position.seat]
    unsure, size, total = position.unseen & ~position.sure_cards, hand.length, 1e-9
    wild = rules.cards_with.anywhere | position.level_cards[rival]
    for group in range(ANY_SUIT + 1):
        is_suit = group < ANY_SUIT
        cards = unsure & (CLUBS << 16 * group & ~wild if is_suit else wild)
        lacking = hand.ruled_out[group] if is_suit else hand.not_wild
        weight = size - 0.95 * min(lacking, size)
        position.estimated_cards[group], position.estimated_rates[group] = cards, weight
        total += weight * count(cards)
    scale = max(size - count(position.sure_cards), 0) / total
    for group in range(ANY_SUIT + 1):
        chance = min(position.estimated_rates[group] * scale, 1.0)
        position.estimated_rates[group] = chance / math.sqrt(1.01 - chance)


@compiled
def likely_held(position: Position, cards: int) -> float:
    """About how many of these cards that rival holds, with a near certainty counted as many."""
    expected = 10.0 * count(position.sure_cards & cards)
    for group in range(ANY_SUIT + 1):
        expected += position.estimated_rates[group] * count(position.estimated_cards[group] & cards)
    return expected
