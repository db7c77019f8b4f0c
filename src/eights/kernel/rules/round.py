"""One round: what is legal, and what each move does. It mirrors engine/turn.py and round.py."""

from eights.engine.round import MAX_IDLE_RESHUFFLES
from eights.kernel.bits import exchanged_with, lowest, seed_shuffle
from eights.kernel.compiling import compiled, inlined
from eights.kernel.layout import (
    CARD_BITS,
    CARD_WIDTH,
    CARDS_SHIFT,
    DRAW,
    NO_CALL,
    PASS,
    SUIT_BITS,
    Position,
    Table,
)


@inlined
def allowed(table: Table, at: Position) -> int:
    """The cards that the seat to move could play if it held them."""
    cards: int = at.fits
    if at.debt:
        cards &= table.answers[at.top]
    if at.size[at.seat] == 1:
        cards &= ~table.blocked
    return cards


@inlined
def can_draw(table: Table, at: Position, can_play: bool) -> bool:
    if at.debt:
        return True
    if (can_play and not table.draw_by_choice) or 0 < table.draw_limit <= at.drawn:
        return False
    return bool(at.stock_end > at.stock_start or (table.reshuffle != 0 and at.pile != 0))


@compiled
def can_pass(table: Table, at: Position, can_play: bool) -> bool:
    if at.debt or (can_play and not (table.draw_by_choice and at.drawn)):
        return False
    return (can_play and table.pass_early != 0) or not can_draw(table, at, can_play)


@inlined
def make_move(table: Table, at: Position, move: int) -> None:
    """Make a move, which must be legal."""
    at.moves += 1
    at.dry_passes = at.dry_passes + 1 if move == PASS and not at.drawn else 0
    if move > PASS:
        _play(table, at, move)
    elif move == DRAW and not at.debt:
        take_one(table, at, at.seat)
        at.drawn += 1
    else:
        if at.debt:
            _take(table, at, at.seat, at.debt)
            at.debt = 0
        at.seat = at.neighbour[at.backwards, at.seat]
        at.drawn = 0
    at.is_over |= (
        (at.dry_passes >= at.playing)
        | (at.idle_reshuffles >= MAX_IDLE_RESHUFFLES)
        | (at.moves >= table.max_moves)
    )


@inlined
def _play(table: Table, at: Position, move: int) -> None:
    seat = at.seat
    held = left = at.size[seat]
    cards, played, covered = move >> CARDS_SHIFT, 0, at.top
    while cards:
        bit = 1 << (cards & CARD_BITS)
        at.hand[seat] ^= bit & ~at.twice[seat]
        at.twice[seat] &= ~bit
        at.pile_twice |= at.pile & 1 << covered
        at.pile |= 1 << covered
        played |= bit
        left -= 1
        cards >>= CARD_WIDTH
        covered = cards & CARD_BITS
    at.size[seat], at.drawn = left, 0
    at.kept &= ~played
    cover(table, at, move)
    at.idle_reshuffles *= played & ~table.wild == 0

    at.called |= ((left <= table.call_at) & (move & NO_CALL == 0) & (table.call_at > 0)) << seat
    if (held >= table.call_at) & (table.call_at > left) & (at.called >> seat & 1 == 0):
        _take(table, at, seat, table.call_penalty)
    if not at.size[seat]:
        _take(table, at, seat, table.draws >> at.top & 1)
        if not at.size[seat]:
            at.went_out, at.is_over = seat, 1
            return
    if played & ~table.plain:
        _apply_effects(table, at, move >> CARDS_SHIFT)
    else:
        at.seat = at.neighbour[at.backwards, seat]


@compiled
def turn_up(table: Table, at: Position, starter: int) -> None:
    at.top, at.suit, at.fits = starter, starter >> 4, table.follows[starter]


@inlined
def cover(table: Table, at: Position, move: int) -> None:
    """Make a play's last card the top."""
    at.top = last = move >> CARDS_SHIFT & CARD_BITS
    at.suit = move & SUIT_BITS if table.wild >> last & 1 else last >> 4
    at.fits = table.follows_play[last, move & SUIT_BITS]


@compiled
def _apply_effects(table: Table, at: Position, cards: int) -> None:
    others_draw = next_draws = reverses = again = skips = 0
    while cards:
        card = cards & CARD_BITS
        others_draw += table.others_draw[card]
        next_draws += table.next_draws[card]
        reverses ^= table.reverse >> card & 1
        again |= table.again >> card & 1
        skips += table.skip >> card & 1
        cards >>= CARD_WIDTH
    if others_draw:
        other = at.neighbour[at.backwards, at.seat]
        while other != at.seat:
            _take(table, at, other, others_draw)
            other = at.neighbour[at.backwards, other]
    at.backwards ^= reverses
    at.debt += next_draws
    for _ in range(1 if next_draws else 0 if again else 1 + skips):
        at.seat = at.neighbour[at.backwards, at.seat]


@compiled
def _take(table: Table, at: Position, seat: int, cards: int) -> None:
    for _ in range(cards):
        take_one(table, at, seat)


@inlined
def take_one(table: Table, at: Position, seat: int) -> None:
    """Take a card, if there is one."""
    if at.stock_end == at.stock_start:
        if not (table.reshuffle and at.pile):
            return
        _reshuffle(table, at)
    from_start = seat == at.searcher
    give(at, seat, stock_card(at, at.stock_start if from_start else at.stock_end - 1))
    at.stock_start += from_start
    at.stock_end -= not from_start
    at.called &= ~(1 << seat)
    at.largest_hand = max(at.largest_hand, at.size[seat])


@inlined
def give(at: Position, seat: int, card: int) -> None:
    at.twice[seat] |= at.hand[seat] & 1 << card
    at.hand[seat] |= 1 << card
    at.size[seat] += 1


@compiled
def _reshuffle(table: Table, at: Position) -> None:
    at.kept = table.deck & ~(at.pile | 1 << at.top)
    size = 0
    for cards in (at.pile, at.pile_twice):
        while cards:
            at.stock[size] = lowest(cards)
            cards &= cards - 1
            size += 1
    at.pile = at.pile_twice = at.stock_start = 0
    at.stock_end = at.reshuffled = size
    at.idle_reshuffles += 1
    shuffle_stock(at)


@compiled
def shuffle_stock(at: Position) -> None:
    """This only fixes the order. Most rounds end long before most of the stock is looked at."""
    seed_shuffle(at)
    at.unsettled = at.stock_end


@inlined
def stock_card(at: Position, place: int) -> int:
    """The card at a place, after as much of a Fisher-Yates shuffle as it takes to know."""
    while at.unsettled > place:
        at.unsettled = last = at.unsettled - 1
        other = exchanged_with(at, last)
        at.stock[last], at.stock[other] = at.stock[other], at.stock[last]
    return int(at.stock[place])
