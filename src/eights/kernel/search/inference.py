"""Read the events of a round, as one seat saw them, for what they show of the hidden cards.

Each card in a rival's hand is a row of odds, one for each card that it could be. What the rival
does scales the rows it holds at that time, so a card drawn later is free of older evidence.
"""

from typing import Final, NamedTuple

from eights.kernel.bits import widened
from eights.kernel.cards import has, same_rank
from eights.kernel.compiling import compiled, entry_point
from eights.kernel.layout import CLUBS, CODES, PLAYED_UNNAMED, Position, RuleTables
from eights.kernel.policies.history import (
    CHALLENGED,
    CUT_IN,
    DREW,
    GAVE_HAND,
    GOT_HAND,
    PASSED,
    PLAYED,
    RESHUFFLED,
    WAS_GIVEN,
    follow_event,
    is_refusal,
)
from eights.kernel.records import Array
from eights.kernel.rules.matching import fitting_cards, way_after, wild_cards

# Not quite zero, so that sampling can walk from any deal to the possible ones.
IMPOSSIBLE: Final = 1e-30
_DEMANDED: Final = 8.0  # The odds for a card of the rank that its holder demanded.


class Belief(NamedTuple):
    """The last axis of each array is a card's code."""

    unseen: Array  # How many copies the seat cannot see.
    stockable: Array  # The most copies that the stock can hold.
    stock: Array  # The odds for a card in the stock,
    out_of_play: Array  # for one that a record left out of its deal,
    hands: Array  # and for [the seat that a hand was dealt to, place], oldest card first.


@entry_point
def read_events(rules: RuleTables, position: Position, events: Array, belief: Belief) -> None:
    """Bring the position's public facts and the belief past these events, one in each row."""
    for row in range(len(events)):
        kind, position.seat, number = events[row, 0], events[row, 1], events[row, 2]
        if is_refusal(position, kind):
            _see_refusal(rules, position, belief, kind)
        if PLAYED <= kind <= CUT_IN:
            _see_play(rules, position, belief, kind)
        elif DREW <= kind <= WAS_GIVEN:
            _see_draw(position, belief, number)
        elif kind == RESHUFFLED:
            _see_reshuffle(rules, position, belief)
        elif kind == CHALLENGED:
            _see_cards(position, belief, position.left_in)
        elif kind == GAVE_HAND:
            _see_cards(position, belief, position.hands[position.seat].dealt_to)
            _count_cards(position, belief.unseen, 1)
        elif kind == GOT_HAND:
            _count_cards(position, belief.unseen, -1)
        follow_event(rules, position, kind, number)


@compiled
def _count_cards(position: Position, counts: Array, each: int) -> None:
    """Add the event's cards to some counts."""
    for place in range(position.move.length):
        counts[position.move.cards[place]] += each


@compiled
def _see_cards(position: Position, belief: Belief, dealt_to: int) -> None:
    """The event's cards are the oldest of this hand."""
    for place in range(position.move.length):
        for card in range(CODES):
            belief.hands[dealt_to, place, card] = card == position.move.cards[place]


@compiled
def _see_draw(position: Position, belief: Belief, cards: int) -> None:
    hand = position.hands[position.seat]
    for place in range(hand.length, hand.length + cards):
        for card in range(CODES):
            belief.hands[hand.dealt_to, place, card] = belief.stock[card]
    _count_cards(position, belief.unseen, -1)
    _count_cards(position, belief.stockable, -1)


@compiled
def _see_reshuffle(rules: RuleTables, position: Position, belief: Belief) -> None:
    """The stock is now a known set, and the cards unseen until now are all elsewhere."""
    for card in range(CODES):
        belief.stockable[card] = 0
    _count_cards(position, belief.stockable, 1)
    for card in range(CODES):
        old, new = belief.unseen[card], belief.stockable[card]
        belief.unseen[card] = old + new
        belief.stock[card] = new / max(old + new, 1)
        elsewhere = old / max(old + new, 1)
        belief.out_of_play[card] *= elsewhere
        for seat in range(rules.players):
            hand = position.hands[seat]
            for place in range(hand.length):
                belief.hands[hand.dealt_to, place, card] *= elsewhere


@compiled
def _see_refusal(rules: RuleTables, position: Position, belief: Belief, kind: int) -> None:
    """A draw or a pass."""
    odds, seat, declined = rules.odds, position.seat, fitting_cards(rules, position)
    hand = belief.hands[position.hands[seat].dealt_to, : position.hands[seat].length]
    # Keeping the same cards back all through a turn is one choice, and counts once.
    newest = hand[len(hand) - 1 if position.drawn else 0 :]
    if rules.settings.after_draw_drawn:
        hand = newest
    if position.debt | position.halted:
        _scale(hand, declined, odds.unanswered)
    elif not rules.settings.draw_by_choice or (kind == PASSED and not position.drawn):
        _scale(hand, declined, 0.0)
    elif position.holds_back >> seat & 1:
        _scale(newest, declined, odds.declined_by_habit)
    elif kind == PASSED and position.drawn < rules.settings.draw_limit:
        position.holds_back |= 1 << seat
        _scale(hand, declined, odds.passed_early)
    else:
        special = wild_cards(rules, position) | rules.cards_with.again
        _scale(newest, declined & ~special, odds.declined)
        _scale(newest, declined & special, odds.declined_special)


@compiled
def _see_play(rules: RuleTables, position: Position, belief: Belief, kind: int) -> None:
    if position.seat == position.searcher:
        return
    move, held = position.move, position.hands[position.seat]
    hand, first = belief.hands[held.dealt_to, : held.length], widened(move.cards[0])
    # Where only the card just drawn may be played, it is known which row the first card was.
    is_newest = rules.settings.after_draw_drawn != 0 and position.drawn > 0
    if is_newest:
        hand = hand[: len(hand) - 1]
        belief.unseen[first] -= 1
    for place in range(move.length - 1, is_newest - 1, -1):
        _remove(hand, belief.unseen, widened(move.cards[place]))
        hand = hand[: len(hand) - 1]

    odds, wild, way = rules.odds, wild_cards(rules, position), way_after(rules, position)
    if way != PLAYED_UNNAMED:
        _scale(hand, rules.suit_cards[move.suit] & ~wild, odds.named)
    if move.demand:
        _scale(hand, same_rank(move.demand), _DEMANDED)
    if kind == CUT_IN:
        return
    if rules.settings.stacking and has(rules.cards_with.stack, move.last):
        _scale(hand, same_rank(move.last) & rules.cards_with.stack, odds.not_stacked)
    if len(hand) == 1:
        _scale(hand, wild, odds.wild_left_last)
    if not position.drawn | position.debt | position.halted | position.demand:
        _see_choice(rules, position, hand, first)


@compiled
def _see_choice(rules: RuleTables, position: Position, hand: Array, played: int) -> None:
    """A turn began with this card, when others would have done."""
    odds, wild, own_suit = rules.odds, wild_cards(rules, position), CLUBS << (played & ~15)
    others, suit_before = fitting_cards(rules, position) & ~wild, rules.suit_cards[position.suit]
    if has(wild, played):
        _scale(hand, others, odds.spent_wild)
        return
    dearer = 0
    for card in range(CODES):
        dearer |= (rules.by_card.points[card] > rules.by_card.points[played]) << card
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
