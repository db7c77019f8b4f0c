"""Carries out a table's schedule: bots, timers, absences and deals.

Every server that holds the table runs one. Each step is stored like any other change, so it
happens once whoever tries it, and nothing needs handing over when a server dies.
"""

import asyncio
import logging
import time
from typing import Final

from eights.engine.errors import EightsError
from eights.server.jobs.bot_runner import BotRunner
from eights.server.live.table import Table
from eights.server.tables import commands
from eights.server.tables.clock import Step, mark_absent, next_step
from eights.server.tables.room import Room
from eights.server.tables.state import Entry, TableState

# The server that stored the last row goes first, so that two do not think about the same move.
DEFERENCE_SECONDS: Final = 1.5
RETRY_SECONDS: Final = 1.0

log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, table: Table, bots: BotRunner, grace: float) -> None:
        self._table, self._bots, self._grace = table, bots, grace
        self._alarm: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._room: Room | None = None
        table.on_change = self.plan
        self.plan()

    def plan(self) -> None:
        table = self._table
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        if table.state.room is not self._room:
            self._room = table.state.room
            self._bots.prepare(table.state)
        if table.closed:
            table.on_change = lambda: None
            if self._task:
                self._task.cancel()
        elif self._task is None and (due := self._next_due()) is not None:
            delay = max(0, due - time.time())
            self._alarm = asyncio.get_running_loop().call_later(delay, self._wake)

    def _next_due(self) -> float | None:
        if not self._table.presence.is_stored(self._table.state.room):
            return 0
        step = self._step()
        return step.due if step else None

    def _step(self) -> Step | None:
        state = self._table.state
        step = next_step(state, self._grace)
        if step and state.last and state.last.server != self._table.presence.server:
            return step._replace(due=max(step.due, state.last.at) + DEFERENCE_SECONDS)
        return step

    def _due_step(self) -> Step | None:
        step = self._step()
        return step if step and step.due <= time.time() else None

    def _wake(self) -> None:
        self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        try:
            await self._table.store_presence()
            if step := self._due_step():
                await self._take(step)
        except Exception as error:
            if not isinstance(error, EightsError):
                log.exception("a table's step failed", extra={"table": self._table.id[:6]})
            await asyncio.sleep(RETRY_SECONDS)
        self._task = None
        self.plan()

    async def _take(self, step: Step) -> None:
        game, version = self._table.state.game, self._table.state.version
        move = None
        if step.kind == "move" and game:
            move = str(await self._bots.move(step.level, game.view(game.turn)))

        def decide(state: TableState) -> Entry | None:
            # Meanwhile the person may have come back, or another server may have been quicker.
            current = next_step(state, self._grace)
            if state.version != version or current is None or current.due > time.time():
                return None
            if current.kind == "absent":
                return mark_absent(state, self._grace, time.time())
            if current.kind == "deal":
                return commands.deal_next(state)
            return Entry(move=move, by=current.by) if move else None

        await self._table.commit(decide)
