"""Bots' moves and hints. Search runs in worker processes, and shrinks when they fall behind."""

import asyncio
import logging
from random import Random
from typing import Final

from eights.bots import make_bot, warm_up
from eights.engine.moves import Move
from eights.engine.view import View
from eights.server.errors import RefusedError
from eights.server.jobs.workers import Workers
from eights.server.ops import metrics
from eights.server.tables.state import TableState

QUICK_LEVELS: Final = ("random", "greedy")  # These cost less than sending them anywhere.
MAX_WAITING: Final = 16  # For each worker.
MOVE_SECONDS: Final = 4
HINT_SECONDS: Final = 20

log = logging.getLogger(__name__)


class BotRunner:
    def __init__(self, workers: int) -> None:
        self.workers = Workers("bots", workers, niceness=5, warm_up=warm_up)
        self._rng = Random()
        self._is_stalled = False  # A search came too late, and the queue has not emptied since.

    def prepare(self, state: TableState) -> None:
        """Have the kernel ready before a bot or a hint at this table needs it."""
        room = state.room
        searches = any(seat.bot and seat.bot not in QUICK_LEVELS for seat in room.seats)
        if searches or (state.game and room.has_hints and room.is_on_screen):
            self.workers.prepare()

    @property
    def effort(self) -> float:
        """Full while a worker is free, then less with the queue, so that the wait stays short."""
        self._is_stalled &= self.workers.jobs > 0
        waiting = self.workers.jobs // self.workers.size
        return 0 if self._is_stalled or waiting >= MAX_WAITING else 1 / (1 + waiting) ** 2

    async def move(self, level: str, view: View) -> Move:
        """The bot's move, or the medium bot's if searching would hold up the table."""
        if level in QUICK_LEVELS:
            return make_bot(level)(view, self._rng)
        if effort := self.effort:
            try:
                async with asyncio.timeout(MOVE_SECONDS):
                    move = await self.workers.run(_search, level, view, effort)
            except Exception as error:
                self._is_stalled = True
                log.warning("a bot moved without search", extra={"error": type(error).__name__})
            else:
                metrics.SEARCHES.labels("full" if effort == 1 else "reduced").inc()
                return move
        metrics.SEARCHES.labels("none").inc()
        return make_bot("greedy")(view, self._rng)

    async def hint(self, view: View, seed: int) -> tuple[Move, str]:
        if effort := self.effort:
            try:
                async with asyncio.timeout(HINT_SECONDS):
                    return await self.workers.run(_hint, view, seed, effort)
            except TimeoutError:
                pass
        raise RefusedError(503, "The coach is busy or still warming up. Try again shortly.")


def _search(level: str, view: View, effort: float) -> Move:
    return make_bot(level, effort)(view, Random())


def _hint(view: View, seed: int, effort: float) -> tuple[Move, str]:
    from eights.analysis.hints import hint

    advice = hint(view, Random(seed), effort)
    return advice.move, advice.reason
