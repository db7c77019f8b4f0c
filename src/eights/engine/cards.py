"""Cards and their notation."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter
from typing import Final

from eights.engine.errors import NotationError
from eights.engine.text import quoted

RANKS: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS: Final = ("C", "D", "H", "S")
SUIT_NAMES: Final = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SUIT_SYMBOLS: Final = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
COLOURS: Final = {"C": "black", "D": "red", "H": "red", "S": "black"}

_ORDINAL = attrgetter("ordinal")
_RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
# Phones follow a suit symbol with a variation selector.
_SPELLINGS = str.maketrans(
    {"T": "10", "\ufe0e": "", "\ufe0f": ""} | {sign: suit for suit, sign in SUIT_SYMBOLS.items()}
)


class Card(str):
    """A card is its own notation: `Card("t♥") == "10H"`."""

    __slots__ = ("label", "name", "ordinal", "rank", "suit")
    rank: str
    suit: str
    ordinal: int  # The place in DECK: by suit, then by rank with Ace low.
    label: str  # For the eye: 10♥.
    name: str  # For the ear: 10 of hearts.

    def __new__(cls, text: str) -> Card:
        card = _BY_NOTATION.get(text) or _BY_NOTATION.get(standard_spelling(text))
        if card is None:
            raise NotationError(
                f"{quoted(text)} is not a card. Write a rank and a suit, such as 10H or QS."
            )
        return card

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


def rank_name(rank: str) -> str:
    return _RANK_NAMES.get(rank, rank)


def _make_card(ordinal: int) -> Card:
    suit, rank = divmod(ordinal, len(RANKS))
    card = str.__new__(Card, RANKS[rank] + SUITS[suit])
    card.rank, card.suit, card.ordinal = RANKS[rank], SUITS[suit], ordinal
    card.label = card.rank + SUIT_SYMBOLS[card.suit]
    card.name = f"{rank_name(card.rank)} of {SUIT_NAMES[card.suit]}"
    return card


DECK: Final = tuple(_make_card(ordinal) for ordinal in range(len(RANKS) * len(SUITS)))
_BY_NOTATION: dict[str, Card] = {card: card for card in DECK}


def standard_spelling(text: str) -> str:
    """A card, rank or suit as output writes it, from any form that input allows."""
    return text.strip().upper().translate(_SPELLINGS)


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=_ORDINAL))


def a_rank(rank: str) -> str:
    """A rank with its article: an 8, a Queen."""
    return f"{'an' if rank in ('A', '8') else 'a'} {rank_name(rank)}"
