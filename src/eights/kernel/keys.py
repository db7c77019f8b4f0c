"""The engine's keys as the kernel's fields, and which of them the kernel can play.

A number or a switch is a field of its own name. A choice has a field for each value, such as
`after_draw_drawn`. So a new key needs only its step, marked with `@plays`.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Final, Protocol, TypeVar

import numpy as np

from eights.engine.rules.keys import Key
from eights.engine.rules.settings import CARD_KEYS, GAME_KEYS

_Step = TypeVar("_Step", bound=Callable[..., Any])

CODES: Final = 64  # More than any card's number.
PLAYED_FIELDS: Final[set[str]] = set()


class Numbers(Protocol):
    def __getattr__(self, field: str) -> int: ...


class NumbersByCard(Protocol):
    def __getattr__(self, field: str) -> list[int]: ...


def plays(*fields: str) -> Callable[[_Step], _Step]:
    """Mark the step that plays these fields. Rules that set an unmarked one are refused."""
    PLAYED_FIELDS.update(fields)
    return lambda step: step


def is_flag(key: Key) -> bool:
    return key.kind in ("switch", "choice")


def field_for(key: Key, value: object) -> str:
    return f"{key.name}_{value}".replace("-", "_") if key.kind == "choice" else key.name


def _fields(keys: Iterable[Key]) -> Iterator[str]:
    for key in keys:
        values = key.choices if key.kind == "choice" else [key.default]
        yield from (field_for(key, value) for value in values)


SETTINGS: Final = np.dtype([(field, np.int64) for field in _fields(GAME_KEYS.values())])
CARDS_WITH: Final = np.dtype([(field, np.int64) for field in _fields(CARD_KEYS.values())])
BY_CARD: Final = np.dtype(
    [(key.name, np.int64, CODES) for key in CARD_KEYS.values() if not is_flag(key)]
)
