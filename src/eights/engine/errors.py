"""Errors that a user can cause. Each has a stable code, and a sentence fit to show to them."""

import difflib
from collections import Counter
from collections.abc import Iterable
from typing import Any

from eights.catalogue import Message
from eights.catalogue.plain import QUOTE_LENGTH

_LONGEST_PARAMETER = 2000


class EightsError(Exception):
    """The base of every error that bad input raises."""

    def __init__(self, cause: object = "", *details: object) -> None:
        given = cause if isinstance(cause, Message) else Message("verbatim", text=str(cause))
        # Parameters are cached and sent back, and a user's text may be megabytes long.
        params = {
            name: value[:_LONGEST_PARAMETER] if isinstance(value, str) else value
            for name, value in given.params.items()
        }
        self.cause = Message(given.code, **params).with_faces(given.faces)
        self.message = self.cause  # With the place in front, if there is one.
        super().__init__(str(self.cause), *details)

    @property
    def code(self) -> str:
        return self.cause.code

    @property
    def params(self) -> dict[str, Any]:
        params: dict[str, Any] = self.cause.to_dict()["params"]
        return params

    def locate(self, code: str, **place: object) -> None:
        """Put the place where it happened in front of the message."""
        self.message = Message(code, reason=self.message, **place)
        self.args = (str(self.message),)


class NotationError(EightsError):
    """Text that is not a card or a move."""


class IllegalMoveError(EightsError):
    """A readable move that the rules do not allow now."""


class RulesError(EightsError):
    """Rules that cannot be played, or a table that they cannot seat."""

    def __init__(self, reason: Message | str, key: str | None = None) -> None:
        super().__init__(reason)
        self.reason = str(self.cause)
        self.key = key
        if key:
            self.locate("error.at", place=key)


class RecordError(EightsError):
    """A record that cannot be read or replayed. Rounds and moves count from 1."""

    def __init__(
        self, reason: Message | str, round: int | None = None, move: int | None = None
    ) -> None:
        super().__init__(reason)
        self.reason = str(self.cause)
        self.round = round
        self.move = move
        if round or move:
            self.locate("error.at_move" if move else "error.at_round", round=round, move=move)


def suggestion(word: str, known: Iterable[str]) -> Message:
    """A sentence that offers the nearest known word, or else all of them."""
    choices = tuple(known)
    for near in difflib.get_close_matches(word[:QUOTE_LENGTH], choices):
        if _is_mistyped(near, word):
            return Message("error.did_you_mean", word=near)
    return Message("error.choose_from", words=choices)


def _is_mistyped(meant: str, typed: str) -> bool:
    """Whether it starts the same or has a few wrong letters. Sharing some letters is not enough."""
    missing, extra = Counter(meant) - Counter(typed), Counter(typed) - Counter(meant)
    slips = max(missing.total(), extra.total())
    return meant.startswith(typed[:5]) or slips <= max(1, len(meant) // 4)
