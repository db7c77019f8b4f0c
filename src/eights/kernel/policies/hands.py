"""What the compiled bots work out about their own cards, and the plays that they weigh."""

from typing import Final

from eights.kernel.bits import count, lowest
from eights.kernel.compiling import compiled
from eights.kernel.layout import (
    CARD_WIDTH,
    CARDS_SHIFT,
    CLUBS,
    MOST_PLAYS,
    RANK_ZERO,
    Position,
    Table,
)

_NEAR_END: Final = 3  # Cards in a hand.


@compiled
def suit_length(hand: int, twice: int, suit: int) -> int:
    return count(hand >> 16 * suit & CLUBS) + count(twice >> 16 * suit & CLUBS)


@compiled
def without(hand: int, twice: int, card: int) -> tuple[int, int]:
    return hand ^ (1 << card & ~twice), twice & ~(1 << card)


@compiled
def ranks_of(cards: int) -> int:
    """The clubs of the same ranks."""
    cards |= cards >> 32
    return (cards | cards >> 16) & CLUBS


@compiled
def plays_needed(table: Table, cards: int) -> int:
    """About how many plays these cards need."""
    return count(ranks_of(cards) if table.stacking else cards)


@compiled
def unseen_cards(table: Table, at: Position) -> int:
    """The cards of which a copy may be in a rival's hand."""
    hand, top = at.hand[at.seat], 1 << at.top
    if table.decks == 1:
        return int(table.deck & ~(hand | at.pile | top))
    both = at.twice[at.seat] | at.pile_twice | hand & at.pile | top & (hand | at.pile)
    return int(table.deck & ~both)


@compiled
def closest_rival(at: Position) -> int:
    """The one with the fewest cards."""
    closest = rival = at.neighbour[0, at.seat]
    while rival != at.seat:
        if at.size[rival] < at.size[closest]:
            closest = rival
        rival = at.neighbour[0, rival]
    return int(closest)


@compiled
def thrifty(table: Table, at: Position, options: int) -> int:
    """While another card will do, a wild one is not even weighed until some hand is small."""
    is_early = at.size[at.seat] > _NEAR_END and at.size[closest_rival(at)] >= _NEAR_END
    return int(options & ~table.wild if is_early and options & ~table.wild else options)


@compiled
def stackable_cards(table: Table, at: Position) -> int:
    return int(at.hand[at.seat] & table.stack if table.stacking else 0)


@compiled
def last_cards(options: int, stackable: int) -> int:
    """The cards that a play could end with."""
    return options | stackable & ranks_of(options & stackable) * RANK_ZERO


@compiled
def list_plays(table: Table, at: Position, options: int, lasts: int) -> int:
    """Fill `at.plays` with each last card, alone and on its whole stack. Returns how many."""
    stackable, plays = stackable_cards(table, at), 0
    while lasts and plays + 8 <= MOST_PLAYS:
        last = lowest(lasts)
        lasts &= lasts - 1
        alone = last if options >> last & 1 else 0
        for cards in (alone, _stack(table, at, options, stackable, last)):
            for suit in range(0 if not cards else 4 if table.wild >> last & 1 else 1):
                at.plays[plays] = cards << CARDS_SHIFT | suit
                plays += 1
    return plays


@compiled
def _stack(table: Table, at: Position, options: int, stackable: int, last: int) -> int:
    """Every card that can go under `last`, and then `last`; or no cards if none can."""
    hand, twice = without(at.hand[at.seat], at.twice[at.seat], last)
    mates = stackable & RANK_ZERO << (last & 15)
    if not (stackable >> last & 1 and hand & mates & options):
        return 0
    cards = 0
    while hand & mates:
        card = lowest(hand & mates if cards else hand & mates & options)
        cards = cards << CARD_WIDTH | card
        hand, twice = without(hand, twice, card)
    return 0 if not hand and table.blocked >> last & 1 else cards << CARD_WIDTH | last
