"""What a play does, in the steps of docs/rules.md. The play is `position.move`.

A new card effect is a step here, which reads its key from `rules.cards_with` or `rules.by_card`.
"""

from eights.kernel.bits import lowest, widened
from eights.kernel.cards import add_card, has, remove_card
from eights.kernel.compiling import compiled, inlined
from eights.kernel.keys import plays
from eights.kernel.layout import Move, Position, RuleTables
from eights.kernel.rules.matching import demand_after, set_top, way_after, wild_cards
from eights.kernel.rules.seats import exchange_hands, seat_after, seat_players
from eights.kernel.rules.stock import take


@inlined
def play(rules: RuleTables, position: Position) -> None:
    move, covered = position.move, position.top
    has_effects = move.acting & ~rules.plain != 0
    _put_on_pile(position)
    note_play(rules, position)
    left = position.hands[move.seat].length
    changes_hands = has(hand_changing_cards(rules), move.last) > 0 and left > 0
    if not changes_hands:
        _judge_call(rules, position, left)
    if not left:
        _finish(rules, position)
        if position.is_over:
            return
    if has_effects:
        _make_others_draw(rules, position)
        if changes_hands:
            _change_hands(rules, position)
    hand_on(rules, position, covered)


@inlined
def _put_on_pile(position: Position) -> None:
    move, covered = position.move, position.top
    cards = position.hands[move.seat].cards
    for place in range(move.length):
        add_card(position.pile, covered)
        covered = widened(move.cards[place])
        remove_card(cards, covered)
    position.left_by_play = cards.once


@inlined
def note_play(rules: RuleTables, position: Position) -> None:
    """The part of a play's first step that can be followed without seeing the hand."""
    move, hand = position.move, position.hands[position.move.seat]
    is_cut_in = move.seat != position.seat
    position.seat = position.player = move.seat
    hand.length -= move.length
    position.kept &= ~move.played
    if rules.shows_hands:
        position.suit_before, position.left_in = position.suit, hand.dealt_to
        for seat in range(rules.players):
            hand.known_to[seat] &= ~move.played
    if position.idle_reshuffles and not is_cut_in:
        go_anywhere = wild_cards(rules, position) | rules.cards_with.demand
        if move.played & ~go_anywhere:
            position.idle_reshuffles = 0
    if rules.cards_with.demand:
        position.demand = demand_after(rules, position)
        position.demander = move.seat if move.demand else position.demander
    position.drawn, position.dry_passes, position.just_played = 0, 0, 1
    set_top(rules, position, move.last, way_after(rules, position))


@plays("call_at", "call_when_reaching", "call_penalty", "missed_call_caught", "out_word")
@inlined
def _judge_call(rules: RuleTables, position: Position, left: int) -> None:
    settings, seat = rules.settings, position.seat
    if position.move.calls:
        if settings.call_at:
            position.called |= (left <= settings.call_at) << seat
        return
    held = left + position.move.length
    if settings.call_when_reaching:
        is_missed = settings.call_at > 0 and held > settings.call_at >= left
    else:
        is_missed = held >= settings.call_at > left and not has(position.called, seat)
    if is_missed and left and settings.missed_call_caught:
        position.exposed = 1 << seat
    elif is_missed or (settings.out_word and not left):
        take(rules, position, seat, settings.call_penalty)


@plays("finish_draws", "finish_penalty", "countdown")
@compiled
def _finish(rules: RuleTables, position: Position) -> None:
    """The steps for a play that left no cards."""
    seat, hand = position.seat, position.hands[position.seat]
    if not hand.length and has(rules.cards_with.finish_draws, position.top):
        take(rules, position, seat, rules.settings.finish_penalty)
    if not hand.length and level_of(position, seat) > 1:
        position.level_cards[seat] >>= 1
        take(rules, position, seat, level_of(position, seat))
    if not hand.length:
        _go_out(rules, position)


@compiled
def level_of(position: Position, seat: int) -> int:
    return lowest(position.level_cards[seat]) if position.level_cards[seat] else 0


@plays("scoring_places", "last_debt_drawn")
@compiled
def _go_out(rules: RuleTables, position: Position) -> None:
    seat = position.seat
    position.out[position.number_out] = seat
    position.number_out += 1
    if rules.settings.scoring_places and position.playing > 2:
        seat_players(rules, position, position.in_round & ~(1 << seat))
        return
    position.is_over = 1
    if rules.settings.last_debt_drawn and has(rules.cards_with.next_draws, position.top):
        debt = position.debt + acting_sum(position.move, rules.by_card.next_draws)
        take(rules, position, seat_after(position, seat), debt)


@plays("others_draw")
@inlined
def _make_others_draw(rules: RuleTables, position: Position) -> None:
    each = acting_sum(position.move, rules.by_card.others_draw)
    others = position.playing - has(position.in_round, position.seat)
    other = position.seat
    for _ in range(others if each else 0):
        other = seat_after(position, other)
        take(rules, position, other, each)


@inlined
def hand_changing_cards(rules: RuleTables) -> int:
    return rules.cards_with.hands_swap | rules.cards_with.hands_move


@plays("hands_swap", "hands_move")
@compiled
def _change_hands(rules: RuleTables, position: Position) -> None:
    seat, is_swap = position.seat, has(rules.cards_with.hands_swap, position.top)
    position.called = 0
    _remember_hand(position, seat)
    # Exchanging with each later seat in turn moves every hand on by one.
    other = position.move.swap if is_swap else seat_after(position, seat)
    for _ in range(1 if is_swap else position.playing - 1):
        _remember_hand(position, other)
        exchange_hands(position, seat, other)
        other = seat_after(position, other)


@compiled
def _remember_hand(position: Position, seat: int) -> None:
    hand = position.hands[seat]
    hand.known_to[seat] = hand.cards.once


@inlined
def hand_on(rules: RuleTables, position: Position, covered: int) -> None:
    turn = next_turn(rules, position, covered)
    position.seat, position.backwards, position.debt, position.halted = turn


@inlined
def next_turn(rules: RuleTables, position: Position, covered: int) -> tuple[int, int, int, int]:
    """After the play on `covered`: the seat to move, the direction, its debt and its halts."""
    if position.move.acting & ~rules.plain:
        return _turn_after_effects(rules, position, covered)
    return seat_after(position, position.seat), position.backwards, 0, 0


@plays("reverse", "next_draws", "backwards", "skip", "halts_add_up")
@inlined
def _turn_after_effects(
    rules: RuleTables, position: Position, covered: int
) -> tuple[int, int, int, int]:
    move, seat, cards_with = position.move, position.seat, rules.cards_with
    reversals = _acting_among(move, cards_with.reverse)
    backwards = (position.backwards + reversals) & 1
    follower = position.neighbour[backwards, seat]

    # After a listed answer, and with runs, there is a debt only if the last card has one.
    last_decides = rules.answers[covered] if position.debt else rules.settings.runs
    debts = (1 << move.last if last_decides else move.acting) & cards_with.next_draws
    if debts:
        debtor = position.neighbour[backwards ^ has(cards_with.backwards, move.last), seat]
        return debtor, backwards, position.debt + acting_sum(move, rules.by_card.next_draws), 0
    if move.acting & again_cards(rules, position) and has(position.in_round, seat):
        return seat, backwards, 0, 0
    skips = _acting_among(move, cards_with.skip)
    if has(cards_with.skip & cards_with.answered_by, move.last):
        return follower, backwards, 0, position.halted + skips if rules.settings.halts_add_up else 1
    for _ in range(skips):
        follower = position.neighbour[backwards, follower]
    return follower, backwards, 0, 0


@plays("again", "reverse_for_two")
@inlined
def again_cards(rules: RuleTables, position: Position) -> int:
    reverse_repeats = rules.settings.reverse_for_two & (position.playing == 2)
    return rules.cards_with.again | rules.cards_with.reverse * reverse_repeats


@inlined
def acting_sum(move: Move, numbers: list[int]) -> int:
    total = 0
    for place in range(move.first_acting, move.length):
        total += numbers[move.cards[place]]
    return total


@inlined
def _acting_among(move: Move, cards: int) -> int:
    total = 0
    for place in range(move.first_acting, move.length):
        total += has(cards, widened(move.cards[place]))
    return total
