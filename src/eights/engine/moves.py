"""Moves and their notation."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Final, Literal

from eights.catalogue import Message
from eights.engine.cards import ALL_RANKS, SUIT_COLOURS, SUIT_NAMES, SUITS, Card, standard_spelling
from eights.engine.errors import NotationError

MAX_MOVE_LENGTH: Final = 1000  # Enough for a play of every card that a game can have.

_SUIT_WORDS = {name: suit for names in (SUIT_NAMES, SUIT_COLOURS) for suit, name in names.items()}
_SEAT = re.compile(r"\s*([0-9]{1,2})\s*:(.*)", re.DOTALL)
_PLAY = re.compile(r"play (.+?)(?: demand (\S+))?(?: swap ([0-9]{1,2}))?( call)?")
_PARTS = {"demand", "swap"}


@dataclass(frozen=True, slots=True)
class Move:
    """A seat and its action. `str(move)` is its notation."""

    kind: Literal["play", "draw", "pass", "challenge", "catch", "call"]
    cards: tuple[Card, ...] = ()
    suit: str | None = None
    call: bool = False
    demand: str | None = None  # A rank.
    swap: int | None = None  # The seat to swap hands with.
    seat: int | None = None  # None is the player to move.

    @classmethod
    def parse(cls, text: str) -> Move:
        if len(text) > MAX_MOVE_LENGTH:
            raise _not_a_move(text)
        return _parse(text)

    def by(self, seat: int | None) -> Move:
        """The same action by another seat."""
        return self if seat == self.seat else replace(self, seat=seat)

    def __str__(self) -> str:
        if self.seat is None and self.kind != "play":
            return self.kind
        words: list[str] = [] if self.seat is None else [f"{self.seat}:"]
        words += (self.kind, *self.cards)
        if self.suit:
            words.append(self.suit)
        if self.demand:
            words += ("demand", self.demand)
        if self.swap is not None:
            words += ("swap", str(self.swap))
        if self.call:
            words.append("call")
        return " ".join(words)

    def __repr__(self) -> str:
        return f"<Move {self}>"


DRAW: Final = Move("draw")
PASS: Final = Move("pass")
CHALLENGE: Final = Move("challenge")
CATCH: Final = Move("catch")
CALL: Final = Move("call")
_ONE_WORD: Final = {str(move): move for move in (DRAW, PASS, CHALLENGE, CATCH, CALL)}


@lru_cache(maxsize=2048)
def _parse(text: str) -> Move:
    seated = _SEAT.fullmatch(text)
    action = " ".join((seated[2] if seated else text).lower().split())
    move = _ONE_WORD.get(action) or _parse_play(action)
    if move is None:
        raise _not_a_move(text)
    return move.by(int(seated[1])) if seated else move


def _not_a_move(text: str) -> NotationError:
    return NotationError(Message("error.not_a_move", text=text))


def _parse_play(action: str) -> Move | None:
    parts = _PLAY.fullmatch(action)
    if parts is None:
        return None
    played, demand, swap, call = parts.groups()
    words, demand = played.split(), demand and standard_spelling(demand)
    if _PARTS.intersection(words) or (demand and demand not in ALL_RANKS):
        raise NotationError(Message("error.not_a_play", text=action))
    suit: str | None = _SUIT_WORDS.get(words[-1]) or standard_spelling(words[-1])
    if suit in SUITS and len(words) > 1:
        words.pop()
    else:
        suit = None
    cards = tuple(map(Card, words))
    return Move("play", cards, suit, bool(call), demand, int(swap) if swap else None)
