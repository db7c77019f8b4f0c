"""What the policies work out about their own cards, and the plays that they weigh."""

from typing import Final

from eights.kernel.bits import count, lowest
from eights.kernel.compiling import compiled, inlined
from eights.kernel.layout import (
    CARD_BITS,
    CARD_WIDTH,
    CARDS_SHIFT,
    CLUBS,
    MOST_PLAYS,
    RANK_ZERO,
    Position,
    RuleTables,
)
from eights.kernel.rules.matching import naming_cards, wild_cards

_NEAR_END: Final = 3  # Cards in a hand.


@inlined
def number_held(hand: int, twice: int, cards: int) -> int:
    return count(hand & cards) + count(twice & cards)


@inlined
def without(hand: int, twice: int, card: int) -> tuple[int, int]:
    return hand ^ (1 << card & ~twice), twice & ~(1 << card)


@inlined
def hand_after(rules: RuleTables, position: Position, cards: int) -> tuple[int, int, int, int, int]:
    """The mover's two sets and hand size after a play, then the set played and its points."""
    seat = position.seat
    hand, twice, left = position.hand[seat], position.twice[seat], position.size[seat]
    played = points = 0
    while cards:
        card = cards & CARD_BITS
        hand, twice = without(hand, twice, card)
        left -= 1
        played |= 1 << card
        points += rules.points[card]
        cards >>= CARD_WIDTH
    return hand, twice, left, played, points


@inlined
def ranks_of(cards: int) -> int:
    """A bit for each rank among these cards."""
    cards |= cards >> 32
    return (cards | cards >> 16) & 0xFFFF


@inlined
def suits_of(cards: int) -> tuple[int, int, int]:
    """How many suits these cards have, the longest one's length, and all cards of those suits."""
    suits = longest = covered = 0
    for suit in range(4):
        length = count(cards >> 16 * suit & CLUBS)
        suits += length > 0
        longest = max(longest, length)
        covered |= (CLUBS if length else 0) << 16 * suit
    return suits, longest, covered


@inlined
def plays_needed(rules: RuleTables, cards: int) -> int:
    """About how many plays these cards need."""
    return count(ranks_of(cards) if rules.stacking else cards)


@compiled
def look_around(rules: RuleTables, position: Position) -> None:
    """Note the mover's wild cards, the cards that it has not seen, and the rival with fewest."""
    seat, top = position.seat, 1 << position.top
    hand = position.hand[seat]
    seen = hand | position.pile | top
    if rules.decks == 2:
        seen = position.twice[seat] | position.pile_twice | hand & position.pile
        seen |= top & (hand | position.pile)
    position.unseen, position.wild = rules.deck & ~seen, wild_cards(rules, position)
    closest = rival = position.neighbour[0, seat]
    while rival != seat:
        if position.size[rival] < position.size[closest]:
            closest = rival
        rival = position.neighbour[0, rival]
    position.closest = closest


@inlined
def chance_of_none(expected: float) -> float:
    """Close to the chance that a hand holds none of some cards, given how many it should hold."""
    return 1 / (1 + expected * (1 + expected))


@inlined
def rival_fit(
    rules: RuleTables, position: Position, rival: int, suit: int, fits: int
) -> tuple[float, float, float]:
    """The shares of unseen cards that fit by suit and otherwise, and the chance of holding none."""
    unseen, size = position.unseen, position.size[rival]
    wild = rules.anywhere | position.level_cards[rival]
    share, ruled_out = 1 / (count(unseen) + 1), min(position.ruled_out[rival, suit], size)
    in_suit = count(unseen & fits & ~wild & rules.suit_cards[suit]) * share
    others = count(unseen & (fits | position.level_cards[rival])) * share - in_suit
    expected = in_suit * (size - ruled_out) + others * (size - ruled_out * 0.5)
    return in_suit, others, chance_of_none(expected)


@compiled
def answer_risk(position: Position, rival: int, answers: int) -> float:
    """The chance that a rival holds one of these cards."""
    share = count(position.unseen & answers) / (count(position.unseen) + 1)
    return 1 - chance_of_none(share * position.size[rival])


@compiled
def sparing_wilds(position: Position, options: int) -> int:
    """While another card will do, a wild one is not even weighed until some hand is small."""
    size, tame = position.size, options & ~position.wild
    is_early = size[position.seat] > _NEAR_END and size[position.closest] >= _NEAR_END
    return int(tame if is_early and tame and not position.debt else options)


@inlined
def stackable_cards(rules: RuleTables, position: Position) -> int:
    return int(position.hand[position.seat] & rules.stack if rules.stacking else 0)


@inlined
def last_cards(options: int, stackable: int) -> int:
    """The cards that a play could end with."""
    return options | stackable & ranks_of(options & stackable) * RANK_ZERO


@compiled
def list_plays(rules: RuleTables, position: Position, options: int, lasts: int) -> int:
    """Fill `position.plays` with each last card, alone and on its whole stack. Returns how many."""
    stackable, naming, plays = stackable_cards(rules, position), naming_cards(rules, position), 0
    while lasts and plays + 8 <= MOST_PLAYS:
        last = lowest(lasts)
        lasts &= lasts - 1
        alone = last if options >> last & 1 else 0
        for cards in (alone, _stack(rules, position, options, stackable, last)):
            for suit in range(0 if not cards else 4 if naming >> last & 1 else 1):
                position.plays[plays] = cards << CARDS_SHIFT | suit
                plays += 1
    return plays


@compiled
def _stack(rules: RuleTables, position: Position, options: int, stackable: int, last: int) -> int:
    """Every card that can go under `last`, and then `last`; or no cards if none can."""
    hand, twice = without(position.hand[position.seat], position.twice[position.seat], last)
    mates = stackable & RANK_ZERO << (last & 15)
    if not (stackable >> last & 1 and hand & mates & options):
        return 0
    cards = 0
    while hand & mates:
        card = lowest(hand & mates if cards else hand & mates & options)
        cards = cards << CARD_WIDTH | card
        hand, twice = without(hand, twice, card)
    return 0 if not hand and rules.blocked >> last & 1 else cards << CARD_WIDTH | last
