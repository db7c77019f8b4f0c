"""A row of a table's sequence, and the statements that insert many rows at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, Final, NamedTuple, TypeVar

from sqlalchemy import Connection, Table

MAX_BATCH: Final = 500

_Item = TypeVar("_Item")


class Row(NamedTuple):
    table_id: str
    seq: int
    game: int
    server: str
    at: float
    data: str


# The rows have the table's columns, in order.
Insert = tuple[Table, Sequence[tuple[Any, ...]]]


def batches(items: Sequence[_Item], size: int = MAX_BATCH) -> Iterator[Sequence[_Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def insert_all(connection: Connection, *inserts: Insert) -> bool:
    """Insert the rows whose keys are free. Were all? It stops at a table where they were not."""
    return insert_with(connection.exec_driver_sql, connection.dialect.paramstyle, inserts)


def insert_with(execute: Callable[..., Any], paramstyle: str, inserts: Iterable[Insert]) -> bool:
    for table, rows in inserts:
        statement = _statement(table, len(rows), paramstyle)
        if rows and execute(statement, tuple(chain(*rows))).rowcount != len(rows):
            return False
    return True


@lru_cache(maxsize=MAX_BATCH)
def _statement(table: Table, count: int, paramstyle: str) -> str:
    """One statement for a whole batch. SQLAlchemy would compile it afresh every time."""
    marks = ", ".join(["?" if paramstyle == "qmark" else "%s"] * len(table.columns))
    names, values = ", ".join(table.columns.keys()), ", ".join([f"({marks})"] * count)
    return f"INSERT INTO {table.name} ({names}) VALUES {values} ON CONFLICT DO NOTHING"
