"""Follow a round's events, to rebuild the public part of a position and the clues in it."""

from eights.kernel.compiling import compiled
from eights.kernel.layout import (
    CARD_BITS,
    CARD_WIDTH,
    CARDS_SHIFT,
    DRAW,
    PASS,
    Position,
    RuleTables,
)
from eights.kernel.policies.clues import remember
from eights.kernel.rules.matching import end_turn, set_starter, set_top, top_after, wild_cards
from eights.kernel.rules.round import count_dry_pass

# An event is its kind, a seat, a number, and the two sets of the cards seen in it. The number is
# the card for a starter, the move for PLAYED, and otherwise a count of cards.
STARTER, ACTING_STARTER, PLAYED, PASSED, DREW, PAID, WAS_GIVEN = range(7)
OWES, HALTED, LEVEL_FELL, RESHUFFLED = range(7, 11)


@compiled
def follow_event(rules: RuleTables, position: Position, kind: int, number: int, seen: int) -> None:
    """`position.seat` must be the event's."""
    if kind <= ACTING_STARTER:
        set_starter(rules, position, number, kind - STARTER)
    elif kind == PLAYED:
        _follow_play(rules, position, number)
    elif kind == OWES:
        position.debt = number
    elif kind == HALTED:
        position.halted = 1
    elif kind == LEVEL_FELL:
        position.level_cards[position.seat] >>= 1
    elif kind == RESHUFFLED:
        position.idle_reshuffles += 1
        position.kept = rules.deck & ~(seen | 1 << position.top)
    else:
        if is_refusal(position, kind):
            _follow_refusal(rules, position, kind)
        position.size[position.seat] += number


@compiled
def is_refusal(position: Position, kind: int) -> bool:
    """Whether an event is a player's own draw or pass."""
    # A reshuffle splits a debt into two events, and only the first was a choice.
    return bool(PASSED <= kind <= DREW or (kind == PAID and position.debt > 0))


@compiled
def _follow_refusal(rules: RuleTables, position: Position, kind: int) -> None:
    remember(rules, position, DRAW)
    count_dry_pass(position, PASS if kind == PASSED else DRAW)
    position.drawn += 1
    if kind != DREW or rules.draw_ends_turn:
        end_turn(rules, position)


@compiled
def _follow_play(rules: RuleTables, position: Position, move: int) -> None:
    remember(rules, position, move)
    cards = move >> CARDS_SHIFT
    while cards:
        position.size[position.seat] -= 1
        position.kept &= ~(1 << (cards & CARD_BITS))
        position.idle_reshuffles *= wild_cards(rules, position) >> (cards & CARD_BITS) & 1
        cards >>= CARD_WIDTH
    top, way = top_after(rules, position, move)
    set_top(rules, position, top, way)
    position.drawn = position.dry_passes = position.debt = position.halted = 0
