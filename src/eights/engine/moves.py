"""Moves and their notation."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Final, Literal

from eights.catalogue import Message
from eights.engine.cards import SUIT_NAMES, SUITS, Card, standard_spelling
from eights.engine.errors import NotationError

MAX_MOVE_LENGTH: Final = 200

_SUIT_WORDS = {name: suit for suit, name in SUIT_NAMES.items()}


@dataclass(frozen=True, slots=True)
class Move:
    """A play, a draw or a pass. `str(move)` is its notation."""

    kind: Literal["play", "draw", "pass"]
    cards: tuple[Card, ...] = ()
    suit: str | None = None
    call: bool = False

    @classmethod
    def parse(cls, text: str) -> Move:
        if len(text) > MAX_MOVE_LENGTH:
            raise _not_a_move(text)
        return _parse(text)

    def __str__(self) -> str:
        return " ".join(filter(None, (self.kind, *self.cards, self.suit, self.call * "call")))

    def __repr__(self) -> str:
        return f"<Move {self}>"


DRAW: Final = Move("draw")
PASS: Final = Move("pass")


@lru_cache(maxsize=4096)
def _parse(text: str) -> Move:
    match text.lower().split():
        case ["draw"]:
            return DRAW
        case ["pass"]:
            return PASS
        case ["play", *cards, "call"] if cards:
            return _parse_play(cards, call=True)
        case ["play", *cards] if cards:
            return _parse_play(cards, call=False)
    raise _not_a_move(text)


def _not_a_move(text: str) -> NotationError:
    return NotationError(Message("error.not_a_move", text=text))


def _parse_play(words: list[str], *, call: bool) -> Move:
    suit = _SUIT_WORDS.get(words[-1]) or standard_spelling(words[-1])
    if suit in SUITS and len(words) > 1:
        return Move("play", tuple(map(Card, words[:-1])), suit, call)
    return Move("play", tuple(map(Card, words)), None, call)
