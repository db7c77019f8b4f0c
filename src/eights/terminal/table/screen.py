"""The table as a screen: its layout, and what each key and click does."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from eights.catalogue.plain import counted
from eights.engine.errors import EightsError
from eights.engine.moves import DRAW, PASS, Move
from eights.terminal.dialogs import HelpDialog, OptionsDialog, SuitDialog
from eights.terminal.drawing.canvas import Canvas, Drawing
from eights.terminal.preferences import SECONDS_PER_MOVE, Preferences
from eights.terminal.results import ResultDialog
from eights.terminal.session import Session
from eights.terminal.table.centre import paint_centre
from eights.terminal.table.conductor import Conductor
from eights.terminal.table.hand import paint_hand
from eights.terminal.table.margins import paint_buttons, paint_log, paint_scores, paint_title
from eights.terminal.table.picker import Picker
from eights.terminal.table.scene import Scene
from eights.terminal.table.seats import paint_home, paint_seats
from eights.text.cards import card_note
from eights.text.narration import card_list, move_in_words


class TableScreen(Screen[None]):
    """It is dismissed when the player leaves for the start screen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1, False)"),
        Binding("right", "step(1, False)"),
        Binding("up,shift+tab", "step(-1, True)"),
        Binding("down,tab", "step(1, True)"),
        Binding("enter", "confirm"),
        Binding("space", "pick"),
        Binding("escape,backspace", "put_back"),
        Binding("d,D", "draw"),
        Binding("u,U", "draw_on"),
        Binding("p,P", "pass"),
        Binding("l,L", "call"),
        Binding("h,H", "hint"),
        Binding("s,S", "change_speed"),
        Binding("o,O", "options"),
        Binding("question_mark,f1", "help"),
        Binding("q,Q", "app.quit"),
        Binding("pageup", "scroll_log(3)"),
        Binding("pagedown", "scroll_log(-3)"),
    ]

    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(classes="-crowded" * (len(session.shared_view().players) > 7))
        self.session, self._preferences = session, preferences
        self.conductor = Conductor(session, preferences, self._redraw)
        self.scene = self.conductor.scene
        self._notice = ("", "")  # An answer to the last key, and its style.
        self._message = Static(id="message")

    def compose(self) -> ComposeResult:
        def drawing(paint: Callable[[Canvas, Scene], None], id: str) -> Drawing:
            return Drawing(lambda canvas: paint(canvas, self.scene), id)

        yield drawing(paint_title, "title")
        with Horizontal(id="room"):
            with Vertical():
                yield drawing(paint_seats, "seats")
                with Horizontal(id="middle"):
                    yield drawing(paint_centre, "centre")
                    yield drawing(paint_log, "log")
                yield drawing(paint_home, "home")
                yield drawing(paint_hand, "hand")
                yield self._message
            with Vertical(id="side"):
                scores = drawing(paint_scores, "scores")
                scores.styles.height = len(self.scene.view.players) + 2
                yield scores
                yield drawing(paint_log, "long-log")
        yield drawing(paint_buttons, "buttons")

    @work
    async def on_mount(self) -> None:
        try:
            while True:
                await self.conductor.play_round()
                if not await self.app.push_screen_wait(ResultDialog(self.session)):
                    break
                self.conductor.deal_again()
        except EightsError as error:
            self.app.exit(error)
        else:
            self.dismiss()

    def on_screen_suspend(self) -> None:
        self.conductor.is_watched.clear()

    def on_screen_resume(self) -> None:
        self.conductor.is_watched.set()
        self._redraw()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_scroll_log(1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_scroll_log(-1)

    def action_step(self, direction: int, playable_only: bool) -> None:
        if picker := self.scene.picker:
            picker.step(direction, playable_only=playable_only)
            self._answer("")

    def action_point(self, place: int) -> None:
        picker = self.scene.picker
        if picker and place != picker.cursor and place < len(picker.turn.hand):
            picker.cursor = place
            self._answer("")

    def action_pick(self, place: int | None = None) -> None:
        """Pick a card or put it back. One that nothing can follow is played at once."""
        if self.conductor.proceed() or not (picker := self._picker()):
            return
        if place is not None:
            self.action_point(place)
        refusal = picker.toggle()
        self._answer(refusal or "", "refusal")
        if not refusal and len(picker.stack) == 1 and not picker.open_places():
            self.action_play_stack()

    def action_confirm(self) -> None:
        picker = self.scene.picker
        if picker and picker.stack and picker.cursor not in picker.open_places():
            self.action_play_stack()
        else:
            self.action_pick()

    def action_play_stack(self) -> None:
        picker = self.scene.picker
        if not picker or not picker.stack or not self.is_active:
            return
        if picker.turn.names_suit(picker.cards):
            self.app.push_screen(SuitDialog(picker.turn, picker.cards), partial(self._play, picker))
        else:
            self.conductor.choose(picker.turn.play(picker.cards))

    def action_put_back(self) -> None:
        if self.scene.picker:
            self.scene.picker.stack.clear()
        self._answer("")

    def action_draw(self) -> None:
        self._try(DRAW)

    def action_pass(self) -> None:
        self._try(PASS)

    def action_draw_on(self) -> None:
        if picker := self._picker():
            if picker.turn.playable:
                self._answer("You already have a card to play.", "refusal")
            else:
                self.conductor.choose(DRAW, keep_drawing=True)

    def action_call(self) -> None:
        scene = self.scene
        if not scene.view.rules.call_at:
            self._answer("These rules have no call.", "refusal")
        elif scene.view.seat is not None:
            scene.will_call = not scene.will_call
            call = "will" if scene.will_call else "will not"
            self._answer(f'You {call} call "last turn" with your next play.')

    @work(exclusive=True, group="hint")
    async def action_hint(self) -> None:
        if not self.session.hints_allowed:
            self._answer("Hints are off. Press o to switch them on.", "refusal")
        elif picker := self._picker():
            self._answer("Working out a hint…")
            hint = await asyncio.wrap_future(self.session.hint(self.scene.home))
            if picker is self.scene.picker:
                if hint.move.cards and not picker.stack:
                    picker.cursor = picker.turn.hand.index(hint.move.cards[0])
                self._answer(
                    f"Hint: {move_in_words(hint.move, picker.turn.rules)}. {hint.reason}", "hint"
                )

    def action_change_speed(self) -> None:
        speeds = list(SECONDS_PER_MOVE)
        speed = speeds[(speeds.index(self._preferences.speed) + 1) % len(speeds)]
        self._preferences.remember(speed=speed)
        self._answer(f"Bots now move at {speed} speed.")

    def action_scroll_log(self, entries: int) -> None:
        scene = self.scene
        scene.log_scroll = max(0, min(scene.log_scroll + entries, len(scene.log) - 3))
        self._redraw()

    def action_help(self) -> None:
        self.app.push_screen(HelpDialog(self.scene.view.rules))

    def action_options(self) -> None:
        def closed(is_leaving: bool | None) -> None:
            if is_leaving:
                self.dismiss()

        self.app.push_screen(OptionsDialog(self.session, self._preferences), closed)

    def _picker(self) -> Picker | None:
        """The choice being made. If it is not the time for one, the player is told why."""
        view = self.scene.view
        if not self.scene.awaited and view.turn not in (None, view.seat):
            self._answer(view.refusal(DRAW) or "")
        return self.scene.picker

    def _try(self, move: Move) -> None:
        if not (picker := self._picker()):
            return
        if refusal := picker.turn.refusal(move):
            self._answer(str(refusal), "refusal")
        else:
            self.conductor.choose(move)

    def _play(self, picker: Picker, suit: str | None) -> None:
        if suit and picker is self.scene.picker and picker.stack:
            self.conductor.choose(picker.turn.play(picker.cards, suit))
        else:
            self.action_put_back()

    def _answer(self, text: str, style: str = "") -> None:
        self._notice = (text, style)
        self._redraw()

    def _redraw(self, *, has_moved_on: bool = False) -> None:
        if has_moved_on:
            self._notice = ("", "")
        scene = self.scene
        scene.speed, scene.hints_allowed = self._preferences.speed, self.session.hints_allowed
        if warning := self.session.take_warning():
            self.notify(warning, severity="error", timeout=15, markup=False)
        scene.is_saved = not self.session.save_error
        if self._notice[0]:
            text, style = self._notice
        elif scene.picker:
            text, style = _guidance(scene.picker), ""
        else:
            text, style = self.conductor.caption, "caption"
        self._message.set_classes(style)
        self._message.update(Content(text))
        for drawing in self.query(Drawing):
            drawing.redraw()


def _guidance(picker: Picker) -> str:
    turn = picker.turn
    if picker.stack:
        more = " Pick another card to go on top, or play now." * bool(picker.open_places())
        return f"Playing {card_list(picker.cards)}.{more}"
    if turn.owed.cards:
        return f"You owe {counted(turn.owed.cards, 'card')}: pass the debt on, or draw."
    limit = turn.rules.draw_limit
    draws = f" You have drawn {len(turn.drawn)} of {limit}." * bool(turn.drawn and limit)
    card = turn.hand[picker.cursor]
    if not turn.playable:
        return f"You have nothing to play, so draw.{draws}"
    if note := card_note(turn.rules, card):
        return f"{card.label}: {note}"
    return f"Your turn: choose a card marked ▲.{draws}"
