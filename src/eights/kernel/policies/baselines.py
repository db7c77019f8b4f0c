"""`random` and `greedy`, as in bots/baselines.py. Both need a playable card."""

from eights.kernel.bits import below, count, lowest
from eights.kernel.cards import copy_cards, extend_move, has, number_among, remove_card, same_rank
from eights.kernel.compiling import compiled, inlined
from eights.kernel.layout import CLUBS, Position, RuleTables
from eights.kernel.rules.matching import naming_cards, wild_cards
from eights.kernel.rules.seats import seat_after


@inlined
def random_play(position: Position, options: int) -> None:
    # One number picks both the card and the suit, which counts only if the card names one.
    choice = below(position, 4 * count(options))
    passed_over = choice >> 2
    # The usual few go without a branch, which the processor could not predict.
    options &= options - (passed_over > 0)
    options &= options - (passed_over > 1)
    options &= options - (passed_over > 2)
    for _ in range(passed_over - 3):
        options &= options - 1
    extend_move(position.move, lowest(options))
    position.move.suit = choice & 3


@inlined
def greedy_play(rules: RuleTables, position: Position, options: int, may_stack: bool) -> None:
    move, left = position.move, position.left
    copy_cards(position.hands[position.seat].cards, left)
    tame = options & ~wild_cards(rules, position)
    options = tame if tame else options
    first, best = 0, -1
    while options:
        card = lowest(options)
        suit = CLUBS << (card & ~15)
        length = number_among(left, suit) * has(suit, card)  # A joker has no suit.
        merit = length << 16 | rules.by_card.points[card]
        if merit > best:
            first, best = card, merit
        options &= options - 1

    extend_move(move, first)
    remove_card(left, first)
    if may_stack and rules.settings.stacking and has(rules.cards_with.stack, first):
        _stack_the_rest(rules, position)
    longest = 0
    for suit in range(4 if has(naming_cards(rules, position), move.last) else 0):
        length = number_among(left, CLUBS << 16 * suit)
        if length > longest:
            move.suit, longest = suit, length


@inlined
def _stack_the_rest(rules: RuleTables, position: Position) -> None:
    move, left = position.move, position.left
    mates = rules.cards_with.stack & same_rank(move.last)
    while left.once & mates:
        card = lowest(left.once & mates)
        is_last = move.length + 1 == position.hands[position.seat].length
        if is_last and has(rules.cards_with.finish_blocked, card):
            break
        extend_move(move, card)
        remove_card(left, card)


@compiled
def next_with_fewest(position: Position) -> int:
    """The seat that these two swap with."""
    fewest = other = seat_after(position, position.seat)
    while other != position.seat:
        if position.hands[other].length < position.hands[fewest].length:
            fewest = other
        other = seat_after(position, other)
    return fewest
