"""Every card there is, and its notation. The rules say which of them a game uses."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter
from typing import Final

from eights.catalogue import Message
from eights.engine.errors import NotationError

RANKS: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
JOKER: Final = "joker"
ALL_RANKS: Final = (*RANKS, JOKER)
SUITS: Final = ("C", "D", "H", "S")
# Moves may be typed with these, in any language.
SUIT_NAMES: Final = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SUIT_COLOURS: Final = {"C": "green", "D": "yellow", "H": "red", "S": "blue"}
SUIT_SYMBOLS: Final = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
COLOURS: Final = {"C": "black", "D": "red", "H": "red", "S": "black"}

_ORDINAL = attrgetter("ordinal")
# Phones follow a suit symbol with a variation selector.
_SPELLINGS = str.maketrans(
    {"T": "10", "\ufe0e": "", "\ufe0f": ""} | {sign: suit for suit, sign in SUIT_SYMBOLS.items()}
)


class Card(str):
    """A card is its own notation: `Card("t♥") == "10H"`."""

    __slots__ = ("colour", "ordinal", "rank", "suit")
    rank: str
    suit: str | None  # A joker has none.
    colour: str
    ordinal: int  # The place in ALL_CARDS: by suit, then by rank with Ace low, and jokers last.

    def __new__(cls, text: str) -> Card:
        card = _BY_NOTATION.get(text) or _BY_NOTATION.get(standard_spelling(text))
        if card is None:
            raise NotationError(Message("error.not_a_card", text=text))
        return card

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)

    @property
    def label(self) -> str:
        """For the eye: 10♥."""
        return str(Message("card.label", card=self))

    @property
    def name(self) -> str:
        """For the ear: 10 of hearts."""
        return str(Message("card.name", card=self))


_BY_NOTATION: dict[str, Card] = {}


def _make_card(notation: str, rank: str, suit: str | None, colour: str) -> Card:
    card = str.__new__(Card, notation)
    card.rank, card.suit, card.colour, card.ordinal = rank, suit, colour, len(_BY_NOTATION)
    _BY_NOTATION[notation] = card
    return card


STANDARD_DECK: Final = tuple(
    _make_card(rank + suit, rank, suit, COLOURS[suit]) for suit in SUITS for rank in RANKS
)
JOKERS: Final = (_make_card("XR", JOKER, None, "red"), _make_card("XB", JOKER, None, "black"))
ALL_CARDS: Final = STANDARD_DECK + JOKERS


def standard_spelling(text: str) -> str:
    """A card, rank or suit as output writes it, from any form that input allows."""
    spelled = text.strip().upper()
    return JOKER if spelled == JOKER.upper() else spelled.translate(_SPELLINGS)


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=_ORDINAL))


def are_neighbours(one: Card, other: Card) -> bool:
    """Whether two cards are of one suit and a rank apart. An Ace is next to a 2 and to a King."""
    if one.suit is None or one.suit != other.suit:
        return False
    return abs(one.ordinal - other.ordinal) in (1, len(RANKS) - 1)


def level_rank(level: int) -> str | None:
    """The rank that is wild at a level of a countdown."""
    return RANKS[level - 1] if level else None
