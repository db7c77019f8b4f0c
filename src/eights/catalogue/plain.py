"""Helpers for plain text: making what users wrote safe to show, and English for the commands."""

import re
from collections.abc import Iterable

# Controls, line separators, overrides of writing direction, and halves of surrogate pairs.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL_PICTURES = 0x2400
QUOTE_LENGTH = 40


def printable(text: str) -> str:
    """Replace each character that could steer a terminal with a visible sign."""
    return _UNPRINTABLE.sub(
        lambda found: chr(_CONTROL_PICTURES + ord(found[0])) if found[0] < " " else "\ufffd", text
    )


def quoted(text: str) -> str:
    """A user's text, short and safe enough for an error message."""
    return f"'{printable(text[:QUOTE_LENGTH])}{'…' * (len(text) > QUOTE_LENGTH)}'"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *rest, last = items
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
