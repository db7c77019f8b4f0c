"""Puzzles and solvers' progress in the database."""

import json
import secrets
import time
import zlib
from dataclasses import asdict
from datetime import date
from typing import Final

from sqlalchemy import Connection, delete, select

from eights.analysis.puzzles.progress import Progress
from eights.analysis.puzzles.puzzle import Puzzle
from eights.catalogue import Message
from eights.server.errors import RefusedError
from eights.server.storage import Store
from eights.server.storage.database import upsert
from eights.server.storage.schema import puzzle_progress, puzzles

MOST_KEPT: Final = 2000  # Besides the daily ones.
DAYS_KEPT: Final = 30


async def add(
    store: Store, puzzle: Puzzle, today: date, daily: tuple[str, date] | None = None
) -> str:
    """Store it, and clear old ones away. Of two for one game and day, the first stays."""
    id, data = secrets.token_hex(8), zlib.compress(json.dumps(asdict(puzzle)).encode())
    row = {"id": id, "data": data, "created_at": time.time()}
    if daily:
        row |= {"preset": daily[0], "day": daily[1].toordinal()}
    others = select(puzzles.c.id).where(puzzles.c.day.is_(None))
    oldest = others.order_by(puzzles.c.created_at.desc()).offset(MOST_KEPT)
    is_old = puzzles.c.id.in_(oldest) | (puzzles.c.day < today.toordinal() - DAYS_KEPT)

    def work(connection: Connection) -> None:
        connection.execute(upsert(connection, puzzles).values(row).on_conflict_do_nothing())
        connection.execute(delete(puzzles).where(is_old))

    await store.write(work)
    return id


async def of_day(store: Store, preset: str, day: date) -> str | None:
    is_it = (puzzles.c.preset == preset, puzzles.c.day == day.toordinal())
    found = await store.read(select(puzzles.c.id).where(*is_it))
    return found[0].id if found else None


async def read(store: Store, id: str) -> tuple[Puzzle, str | None, date | None]:
    """A puzzle, with its game and its day if it is a daily one."""
    found = await store.read(select(puzzles).where(puzzles.c.id == id)) if id.isalnum() else ()
    if not found:
        raise RefusedError(404, Message("puzzle.not_found"))
    [row] = found
    puzzle = Puzzle(**json.loads(zlib.decompress(row.data)))
    return puzzle, row.preset, row.day and date.fromordinal(row.day)


async def progress_of(store: Store, player: str | None) -> Progress:
    own = select(*puzzle_progress.c[Progress._fields]).where(puzzle_progress.c.player == player)
    found = await store.read(own) if player else ()
    return Progress(*found[0]) if found else Progress()


async def keep_progress(store: Store, player: str, progress: Progress) -> None:
    def work(connection: Connection) -> None:
        new = upsert(connection, puzzle_progress).values(player=player, **progress._asdict())
        key = puzzle_progress.primary_key
        connection.execute(new.on_conflict_do_update(index_elements=key, set_=progress._asdict()))

    await store.write(work)
