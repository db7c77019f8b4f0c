"""Records that compiled code can read, declared as classes with typed fields.

A field is a number or another record. It may be annotated with the NumPy type that stores it,
and a list with its length.
"""

from functools import cache
from types import SimpleNamespace
from typing import Annotated, Any, Protocol, TypeAlias, TypeVar, cast, get_args, get_origin

import numpy as np

Array: TypeAlias = np.ndarray[Any, Any]


class Grid(Protocol):
    """Whole numbers in rows and columns."""

    def __getitem__(self, place: tuple[int, int]) -> int: ...
    def __setitem__(self, place: tuple[int, int], number: int) -> None: ...


class Record:
    """It only describes the fields. `blank` and `uncompiled` make the values."""


_Record = TypeVar("_Record", bound=Record)


@cache
def dtype_of(kind: type) -> np.dtype[Any]:
    fields = [(name, *_storage(hint)) for name, hint in kind.__annotations__.items()]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def _storage(hint: Any) -> tuple[Any, tuple[int, ...]]:
    """A field's element type and shape."""
    kind, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    shape = tuple(note for note in notes if isinstance(note, int))
    if stored := [note for note in notes if not isinstance(note, int)]:
        return stored[0], shape
    if get_origin(kind) is list:
        [kind] = get_args(kind)
    if issubclass(kind, Record):
        return dtype_of(kind), shape
    return {int: np.int64, Grid: np.int64, float: np.float64}.get(kind, kind), shape


def blank(kind: type[_Record]) -> _Record:
    """A record of zeros, in NumPy's memory."""
    return cast(_Record, np.zeros(1, dtype_of(cast(type, kind)))[0])


def copied(record: _Record) -> _Record:
    return cast(_Record, cast(np.record, record).copy())


def uncompiled(record: _Record) -> _Record:
    """A copy on which kernel functions run as ordinary Python."""
    return cast(_Record, _as_python(record))


def _as_python(value: Any) -> Any:
    """Whole numbers become Python's, because NumPy's narrow ones would overflow in a shift."""
    if value.dtype.names and value.ndim:
        return [_as_python(record) for record in value]
    if value.dtype.names:
        return SimpleNamespace(**{name: _as_python(value[name]) for name in value.dtype.names})
    if value.ndim and value.dtype == np.float32:
        return value.copy()
    return value.astype(object) if value.ndim > 1 else value.tolist()
