"""Read the story of a round, as one seat saw it, for what it shows of the hidden cards.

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
    DRAW,
    RANK_ZERO,
    Array,
    Position,
    Table,
)
from eights.kernel.policies.clues import remember
from eights.kernel.rules.round import allowed, cover, turn_up

# A story has a row for each event: its kind, seat, number, and two sets of the cards seen in it.
# The number is the card for STARTER, the move for PLAYED, and otherwise a count of cards.
STARTER, PLAYED, PASSED, DREW, PAID, WAS_GIVEN, OWES, RESHUFFLED = range(8)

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
def read_story(tables: Array, positions: Array, story: Array, belief: Belief) -> None:
    """Take the position's public facts and the belief from the deal to the end of the story."""
    table, at = tables[0], positions[0]
    for seat in range(table.players):
        for place in range(at.size[seat]):
            _copy(belief.stock, belief.hands[seat, place])
    for row in range(len(story)):
        kind, number = story[row, 0], story[row, 2]
        once, twice = story[row, 3], story[row, 4]
        at.seat = story[row, 1]
        if kind == STARTER:
            turn_up(table, at, number)
        elif kind == PLAYED:
            _see_play(table, at, belief, number)
        elif kind == OWES:
            at.debt = number
        elif kind == RESHUFFLED:
            _see_reshuffle(table, at, belief, once, twice)
        else:
            # A reshuffle splits a debt into two events, and only the first was a choice.
            if kind != WAS_GIVEN and (kind != PAID or at.debt):
                _see_refusal(table, at, belief, kind)
            _see_draw(at, belief, number, once, twice)


@compiled
def _see_draw(at: Position, belief: Belief, cards: int, once: int, twice: int) -> None:
    for _ in range(cards):
        _copy(belief.stock, belief.hands[at.seat, at.size[at.seat]])
        at.size[at.seat] += 1
    for card in range(CODES):
        copies = (once >> card & 1) + (twice >> card & 1)
        belief.unseen[card] -= copies
        belief.stockable[card] -= copies


@compiled
def _see_reshuffle(table: Table, at: Position, belief: Belief, once: int, twice: int) -> None:
    """The stock is now a known set, and the cards unseen until now are all elsewhere."""
    at.idle_reshuffles += 1
    at.kept = table.deck & ~(once | 1 << at.top)
    for card in range(CODES):
        old, new = belief.unseen[card], (once >> card & 1) + (twice >> card & 1)
        belief.unseen[card], belief.stockable[card] = old + new, new
        belief.stock[card] = new / max(old + new, 1)
        elsewhere = old / max(old + new, 1)
        belief.out_of_play[card] *= elsewhere
        for seat in range(table.players):
            for place in range(at.size[seat]):
                belief.hands[seat, place, card] *= elsewhere


@compiled
def _see_refusal(table: Table, at: Position, belief: Belief, kind: int) -> None:
    """A draw or a pass."""
    odds, is_dry_pass = table.odds, kind == PASSED and not at.drawn
    declined = allowed(table, at)
    # Keeping the same cards back all through a turn is one choice, and counts once.
    first = at.size[at.seat] - 1 if at.drawn else 0
    if is_dry_pass or not (at.debt or table.draw_by_choice):
        _scale(at, belief, 0, declined, 0.0)
    elif at.debt:
        _scale(at, belief, 0, declined, odds.unanswered)
    elif at.holds_back >> at.seat & 1:
        _scale(at, belief, first, declined, odds.declined_by_habit)
    elif kind == PASSED and at.drawn < table.draw_limit:
        at.holds_back |= 1 << at.seat
        _scale(at, belief, 0, declined, odds.passed_early)
    else:
        special = table.wild | table.again
        _scale(at, belief, first, declined & ~special, odds.declined)
        _scale(at, belief, first, declined & special, odds.declined_special)
    remember(table, at, DRAW)
    at.dry_passes = at.dry_passes + 1 if is_dry_pass else 0
    at.drawn = at.drawn + 1 if kind == DREW else 0
    at.debt = 0


@compiled
def _see_play(table: Table, at: Position, belief: Belief, move: int) -> None:
    remember(table, at, move)
    others, suit_before = allowed(table, at) & ~table.wild, CLUBS << 16 * at.suit
    cards = move >> CARDS_SHIFT
    while cards:
        first = cards & CARD_BITS
        if at.seat != at.searcher:
            _remove(belief, at.seat, at.size[at.seat], first)
        at.size[at.seat] -= 1
        at.kept &= ~(1 << first)
        at.idle_reshuffles *= table.wild >> first & 1
        cards >>= CARD_WIDTH
    cover(table, at, move)

    odds, new_suit = table.odds, CLUBS << 16 * at.suit & ~table.wild
    if table.wild >> at.top & 1:
        _scale(at, belief, 0, new_suit, odds.named)
    if table.stacking and table.stack >> first & 1:
        _scale(at, belief, 0, RANK_ZERO << (first & 15) & table.stack, odds.not_stacked)
    if at.size[at.seat] == 1:
        _scale(at, belief, 0, table.wild, odds.wild_left_last)
    if not (at.drawn or at.debt):
        _see_choice(table, at, belief, first, others, suit_before)
    at.drawn = at.dry_passes = 0


@compiled
def _see_choice(
    table: Table, at: Position, belief: Belief, played: int, others: int, suit_before: int
) -> None:
    """A turn began with this card, when any of the `others` would have done."""
    odds, own_suit, dearer = table.odds, CLUBS << (played & ~15), 0
    if table.wild >> played & 1:
        _scale(at, belief, 0, others, odds.spent_wild)
        return
    for card in range(CODES):
        dearer |= (table.points[card] > table.points[played]) << card
    _scale(at, belief, 0, others & own_suit & dearer, odds.dearer)
    _scale(at, belief, 0, others & ~table.plain, odds.effect_unused)
    if own_suit == suit_before:
        _scale(at, belief, 0, others & ~own_suit, odds.stayed)
    else:
        _scale(at, belief, 0, others & suit_before, odds.abandoned)
        _scale(at, belief, 0, own_suit & ~table.wild, odds.changed_to)


@compiled
def _remove(belief: Belief, seat: int, size: int, played: int) -> None:
    """Drop a row. Any of them may have been the card, so each that remains is a blend of two."""
    hand, total = belief.hands[seat], 0.0
    for place in range(size):
        weight = IMPOSSIBLE
        for card in range(CODES):
            weight += hand[place, card] * belief.unseen[card]
        for card in range(CODES):
            hand[place, card] /= weight
        total += hand[place, played] + IMPOSSIBLE
    gone = 0.0  # The chance that the card was in this row or an older one.
    for place in range(size - 1):
        gone = min(gone + (hand[place, played] + IMPOSSIBLE) / total, 1.0)
        for card in range(CODES):
            hand[place, card] = hand[place, card] * (1 - gone) + hand[place + 1, card] * gone
    belief.unseen[played] -= 1


@compiled
def _scale(at: Position, belief: Belief, first: int, cards: int, factor: float) -> None:
    """Change the odds of these cards in the mover's hand, from its place `first` on."""
    for card in range(CODES):
        if cards >> card & 1:
            for place in range(first, at.size[at.seat]):
                belief.hands[at.seat, place, card] *= factor


@compiled
def _copy(source: Array, target: Array) -> None:
    for card in range(CODES):
        target[card] = source[card]
