"""What the policies work out about their own cards and a rival's."""

from typing import Final

from eights.kernel.bits import count, widened
from eights.kernel.cards import copy_cards, ranks_of, remove_card
from eights.kernel.compiling import compiled, inlined
from eights.kernel.layout import CLUBS, NOBODY, Position, RuleTables
from eights.kernel.rules.matching import demand_after, matching_cards, way_after, wild_cards

_NEAR_END: Final = 3  # Cards in a hand.


@inlined
def leave_cards(rules: RuleTables, position: Position) -> tuple[int, int]:
    """Fill `position.left` for the move. Returns how many cards it leaves, and the points shed."""
    move, hand, points = position.move, position.hands[position.seat], 0
    copy_cards(hand.cards, position.left)
    for place in range(move.length):
        card = widened(move.cards[place])
        remove_card(position.left, card)
        points += rules.by_card.points[card]
    return hand.length - move.length, points


@inlined
def match_after(rules: RuleTables, position: Position) -> tuple[int, int]:
    """The suit to follow after the play, and the cards that would match."""
    top, way = position.move.last, way_after(rules, position)
    fits = matching_cards(rules, top, way, demand_after(rules, position))
    return rules.suit_after[top, way], fits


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
    return count(ranks_of(cards) if rules.settings.stacking else cards)


@compiled
def look_around(rules: RuleTables, position: Position) -> None:
    """Note the mover's wild cards, the cards that it has not seen, and the rival with fewest."""
    seat = position.seat
    position.unseen, position.wild = _unseen_cards(rules, position), wild_cards(rules, position)
    closest, rival = NOBODY, position.neighbour[0, seat]
    while rival != seat:
        is_closer = (
            closest == NOBODY or position.hands[rival].length < position.hands[closest].length
        )
        if is_closer and rival != rules.partner[seat]:
            closest = rival
        rival = position.neighbour[0, rival]
    position.closest = closest


@inlined
def _unseen_cards(rules: RuleTables, position: Position) -> int:
    """The cards of which the deck has more than the mover's hand and the pile together."""
    own, pile, deck = position.hands[position.seat].cards, position.pile, rules.deck
    top = 1 << position.top
    one = pile.once | top
    two = pile.twice | pile.once & top
    three = pile.three_times | pile.twice & top
    four = pile.four_times | pile.three_times & top
    four |= own.four_times | own.three_times & one | own.twice & two | own.once & three
    three |= own.three_times | own.twice & one | own.once & two
    two |= own.twice | own.once & one
    one |= own.once
    return (
        deck.once & ~one | deck.twice & ~two | deck.three_times & ~three | deck.four_times & ~four
    )


@inlined
def chance_of_none(expected: float) -> float:
    """Close to the chance that a hand holds none of some cards, given how many it should hold."""
    return 1 / (1 + expected * (1 + expected))


@inlined
def rival_fit(
    rules: RuleTables, position: Position, rival: int, suit: int, fits: int
) -> tuple[float, float, float]:
    """The shares of unseen cards that fit by suit and otherwise, and the chance of holding none."""
    unseen, hand, level = position.unseen, position.hands[rival], position.level_cards[rival]
    known = hand.known_to[position.seat]
    unknown = hand.length - count(known)
    wild = rules.cards_with.anywhere | level
    share, ruled_out = 1 / (count(unseen) + 1), min(hand.ruled_out[suit], unknown)
    in_suit = count(unseen & fits & ~wild & rules.suit_cards[suit]) * share
    others = count(unseen & (fits | level)) * share - in_suit
    expected = in_suit * (unknown - ruled_out) + others * (unknown - ruled_out * 0.5)
    return in_suit, others, 0.0 if known & (fits | level) else chance_of_none(expected)


@compiled
def chance_of_holding(position: Position, rival: int, cards: int, odds: float) -> float:
    """The chance that a rival holds one of these cards, each at these odds against the others."""
    hand = position.hands[rival]
    known = hand.known_to[position.seat]
    share = count(position.unseen & cards) / (count(position.unseen) + 1)
    return 1.0 if known & cards else 1 - chance_of_none(share * (hand.length - count(known)) * odds)


@compiled
def sparing_wilds(position: Position, options: int) -> int:
    """While another card will do, a wild one is not even weighed until some hand is small."""
    own, fewest = position.hands[position.seat].length, position.hands[position.closest].length
    tame, is_early = options & ~position.wild, own > _NEAR_END and fewest >= _NEAR_END
    return tame if is_early and tame and not position.debt else options
