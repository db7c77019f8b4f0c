"""From the engine's cards and moves to the kernel's numbers, and back."""

from collections.abc import Iterable
from typing import Final

from eights.engine import moves
from eights.engine.cards import JOKERS, RANKS, STANDARD_DECK, SUITS, Card
from eights.engine.moves import Move
from eights.engine.rules import Rules
from eights.kernel.layout import (
    CARD_BITS,
    CARD_WIDTH,
    CARDS_SHIFT,
    DRAW,
    JOKER_RANK,
    NO_CALL,
    PASS,
    SUIT_BITS,
)

CODE: Final = {
    **{card: 16 * (n // len(RANKS)) + n % len(RANKS) + 1 for n, card in enumerate(STANDARD_DECK)},
    **{card: 16 * n + JOKER_RANK for n, card in enumerate(JOKERS)},
}
CARD: Final = {code: card for card, code in CODE.items()}


def card_set(cards: Iterable[Card]) -> int:
    return sum({1 << CODE[card] for card in cards})


def card_sets(cards: Iterable[Card]) -> tuple[int, int]:
    """The cards that are there at all, and those that are there twice."""
    once = twice = 0
    for card in cards:
        twice |= once & 1 << CODE[card]
        once |= 1 << CODE[card]
    return once, twice


def cards_in(*sets: int) -> list[Card]:
    return [card for code, card in CARD.items() for cards in sets if cards >> code & 1]


def encode(move: Move) -> int:
    if move.kind != "play":
        return DRAW if move.kind == "draw" else PASS
    return encode_play(move.cards, move.suit) | (0 if move.call else NO_CALL)


def encode_play(cards: Iterable[Card], suit: str | None) -> int:
    codes = 0
    for card in cards:
        codes = codes << CARD_WIDTH | CODE[card]
    return codes << CARDS_SHIFT | (SUITS.index(suit) if suit else 0)


def decode(move: int, rules: Rules, held: int, naming: int) -> Move:
    """A policy's move from `held` cards, of which the set `naming` name a suit. It always calls."""
    if move <= PASS:
        return moves.DRAW if move == DRAW else moves.PASS
    shifts = range(CARDS_SHIFT, move.bit_length(), CARD_WIDTH)
    cards = tuple(CARD[move >> shift & CARD_BITS] for shift in reversed(shifts))
    suit = SUITS[move & SUIT_BITS] if naming >> CODE[cards[-1]] & 1 else None
    return Move("play", cards, suit, bool(rules.call_at) and held - len(cards) <= rules.call_at)
