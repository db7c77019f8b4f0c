"""The pace of play: it moves a session on, step by step, and keeps the scene up to date."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from eights.engine.events import Event
from eights.engine.moves import DRAW, PASS, Move
from eights.engine.view import View
from eights.terminal.preferences import SECONDS_PER_MOVE, Preferences
from eights.terminal.session import Session
from eights.terminal.table.margins import HEADING
from eights.terminal.table.picker import Picker
from eights.terminal.table.scene import Scene, deal_moments
from eights.text.narration import narrate

_LOG_LENGTH = 1000
_PATIENCE_SECONDS = 1.5
# A key pressed once too often by the last player must not show the next one's cards.
_HAND_OVER_SECONDS = 0.4


class Redraw(Protocol):
    def __call__(self, *, has_moved_on: bool = False) -> None: ...


class Conductor:
    def __init__(self, session: Session, preferences: Preferences, redraw: Redraw) -> None:
        self._session, self._preferences, self._redraw = session, preferences, redraw
        view = replace(session.shared_view(), options=None)
        self.scene = Scene(view, session.people[0], session.titles)
        self.caption = ""
        self.is_watched = asyncio.Event()  # Clear while a dialog covers the table.
        self._viewer = session.you
        self._choice: asyncio.Future[Move] | None = None
        self._proceeding = asyncio.Event()
        self._last_told: Event | None = None
        self._keeps_drawing = False

    async def play_round(self) -> None:
        session, scene = self._session, self.scene
        view = session.shared_view()
        scene.log.append(f"{HEADING}Round {view.round}")
        if view.history:
            self._tell(session.news())
            self.caption = scene.log[-1]
        else:
            await self._show_deal(view)
        while (seat := session.shared_view().turn) is not None:
            if seat != self._viewer:
                self._viewer = session.you
            self._show()
            session.move(await (self._person(seat) if seat in session.people else self._bot(seat)))
            self._tell(session.news())
        self._viewer = session.you
        self._show()
        await self._pause(1.2)

    def deal_again(self) -> None:
        """The next round, or after the last a rematch."""
        if self._session.shared_view().game_over:
            self._session.rematch()
            self.scene.log.clear()
        else:
            self._session.next_round()
        self.scene.will_call = self._keeps_drawing = False

    def choose(self, move: Move, *, keep_drawing: bool = False) -> None:
        """Take a person's legal move. The call is theirs to remember, unless they opted out."""
        scene = self.scene
        if move.kind == "play":
            call = scene.will_call or (move.call and self._preferences.auto_call)
            move, scene.will_call = replace(move, call=call), False
        if self._choice and scene.picker:
            scene.picker, self._keeps_drawing = None, keep_drawing
            self._choice.set_result(move)

    def proceed(self) -> bool:
        """Cut short a step of the deal, or end a hand-over. False if there was neither."""
        self._proceeding.set()
        return bool(self.scene.awaited)

    async def _show_deal(self, view: View) -> None:
        self._session.news()
        for step, moment in enumerate(deal_moments(view)):
            self._tell(moment.events)
            self.scene.cuts = tuple(event for event in moment.events if event.kind == "cut")
            if self.scene.cuts:
                self.caption = (
                    "The lowest cards tie, so those players cut again."
                    if step
                    else "Everyone cuts a card, and the lowest deals. Aces are low."
                )
            elif moment.events[0].kind == "drew":
                self.caption = f"When a round starts on {view.top.label}, everyone draws a card."
            await self._show_until_enter(moment.view, "Skip", self._seconds(1.8))
            await self.is_watched.wait()

    async def _bot(self, seat: int) -> Move:
        thought = asyncio.wrap_future(self._session.bot_move(seat))
        try:
            await self._pause(0.5 if self.scene.view.drawn else 1)
            await asyncio.wait([thought], timeout=_PATIENCE_SECONDS)
            if not thought.done():
                name = self.scene.view.players[seat]
                self.caption = f"{name} is thinking… A strong bot's first move takes longer."
                self._redraw()
            move = await thought
        finally:
            thought.cancel()
        await self.is_watched.wait()
        return move

    async def _person(self, seat: int) -> Move:
        view, scene = self._session.view(seat), self.scene
        assert view.options
        if not view.playable and (view.debt or not view.can_draw):
            self._keeps_drawing = False
            who = "You have" if seat == self._viewer else f"{view.players[seat]} has"
            must = "answer, so the debt is drawn" if view.debt else "play or draw, so it is a pass"
            self.caption += f" {who} no card to {must}."
            self._redraw()
            await self._pause(1.5)
            return DRAW if view.debt else PASS
        if self._keeps_drawing and not view.playable:
            await self._pause(0.4)
            return DRAW
        if seat != self._viewer:
            await self._hand_over(seat)
        scene.picker = Picker(view.options, scene.fresh_cards)
        self._choice = asyncio.get_running_loop().create_future()
        self._redraw()
        return await self._choice

    async def _hand_over(self, seat: int) -> None:
        scene = self.scene
        await asyncio.sleep(_HAND_OVER_SECONDS)
        scene.home, scene.will_call = seat, False
        self.caption = f"Pass the keyboard to {scene.view.players[seat]}, and press Enter."
        await self._show_until_enter(scene.view, "Show my cards", None)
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
            sentences.append(
                narrate(event, scene.view.rules, scene.view.players, self._session.you)
            )
            scene.log.append(sentences[-1])
        del scene.log[:-_LOG_LENGTH]
        scene.log_scroll = min(scene.log_scroll, len(scene.log))
        self.caption = " ".join(sentences)

    def _show(self, view: View | None = None) -> None:
        self.scene.view = view or self._session.view(self._viewer)
        self._redraw(has_moved_on=True)
