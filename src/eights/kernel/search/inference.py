"""Read the events of a round, as one seat saw them, for what they show of the hidden cards.

Each card in a rival's hand is a row of odds, one for each card that it could be. What the rival
does scales the rows it holds at that time, so a card drawn later is free of older evidence.
"""

from typing import Final, NamedTuple

from eights.kernel.compiling import compiled, entry_point
from eights.kernel.layout import (
    CARD_BITS,
    CARD_WIDTH,
    CARDS_SHIFT,
    CLUBS,
    CODES,
    PLAYED_UNNAMED,
    RANK_ZERO,
    Array,
    Position,
    RuleTables,
)
from eights.kernel.policies.history import (
    DREW,
    PASSED,
    PLAYED,
    RESHUFFLED,
    WAS_GIVEN,
    follow_event,
    is_refusal,
)
from eights.kernel.rules.matching import fitting_cards, top_after, wild_cards

# Not quite zero, so that sampling can walk from any deal to the possible ones.
IMPOSSIBLE: Final = 1e-30


class Belief(NamedTuple):
    """The last axis of each array is a card's code."""

    unseen: Array  # How many copies the seat cannot see.
    stockable: Array  # The most copies that the stock can hold.
    stock: Array  # The odds for a card in the stock,
    out_of_play: Array  # for one that a record left out of its deal,
    hands: Array  # and for [seat, place], with the oldest card of a hand first.


@entry_point
def read_events(rules: RuleTables, position: Position, events: Array, belief: Belief) -> None:
    """Bring the position's public facts and the belief past these events, one in each row."""
    for row in range(len(events)):
        kind, number = events[row, 0], events[row, 2]
        once, twice = events[row, 3], events[row, 4]
        position.seat = events[row, 1]
        if is_refusal(position, kind):
            _see_refusal(rules, position, belief, kind)
        if kind == PLAYED:
            _see_play(rules, position, belief, number)
        elif kind == RESHUFFLED:
            _see_reshuffle(rules, position, belief, once, twice)
        elif DREW <= kind <= WAS_GIVEN:
            _see_draw(position, belief, number, once, twice)
        follow_event(rules, position, kind, number, once)


@compiled
def _see_draw(position: Position, belief: Belief, cards: int, once: int, twice: int) -> None:
    size = position.size[position.seat]
    for card in range(CODES):
        for place in range(size, size + cards):
            belief.hands[position.seat, place, card] = belief.stock[card]
        copies = (once >> card & 1) + (twice >> card & 1)
        belief.unseen[card] -= copies
        belief.stockable[card] -= copies


@compiled
def _see_reshuffle(
    rules: RuleTables, position: Position, belief: Belief, once: int, twice: int
) -> None:
    """The stock is now a known set, and the cards unseen until now are all elsewhere."""
    for card in range(CODES):
        old, new = belief.unseen[card], (once >> card & 1) + (twice >> card & 1)
        belief.unseen[card], belief.stockable[card] = old + new, new
        belief.stock[card] = new / max(old + new, 1)
        elsewhere = old / max(old + new, 1)
        belief.out_of_play[card] *= elsewhere
        for seat in range(rules.players):
            for place in range(position.size[seat]):
                belief.hands[seat, place, card] *= elsewhere


@compiled
def _see_refusal(rules: RuleTables, position: Position, belief: Belief, kind: int) -> None:
    """A draw or a pass."""
    odds, seat, declined = rules.odds, position.seat, fitting_cards(rules, position)
    hand = belief.hands[seat, : position.size[seat]]
    # Keeping the same cards back all through a turn is one choice, and counts once.
    newest = hand[len(hand) - 1 if position.drawn else 0 :]
    if rules.only_drawn:
        hand = newest
    if position.debt | position.halted:
        _scale(hand, declined, odds.unanswered)
    elif not rules.draw_by_choice or (kind == PASSED and not position.drawn):
        _scale(hand, declined, 0.0)
    elif position.holds_back >> seat & 1:
        _scale(newest, declined, odds.declined_by_habit)
    elif kind == PASSED and position.drawn < rules.draw_limit:
        position.holds_back |= 1 << seat
        _scale(hand, declined, odds.passed_early)
    else:
        special = wild_cards(rules, position) | rules.again
        _scale(newest, declined & ~special, odds.declined)
        _scale(newest, declined & special, odds.declined_special)


@compiled
def _see_play(rules: RuleTables, position: Position, belief: Belief, move: int) -> None:
    if position.seat == position.searcher:
        return
    hand = belief.hands[position.seat, : position.size[position.seat]]
    cards = first = move >> CARDS_SHIFT
    while first > CARD_BITS:
        first >>= CARD_WIDTH
    # Where only the card just drawn may be played, it is known which row the first card was.
    is_newest = rules.only_drawn != 0 and position.drawn > 0
    if is_newest:
        hand = hand[: len(hand) - 1]
        belief.unseen[first] -= 1
    while cards > (CARD_BITS if is_newest else 0):
        _remove(hand, belief.unseen, cards & CARD_BITS)
        hand = hand[: len(hand) - 1]
        cards >>= CARD_WIDTH

    odds, wild, way = rules.odds, wild_cards(rules, position), top_after(rules, position, move)[1]
    if way != PLAYED_UNNAMED:
        _scale(hand, rules.suit_cards[way] & ~wild, odds.named)
    if rules.stacking and rules.stack >> first & 1:
        _scale(hand, RANK_ZERO << (first & 15) & rules.stack, odds.not_stacked)
    if len(hand) == 1:
        _scale(hand, wild, odds.wild_left_last)
    if not position.drawn | position.debt | position.halted:
        _see_choice(rules, position, hand, first)


@compiled
def _see_choice(rules: RuleTables, position: Position, hand: Array, played: int) -> None:
    """A turn began with this card, when others would have done."""
    odds, wild, own_suit = rules.odds, wild_cards(rules, position), CLUBS << (played & ~15)
    others, suit_before = fitting_cards(rules, position) & ~wild, rules.suit_cards[position.suit]
    if wild >> played & 1:
        _scale(hand, others, odds.spent_wild)
        return
    dearer = 0
    for card in range(CODES):
        dearer |= (rules.points[card] > rules.points[played]) << card
    _scale(hand, others & own_suit & dearer, odds.dearer)
    _scale(hand, others & ~rules.plain, odds.effect_unused)
    if own_suit == suit_before:
        _scale(hand, others & ~own_suit, odds.stayed)
    else:
        _scale(hand, others & suit_before & ~own_suit, odds.abandoned)
        _scale(hand, own_suit & ~wild, odds.changed_to)


@compiled
def _remove(hand: Array, unseen: Array, played: int) -> None:
    """Drop a row. Any of them may have been the card, so each that remains is a blend of two."""
    total = 0.0
    for place in range(len(hand)):
        weight = IMPOSSIBLE
        for card in range(CODES):
            weight += hand[place, card] * unseen[card]
        for card in range(CODES):
            hand[place, card] /= weight
        total += hand[place, played] + IMPOSSIBLE
    gone = 0.0  # The chance that the card was in this row or an older one.
    for place in range(len(hand) - 1):
        gone = min(gone + (hand[place, played] + IMPOSSIBLE) / total, 1.0)
        for card in range(CODES):
            hand[place, card] = hand[place, card] * (1 - gone) + hand[place + 1, card] * gone
    unseen[played] -= 1


@compiled
def _scale(hand: Array, cards: int, factor: float) -> None:
    """Change the odds of these cards in these rows."""
    for card in range(CODES):
        if cards >> card & 1:
            for place in range(len(hand)):
                hand[place, card] *= factor
