"""Takes a table's steps when they fall due: bots' moves, timeouts, absences and deals.

Every server that holds the table runs one. Each step is stored like any other change, so it
happens once whoever tries it, and nothing needs handing over when a server dies.
"""

import asyncio
import logging
from typing import Final

from eights.bots import Decision, needs_kernel
from eights.engine.errors import EightsError
from eights.server.jobs.bot_runner import BotRunner
from eights.server.live.table import LiveTable
from eights.server.tables import steps
from eights.server.tables.entries import Entry
from eights.server.tables.room import Room
from eights.server.tables.state import TableState
from eights.server.tables.steps import Step
from eights.server.tables.waits import current_wait

# The server that stored the last row goes first, so that two do not search for the same move.
DEFERENCE_SECONDS: Final = 1.5
RETRY_SECONDS: Final = 1.0

log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, table: LiveTable, bots: BotRunner) -> None:
        self._table, self._bots = table, bots
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = 0.0
        self._task: asyncio.Task[None] | None = None
        self._room: Room | None = None
        self._search: asyncio.Task[Decision] | None = None
        self._search_is_for = (-1, "")  # A version of the game, and a level.
        table.on_change, table.on_move = self.plan, self._after_move
        self.plan()

    def plan(self) -> None:
        table = self._table
        if table.closed:
            table.on_change = table.on_move = lambda: None
            for pending in (self._alarm, self._task, self._search):
                if pending:
                    pending.cancel()
            self._alarm = self._task = self._search = None  # A cancelled task refers back to this.
            return
        if table.state.room is not self._room:
            self._room = table.state.room
            self._bots.prepare(table.state)
        if self._task:
            return
        if table.owes_result or table.presence.has_news(table.state.room):
            self._wake_by(0)
        elif step := self._step():
            self._wake_by(step.due)
            if step.kind == "move" and needs_kernel(step.level) and self._goes_first():
                self._search_for(step)  # The bot's pause is its time to think.

    def _after_move(self) -> None:
        """Most moves only put the end of the wait off, and the alarm that is set will find that."""
        wait = current_wait(self._table.state)
        bots_may_react = self._table.state.rules.has_moves_out_of_turn
        if bots_may_react or not (self._alarm and wait and wait.kind == "turn" and wait.deadline):
            self.plan()
        elif wait.deadline < self._alarm_at:
            self._wake_by(wait.deadline)

    def _goes_first(self) -> bool:
        last = self._table.state.last
        return last is None or last.server == self._table.presence.server

    def _step(self) -> Step | None:
        state = self._table.state
        is_running = state.is_gathering or self._table.presence.is_attended(state.room)
        step = steps.next_step(state) if is_running else None
        if step and state.last and not self._goes_first():
            return step._replace(due=max(step.due, state.last.at) + DEFERENCE_SECONDS)
        return step

    def _wake_by(self, due: float) -> None:
        """An earlier alarm stays, since most moves only put the next step off."""
        if self._alarm is None or due < self._alarm_at:
            if self._alarm:
                self._alarm.cancel()
            self._alarm, self._alarm_at = self._table.environment.call_at(due, self._wake), due

    def _wake(self) -> None:
        self._alarm = None
        self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        table = self._table
        try:
            if table.owes_result or table.presence.has_news(table.state.room):
                await table.commit(table.presence_entry)
            step = self._step()
            if step and step.due <= table.environment.now():
                await self._take(step)
        except Exception as error:
            if not isinstance(error, EightsError):
                log.exception("a table's step failed", extra={"table": table.id[:6]})
            self._search_is_for = (-1, "")
            await asyncio.sleep(RETRY_SECONDS)
        self._task = None
        self.plan()

    async def _take(self, step: Step) -> None:
        environment, version = self._table.environment, self._table.state.version
        choice = await self._search_for(step) if step.kind == "move" else None

        def decide(state: TableState) -> Entry | None:
            # Meanwhile the person may have come back, or another server may have been quicker.
            current = steps.next_step(state)
            if state.version != version or current is None or current.due > environment.now():
                return None
            if current.kind != "move":
                return steps.take(state, current, environment)
            if choice is None:
                return None
            return steps.bot_move(state, current, choice)

        await self._table.commit(decide)

    def _search_for(self, step: Step) -> asyncio.Task[Decision]:
        """The search for the move that is due, started if it has not been."""
        state = self._table.state
        if self._search is None or self._search_is_for != (state.version, step.level):
            assert state.game
            if self._search:
                self._search.cancel()
            view, pause = state.game.view(state.game.turn), step.due - self._table.environment.now()
            self._search = asyncio.create_task(self._bots.move(step.level, view, max(0, pause)))
            self._search_is_for = (state.version, step.level)
        return self._search
