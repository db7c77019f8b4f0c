"""What a play does, in the steps of docs/rules.md.

`cards` is a play's cards in order, as in a move, and `played` is the set of them.
"""

from eights.kernel.bits import lowest
from eights.kernel.compiling import compiled, inlined
from eights.kernel.layout import (
    CARD_BITS,
    CARD_WIDTH,
    CARDS_SHIFT,
    NO_CALL,
    Array,
    Position,
    RuleTables,
)
from eights.kernel.rules.matching import set_top, top_after, wild_cards
from eights.kernel.rules.stock import take


@inlined
def play(rules: RuleTables, position: Position, move: int) -> None:
    seat, cards, covered = position.seat, move >> CARDS_SHIFT, position.top
    held = position.size[seat]
    played = _put_on_pile(rules, position, move)
    _judge_call(rules, position, move, held)
    if not position.size[seat]:
        _pay_for_finish(rules, position)
        _go_down_a_level(rules, position)
        if not position.size[seat]:
            position.went_out, position.is_over = seat, 1
            return
    if played & ~rules.plain:
        _make_others_draw(rules, position, cards)
    hand_on(rules, position, cards, played, covered)


@inlined
def _put_on_pile(rules: RuleTables, position: Position, move: int) -> int:
    seat, cards, covered = position.seat, move >> CARDS_SHIFT, position.top
    left, played = position.size[seat], 0
    while cards:
        bit = 1 << (cards & CARD_BITS)
        position.hand[seat] ^= bit & ~position.twice[seat]
        position.twice[seat] &= ~bit
        position.pile_twice |= position.pile & 1 << covered
        position.pile |= 1 << covered
        played |= bit
        left -= 1
        cards >>= CARD_WIDTH
        covered = cards & CARD_BITS
    position.size[seat], position.drawn = left, 0
    position.kept &= ~played
    position.idle_reshuffles *= played & ~wild_cards(rules, position) == 0
    top, way = top_after(rules, position, move)
    set_top(rules, position, top, way)
    return played


@inlined
def _judge_call(rules: RuleTables, position: Position, move: int, held: int) -> None:
    seat = position.seat
    left = position.size[seat]
    if not rules.call_at:
        return
    if not move & NO_CALL:
        position.called |= (left <= rules.call_at) << seat
        return
    if rules.call_on_reaching:
        is_missed = held > rules.call_at >= left
    else:
        is_missed = held >= rules.call_at > left and position.called >> seat & 1 == 0
    if is_missed:
        take(rules, position, seat, rules.call_penalty)


@compiled
def _pay_for_finish(rules: RuleTables, position: Position) -> None:
    if rules.draws >> position.top & 1:
        take(rules, position, position.seat, rules.finish_penalty)


@compiled
def _go_down_a_level(rules: RuleTables, position: Position) -> None:
    seat = position.seat
    if not position.size[seat] and level_of(position, seat) > 1:
        position.level_cards[seat] >>= 1
        take(rules, position, seat, level_of(position, seat))


@compiled
def level_of(position: Position, seat: int) -> int:
    return lowest(position.level_cards[seat]) if position.level_cards[seat] else 0


@inlined
def _make_others_draw(rules: RuleTables, position: Position, cards: int) -> None:
    each = sum_over(rules.others_draw, cards)
    other = position.neighbour[position.backwards, position.seat]
    while each and other != position.seat:
        take(rules, position, other, each)
        other = position.neighbour[position.backwards, other]


@inlined
def hand_on(rules: RuleTables, position: Position, cards: int, played: int, covered: int) -> None:
    turn = next_turn(rules, position, cards, played, covered)
    position.seat, position.backwards, position.debt, position.halted = turn


@inlined
def next_turn(
    rules: RuleTables, position: Position, cards: int, played: int, covered: int
) -> tuple[int, int, int, int]:
    """After a play on `covered`: the seat to move, the direction, its debt and its halt."""
    if played & ~rules.plain:
        return _turn_after_effects(rules, position, cards, played, covered)
    return position.neighbour[position.backwards, position.seat], position.backwards, 0, 0


@inlined
def _turn_after_effects(
    rules: RuleTables, position: Position, cards: int, played: int, covered: int
) -> tuple[int, int, int, int]:
    backwards = position.backwards ^ _number_in(rules.reverse, cards) & 1
    follower, last = position.neighbour[backwards, position.seat], cards & CARD_BITS
    added = sum_over(rules.next_draws, cards)
    is_cancelled = position.debt > 0 and rules.answers[covered] != 0 and not rules.next_draws[last]
    if added and not is_cancelled:
        return follower, backwards, position.debt + added, 0
    if played & again_cards(rules, position):
        return position.seat, backwards, 0, 0
    if rules.halts >> last & 1:
        return follower, backwards, 0, 1
    for _ in range(_number_in(rules.skip, cards)):
        follower = position.neighbour[backwards, follower]
    return follower, backwards, 0, 0


@inlined
def again_cards(rules: RuleTables, position: Position) -> int:
    return int(rules.again | rules.reverse * rules.reverse_for_two * (position.playing == 2))


@inlined
def sum_over(numbers: Array, cards: int) -> int:
    total = 0
    while cards:
        total += numbers[cards & CARD_BITS]
        cards >>= CARD_WIDTH
    return total


@inlined
def _number_in(members: int, cards: int) -> int:
    total = 0
    while cards:
        total += members >> (cards & CARD_BITS) & 1
        cards >>= CARD_WIDTH
    return total
