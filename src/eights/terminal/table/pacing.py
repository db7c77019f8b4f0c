"""The pace of play: it moves a table on, step by step, and keeps the scene up to date."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from eights.bots.pauses import SECONDS_PER_MOVE, pause_before_move
from eights.bots.reactions import time_to_react
from eights.catalogue import tr
from eights.client.table import Table
from eights.engine.cards import Card
from eights.engine.events import Event
from eights.engine.moves import DRAW, Move
from eights.engine.view import View
from eights.terminal.preferences import Preferences
from eights.terminal.table.panels import HEADING
from eights.terminal.table.picker import Picker
from eights.terminal.table.scene import Scene, deal_moments
from eights.terminal.wording import about
from eights.text.cards import card_note
from eights.text.narration import card_list, narrate

_LOG_LENGTH = 1000
_NOTES_KEPT = 200
_PATIENCE_SECONDS = 1.5
# A key pressed once too often by the last player must not show the next one's cards.
_HAND_OVER_SECONDS = 0.4


# What moves the table on, once it has won the race against everything else that could.
_Change = Callable[[], Future[None] | None]


class Redraw(Protocol):
    def __call__(self, *, has_moved_on: bool = False) -> None: ...


class Pacer:
    def __init__(self, table: Table, preferences: Preferences, redraw: Redraw) -> None:
        self._table, self._preferences, self._redraw = table, preferences, redraw
        view = replace(table.shared_view(), options=None)
        self.scene = Scene(view, table.people[0], table.titles)
        self.caption = ""
        self.is_watched = asyncio.Event()  # Clear while a dialog covers the table.
        self._viewer = table.you
        self._choice: asyncio.Future[Move] | None = None
        self._interjection: asyncio.Future[Move] | None = None
        self._proceeding = asyncio.Event()
        self._last_told: Event | None = None
        self._keeps_drawing = False

    async def play_round(self) -> None:
        table, scene = self._table, self.scene
        view = table.shared_view()
        scene.log.append(HEADING + tr("terminal.round_number", number=view.round))
        if view.rules.cut_in and table.you is None:
            scene.log.append(tr("terminal.no_cutting_in"))
        if view.history:
            self._tell(table.news())
            self.caption = scene.log[-1]
        else:
            await self._show_deal(view)
        while (seat := table.shared_view().turn) is not None:
            if seat != self._viewer:
                self._viewer = table.you
            self._show()
            await self._next_move(seat)
            self._tell(table.news())
        self._viewer = table.you
        self._show()
        await self._pause(1.2)

    async def deal_again(self) -> None:
        """The next round, or after the last a rematch."""
        is_rematch = self._table.shared_view().game_over
        self.caption = tr("terminal.waiting_for_next_deal")
        await self._await_change(0, self.caption)
        self._table.advance()
        if is_rematch:
            self.scene.log.clear()
        self.scene.will_call = self._keeps_drawing = False

    def choose(self, move: Move, *, keep_drawing: bool = False) -> None:
        """Take a person's legal move. The call is theirs to remember, unless they opted out."""
        scene = self.scene
        waiting = self._choice if move.seat is None else self._interjection
        if waiting is None or waiting.done():
            return
        if move.kind == "play":
            call = scene.will_call or (move.call and self._preferences.auto_call)
            move, scene.will_call = replace(move, call=call), False
        if move.seat is None:
            scene.picker, self._keeps_drawing = None, keep_drawing
        scene.offers = []
        waiting.set_result(move)

    def proceed(self) -> bool:
        """Cut short a step of the deal, or end a hand-over. False if there was neither."""
        self._proceeding.set()
        return bool(self.scene.awaited)

    async def _show_deal(self, view: View) -> None:
        self._table.news()
        for step, moment in enumerate(deal_moments(view)):
            self._tell(moment.events)
            self.scene.cuts = tuple(event for event in moment.events if event.kind == "cut")
            if self.scene.cuts:
                self.caption = (
                    tr("terminal.lowest_cards_tie_those")
                    if step
                    else tr("terminal.everyone_cuts_card_lowest")
                )
            elif moment.events[0].kind == "drew":
                self.caption = about(view.rules, "terminal.when_round_starts", card=view.top)
            await self._show_until_enter(moment.view, tr("terminal.skip"), self._seconds(1.8))
            await self.is_watched.wait()

    async def _next_move(self, seat: int) -> None:
        """Wait for the seat to move, or for whoever is quicker out of turn."""
        table = self._table
        self._interjection = interjection = asyncio.get_running_loop().create_future()
        rivals: list[Coroutine[Any, Any, _Change]] = [
            self._making(interjection),
            self._making(self._bots_reaction()),
        ]
        if seat in table.people:
            rivals += [self._making(self._person(seat)), self._overtaken()]
        else:
            rivals.append(self._other(seat))
        tasks = list(map(asyncio.create_task, rivals))
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            done = [task for task in tasks if task.done()]
            for task in tasks:
                task.cancel()
        self.scene.awaited = ""
        if sending := done[0].result()():
            await asyncio.wrap_future(sending)

    async def _making(self, move: Awaitable[Move]) -> _Change:
        return partial(self._table.move, await move)

    async def _overtaken(self) -> _Change:
        await asyncio.wrap_future(self._table.overtaken())
        return self._table.advance

    async def _bots_reaction(self) -> Move:
        reaction = await asyncio.wrap_future(self._table.reaction(self._preferences.speed))
        if reaction is None:
            return await asyncio.Future()
        await asyncio.sleep(reaction.seconds)
        await self.is_watched.wait()
        return reaction.move

    async def _other(self, seat: int) -> _Change:
        view, speed = self.scene.view, self._preferences.speed
        pause = pause_before_move(speed, has_drawn=view.drawn > 0, opens_round=not view.history)
        if set(self._table.people) & set(view.in_round):
            pause = max(pause, time_to_react(view, speed))
        excuse = tr("terminal.name_is_thinking_label", name=view.players[seat])
        await self._await_change(0 if self._table.has_own_pace else pause, excuse)
        return self._table.advance

    async def _await_change(self, pause: float, excuse: str) -> None:
        change = asyncio.wrap_future(self._table.next_change())
        try:
            await asyncio.sleep(pause)
            await asyncio.wait([change], timeout=_PATIENCE_SECONDS)
            if not change.done():
                self.caption = excuse
                self._redraw()
            await change
        finally:
            change.cancel()
        await self.is_watched.wait()

    async def _person(self, seat: int) -> Move:
        view, scene = self._table.view(seat), self.scene
        assert view.options
        if move := view.options.automatic:
            self._keeps_drawing = False
            self.caption += " " + _why_automatic(view)
            self._redraw()
            await asyncio.sleep(time_to_react(view, self._preferences.speed))
            await self._pause(1.5)
            return move
        if self._keeps_drawing and not view.playable:
            await self._pause(0.4)
            return DRAW
        if seat != self._viewer:
            await self._hand_over(seat)
        scene.picker = scene.picker or Picker(view.options, scene.fresh_cards)
        self._choice = asyncio.get_running_loop().create_future()
        self._redraw()
        return await self._choice

    async def _hand_over(self, seat: int) -> None:
        scene = self.scene
        await asyncio.sleep(_HAND_OVER_SECONDS)
        scene.home, scene.will_call = seat, False
        self.caption = tr("terminal.pass_keyboard_name_press", name=scene.view.players[seat])
        await self._show_until_enter(scene.view, tr("terminal.show_my_cards"), None)
        self._viewer = seat
        self._show()

    async def _show_until_enter(self, view: View, label: str, seconds: float | None) -> None:
        self.scene.awaited = label
        self._proceeding.clear()
        self._show(view)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._proceeding.wait(), seconds)
        self.scene.awaited = ""

    async def _pause(self, moves: float) -> None:
        await asyncio.sleep(self._seconds(moves))
        await self.is_watched.wait()

    def _seconds(self, moves: float) -> float:
        return moves * SECONDS_PER_MOVE[self._preferences.speed]

    def _tell(self, events: Sequence[Event]) -> None:
        """Add to the log. A run of draws in one turn shares a line."""
        scene, sentences = self.scene, []
        for event in events:
            last = self._last_told
            if last and last.reason == event.reason == "turn" and last.seat == event.seat:
                event = replace(event, cards=last.cards + event.cards, count=(last.count or 0) + 1)
                scene.log.pop()
            elif scene.log_scroll:
                scene.log_scroll += 1
            self._last_told = event
            sentences.append(narrate(event, scene.view.rules, scene.view.players, self._table.you))
            scene.log.append(sentences[-1])
            if event.kind == "played" and (note := self._first_note(event.cards[-1])):
                sentences.append(note)
                scene.log.append(note)
        del scene.log[:-_LOG_LENGTH]
        scene.log_scroll = min(scene.log_scroll, len(scene.log))
        self.caption = " ".join(sentences)

    def _first_note(self, card: Card) -> str:
        """What a special card does, the first time that this player sees one played."""
        note, explained = card_note(self.scene.view.rules, card), self._preferences.explained
        if not note or note in explained:
            return ""
        self._preferences.remember(explained=[*explained, note][-_NOTES_KEPT:])
        return f"{card_list([card], self.scene.view.rules)}: {note}"

    def _show(self, view: View | None = None) -> None:
        scene = self.scene
        scene.view, scene.offers = view or self._table.view(self._viewer), self._table.offers()
        # Someone else's catch leaves the cards that were being chosen as they are.
        if scene.picker and not scene.picker.follows(scene.view.options):
            scene.picker = None
        self._redraw(has_moved_on=True)


def _why_automatic(view: View) -> str:
    if view.debt:
        return tr("terminal.there_no_card_answer")
    if view.halted:
        return tr("terminal.there_no_card_answer_with_turn")
    return tr("terminal.there_no_card_play")
