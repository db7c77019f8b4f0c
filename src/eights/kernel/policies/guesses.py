"""A quick guess at a rival's cards, from the clues that everyone has."""

import math

from eights.kernel.bits import count
from eights.kernel.compiling import compiled
from eights.kernel.layout import ANY_SUIT, CLUBS, Position, RuleTables


@compiled
def guess_hand(rules: RuleTables, position: Position, rival: int) -> None:
    """Share the rival's hand out among the unseen cards of each suit, and the wild ones."""
    position.guessed, size = rival, position.size[rival]
    position.sure_cards = position.kept & ~position.hand[position.seat] * (position.playing == 2)
    unsure, total = position.unseen & ~position.sure_cards, 1e-9
    wild = rules.anywhere | position.level_cards[rival]
    for group in range(ANY_SUIT + 1):
        is_suit = group < ANY_SUIT
        cards = unsure & (CLUBS << 16 * group & ~wild if is_suit else wild)
        lacking = position.ruled_out[rival, group] if is_suit else position.not_wild[rival]
        weight = size - 0.95 * min(lacking, size)
        position.guessed_cards[group], position.guessed_rates[group] = cards, weight
        total += weight * count(cards)
    scale = max(size - count(position.sure_cards), 0) / total
    for group in range(ANY_SUIT + 1):
        chance = min(position.guessed_rates[group] * scale, 1.0)
        position.guessed_rates[group] = chance / math.sqrt(1.01 - chance)


@compiled
def likely_held(position: Position, cards: int) -> float:
    """About how many of these cards that rival holds, with a near certainty counted as many."""
    expected = 10.0 * count(position.sure_cards & cards)
    for group in range(ANY_SUIT + 1):
        expected += position.guessed_rates[group] * count(position.guessed_cards[group] & cards)
    return expected
