"""A row of a table's sequence, and the statement that inserts many at once."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Final, NamedTuple, TypeVar

from sqlalchemy import Connection

MAX_BATCH: Final = 500

_Item = TypeVar("_Item")


class Row(NamedTuple):
    table_id: str
    seq: int
    game: int
    server: str
    at: float
    data: str


def batches(items: Sequence[_Item], size: int = MAX_BATCH) -> Iterator[Sequence[_Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def insert_rows(connection: Connection, rows: Sequence[Row]) -> bool:
    """Insert the rows whose places are free. Were all of them?"""
    statement = _insert_statement(len(rows), connection.dialect.paramstyle)
    return connection.exec_driver_sql(statement, tuple(chain(*rows))).rowcount == len(rows)


@lru_cache(maxsize=MAX_BATCH)
def _insert_statement(count: int, paramstyle: str) -> str:
    """One statement for a whole batch. SQLAlchemy would compile it afresh every time."""
    marks = ", ".join(["?" if paramstyle == "qmark" else "%s"] * len(Row._fields))
    values = ", ".join([f"({marks})"] * count)
    return f"INSERT INTO entries ({', '.join(Row._fields)}) VALUES {values} ON CONFLICT DO NOTHING"
