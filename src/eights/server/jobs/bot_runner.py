"""Bots' moves and hints. Search runs in worker processes, and is cut short only if it is late."""

import asyncio
import logging
import time
from collections.abc import Callable
from random import Random
from typing import Any, Final

from eights.bots import Decision, decide, needs_kernel, warm_up
from eights.engine.errors import EightsError
from eights.engine.moves import Move
from eights.engine.view import View
from eights.server.errors import RefusedError
from eights.server.jobs.workers import Workers
from eights.server.ops import metrics
from eights.server.tables.state import TableState

LATE_SECONDS: Final = 2  # How long after its pause a bot may go on searching.
ANSWER_SECONDS: Final = 0.5  # For a search that has been cut short to hand in its move.
HINT_SECONDS: Final = 10
LOAD_SECONDS: Final = 6  # A worker that takes longer to start is compiling, and is not waited for.

log = logging.getLogger(__name__)


class BotRunner:
    def __init__(self, workers: int) -> None:
        self.workers = Workers("bots", workers, niceness=5, warm_up=warm_up)
        self._rng = Random()

    def prepare(self, state: TableState) -> None:
        """Have the kernel ready before a bot or a hint at this table needs it."""
        room = state.room
        searches = any(seat.bot and needs_kernel(seat.bot) for seat in room.seats)
        if searches or (state.game and room.has_hints and room.is_on_screen):
            self.workers.prepare()

    async def move(self, level: str, view: View, pause: float) -> Decision:
        """The bot may think through its pause. If it is late it plays without search."""
        if not needs_kernel(level):
            return decide(level, view, self._rng)
        seconds = pause + LATE_SECONDS
        deadline = time.time() + seconds
        found = await self._in_time(
            seconds + ANSWER_SECONDS, decide, level, view, Random(), deadline
        )
        metrics.SEARCHES.labels(
            "none" if not found else "full" if found.full_strength else "reduced"
        ).inc()
        return found or decide(level, view, self._rng, effort=0)

    async def hint(self, view: View, seed: int) -> tuple[Move, str, bool]:
        """The advice, its reason, and whether it was searched for."""
        if found := await self._in_time(HINT_SECONDS, _hint, view, seed, 1):
            return found[0], found[1], True
        return *await asyncio.to_thread(_hint, view, seed, 0), False

    async def _in_time(self, seconds: float, function: Callable[..., Any], *args: Any) -> Any:
        """A worker's answer, or None if it gives none in time."""
        self.workers.prepare()
        if self.workers.starting_for > LOAD_SECONDS:
            return None
        try:
            async with asyncio.timeout(seconds):
                return await self.workers.run(function, *args)
        except (TimeoutError, RefusedError):
            return None
        except (EightsError, RuntimeError):
            log.exception("a search failed")
            return None


def _hint(view: View, seed: int, effort: float) -> tuple[Move, str]:
    from eights.analysis.hints import hint

    advice = hint(view, Random(seed), effort)
    return advice.move, advice.reason
