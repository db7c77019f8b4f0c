"""Cards, counts of cards, and the moves that are made of them."""

from eights.kernel.bits import count
from eights.kernel.compiling import inlined
from eights.kernel.layout import RANK_ZERO, Cards, Move


@inlined
def has(members: int, member: int) -> int:
    """Whether a set holds a card or a seat, as 1 or 0."""
    return members >> member & 1


@inlined
def same_rank(card: int) -> int:
    """The set of all cards of this one's rank."""
    return RANK_ZERO << (card & 15)


@inlined
def ranks_of(cards: int) -> int:
    """A bit for each rank among these cards."""
    cards |= cards >> 32
    return (cards | cards >> 16) & 0xFFFF


@inlined
def add_card(cards: Cards, card: int) -> None:
    added = 1 << card
    if cards.once & added:
        cards.four_times |= cards.three_times & added
        cards.three_times |= cards.twice & added
        cards.twice |= added
    cards.once |= added


@inlined
def remove_card(cards: Cards, card: int) -> None:
    others = ~(1 << card)
    if not has(cards.twice, card):
        cards.once &= others
        return
    cards.twice &= others | cards.three_times
    cards.three_times &= others | cards.four_times
    cards.four_times &= others


@inlined
def clear_cards(cards: Cards) -> None:
    cards.once = cards.twice = cards.three_times = cards.four_times = 0


@inlined
def copy_cards(source: Cards, target: Cards) -> None:
    target.once, target.twice = source.once, source.twice
    target.three_times, target.four_times = source.three_times, source.four_times


@inlined
def copies_of(cards: Cards) -> tuple[int, int, int, int]:
    return cards.once, cards.twice, cards.three_times, cards.four_times


@inlined
def number_among(cards: Cards, among: int) -> int:
    """How many of the cards are in this set."""
    number = count(cards.once & among)
    if cards.twice:
        number += count(cards.twice & among)
        number += count(cards.three_times & among) + count(cards.four_times & among)
    return number


@inlined
def begin_move(move: Move, kind: int, seat: int) -> None:
    """A move with no cards yet. If it becomes a play, it has the call."""
    move.kind, move.seat, move.calls = kind, seat, 1
    move.suit = move.demand = move.length = move.last = 0
    move.played = move.acting = move.first_acting = 0


@inlined
def extend_move(move: Move, card: int) -> None:
    if card & 15 != move.last & 15:
        move.acting, move.first_acting = 0, move.length
    move.cards[move.length] = move.last = card
    move.length += 1
    move.played |= 1 << card
    move.acting |= 1 << card
