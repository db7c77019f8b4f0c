"""From the engine's cards and moves to the kernel's numbers, and back."""

from collections.abc import Iterable
from typing import Any, Final

import numpy as np

from eights.engine import moves
from eights.engine.cards import ALL_RANKS, JOKERS, RANKS, STANDARD_DECK, SUITS, Card
from eights.engine.turn import Turn
from eights.kernel.layout import (
    CALL,
    CATCH,
    CHALLENGE,
    DRAW,
    JOKER_RANK,
    MOST_CARDS,
    MOST_COPIES,
    PASS,
    PLAY,
    Cards,
    Move,
)
from eights.kernel.records import Array, dtype_of

CODE: Final = {
    **{card: 16 * (n // len(RANKS)) + n % len(RANKS) + 1 for n, card in enumerate(STANDARD_DECK)},
    **{card: 16 * n + JOKER_RANK for n, card in enumerate(JOKERS)},
}
CARD: Final = {code: card for card, code in CODE.items()}
RANK_CODE: Final[dict[str | None, int]] = {None: 0} | {r: n for n, r in enumerate(ALL_RANKS, 1)}

_KINDS: Final[dict[Any, int]] = {
    "draw": DRAW,
    "pass": PASS,
    "play": PLAY,
    "challenge": CHALLENGE,
    "catch": CATCH,
    "call": CALL,
}
_KIND_NAMES: Final = {code: name for name, code in _KINDS.items()}


def card_set(cards: Iterable[Card]) -> int:
    return sum({1 << CODE[card] for card in cards})


def set_cards(counts: Cards, cards: Iterable[Card]) -> None:
    sets = [0] * MOST_COPIES
    for card in cards:
        copies = 0
        while sets[copies] >> CODE[card] & 1:
            copies += 1
        sets[copies] |= 1 << CODE[card]
    counts.once, counts.twice, counts.three_times, counts.four_times = sets


def cards_in(*sets: int) -> list[Card]:
    return [card for code, card in CARD.items() for cards in sets if cards >> code & 1]


def encode(written: Iterable[moves.Move], turn: int) -> Array:
    """A `Move` record for each. One without a seat is by `turn`."""
    return np.array([_fields(move, turn) for move in written], dtype_of(Move))


def _fields(move: moves.Move, turn: int) -> tuple[object, ...]:
    cards, first_acting = move.cards, len(move.cards)
    while first_acting and cards[first_acting - 1].rank == cards[-1].rank:
        first_acting -= 1
    codes = np.zeros(MOST_CARDS, np.uint8)
    codes[: len(cards)] = [CODE[card] for card in cards]
    fields = {
        "kind": _KINDS[move.kind],
        "seat": turn if move.seat is None else move.seat,
        "suit": SUITS.index(move.suit) if move.suit else 0,
        "demand": RANK_CODE[move.demand],
        "swap": move.swap or 0,
        "calls": move.call,
        "length": len(cards),
        "last": CODE[cards[-1]] if cards else 0,
        "played": card_set(cards),
        "acting": card_set(cards[first_acting:]),
        "first_acting": first_acting,
        "cards": codes,
    }
    return tuple(fields[name] for name in Move.__annotations__)


def decode(move: Move, options: Turn, turn: int | None) -> moves.Move:
    """A policy's move, given the options of its seat. It has the call wherever that counts."""
    seat = int(move.seat)
    if move.kind != PLAY:
        return moves.Move(_KIND_NAMES[move.kind], seat=seat if move.kind >= CATCH else None)
    cards = tuple(CARD[code] for code in move.cards[: move.length])
    suit = SUITS[move.suit] if options.names_suit(cards) else None
    demand = ALL_RANKS[move.demand - 1] if move.demand else None
    swap = int(move.swap) if options.swaps(cards) else None
    return options.play(cards, suit, demand, swap).by(None if seat == turn else seat)
