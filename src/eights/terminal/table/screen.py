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

from eights.bots.pauses import SECONDS_PER_MOVE
from eights.catalogue import Message, render, tr
from eights.client.table import Table
from eights.engine.errors import EightsError
from eights.engine.moves import CALL, CATCH, CHALLENGE, DRAW, PASS, Move
from eights.engine.view import View
from eights.terminal.dialogs import HelpDialog, OptionsDialog
from eights.terminal.drawing.canvas import Canvas, Drawing
from eights.terminal.preferences import Preferences, speed_label
from eights.terminal.results import ResultDialog
from eights.terminal.table.centre import paint_centre
from eights.terminal.table.endings import ask_ending
from eights.terminal.table.hand import paint_hand
from eights.terminal.table.pacing import Pacer
from eights.terminal.table.panels import (
    paint_buttons,
    paint_log,
    paint_quick_moves,
    paint_scores,
    paint_title,
)
from eights.terminal.table.picker import Picker
from eights.terminal.table.scene import Scene
from eights.terminal.table.seats import paint_home, paint_seats
from eights.terminal.wording import about
from eights.text.cards import card_note
from eights.text.narration import call_word, card_list, move_in_words, needed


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
        Binding("c,C", "catch"),
        Binding("x,X", "cut_in"),
        Binding("b,B", "challenge"),
        Binding("h,H", "hint"),
        Binding("s,S", "change_speed"),
        Binding("o,O", "options"),
        Binding("question_mark,f1", "help"),
        Binding("q,Q", "app.quit"),
        Binding("pageup", "scroll_log(3)"),
        Binding("pagedown", "scroll_log(-3)"),
    ]

    def __init__(self, table: Table, preferences: Preferences) -> None:
        super().__init__(classes="-crowded" * (len(table.shared_view().players) > 7))
        self.table, self._preferences = table, preferences
        self.pacer = Pacer(table, preferences, self._redraw)
        self.scene = self.pacer.scene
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
        if self.scene.view.rules.quick_moves:
            yield drawing(paint_quick_moves, "quick")
        yield drawing(paint_buttons, "buttons")

    @work
    async def on_mount(self) -> None:
        # A server's table has news between moves too, such as who is away.
        if self.table.has_own_pace:
            self.set_interval(1, self._redraw)
        try:
            while True:
                await self.pacer.play_round()
                if not await self.app.push_screen_wait(ResultDialog(self.table)):
                    break
                await self.pacer.deal_again()
        except EightsError as error:
            self.app.exit(error)
        else:
            self.dismiss()

    def on_key(self) -> None:
        self.table.attend()

    def on_screen_suspend(self) -> None:
        self.pacer.is_watched.clear()

    def on_screen_resume(self) -> None:
        self.pacer.is_watched.set()
        self._redraw()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_scroll_log(1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_scroll_log(-1)

    def action_step(self, direction: int, playable_only: bool) -> None:
        if picker := self.scene.picker:
            picker.step(direction, playable_only=playable_only)
            self._forget_advice_to_hold_back(picker)
            self._answer("")

    def action_point(self, place: int) -> None:
        picker = self.scene.picker
        if picker and place != picker.cursor and place < len(picker.turn.hand):
            picker.cursor = place
            self._forget_advice_to_hold_back(picker)
            self._answer("")

    def action_pick(self, place: int | None = None) -> None:
        """Pick a card or put it back. One that nothing can follow is played at once."""
        if self.pacer.proceed() or not (picker := self._picker()):
            return
        if place is not None:
            self.action_point(place)
        refusal = picker.toggle()
        self._answer(refusal or "", "refusal")
        if not refusal and len(picker.stack) == 1 and not picker.open_places():
            self.action_play_stack()

    def action_confirm(self) -> None:
        picker = self.scene.picker
        if picker and picker.advice and not picker.advice.cards and not picker.stack:
            self._try(picker.advice)
        elif picker and picker.stack and picker.cursor not in picker.open_places():
            self.action_play_stack()
        else:
            self.action_pick()

    def action_play_stack(self) -> None:
        picker = self.scene.picker
        if not picker or not picker.stack or not self.is_active:
            return
        played = partial(self._play, picker)
        ask_ending(self.app, self.scene.view, picker.turn, picker.cards, picker.advice, played)

    def action_catch(self) -> None:
        if offer := next((offer for offer in self.scene.offers if offer.can_catch), None):
            self.pacer.choose(CATCH.by(offer.seat))
        elif self.scene.view.rules.allows_catching:
            self._answer(tr("refusal.nobody_to_catch"), "refusal")

    def action_cut_in(self) -> None:
        view = self.scene.view
        offer = next((offer for offer in self.scene.offers if offer.cut_in_card), None)

        def cut_in(move: Move | None) -> None:
            if move and offer and self.scene.view.history == view.history:
                self.pacer.choose(move.by(offer.seat))
            elif move:
                self._answer(tr("table.too_late"))

        if offer and self.is_active:
            ask_ending(self.app, view, offer.turn, (view.top,), None, cut_in)
        elif view.rules.cut_in and self.table.you is None:
            self._answer(tr("terminal.no_cutting_in"), "refusal")
        elif view.rules.cut_in and view.pile and view.turn != view.seat:
            refusal = view.refusal_message(Move("play", (view.top,)))
            self._answer(render(refusal) if refusal else "", "refusal")

    def action_challenge(self) -> None:
        self._try(CHALLENGE)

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
                self._answer(tr("terminal.you_already_card_play"), "refusal")
            else:
                self._try(DRAW, keep_drawing=True)

    def action_call(self) -> None:
        scene, rules = self.scene, self.scene.view.rules
        if offer := next((offer for offer in scene.offers if offer.can_call), None):
            self.pacer.choose(CALL.by(offer.seat))
        elif not rules.call_at and not rules.out_word:
            self._answer(tr("terminal.rules_no_call"), "refusal")
        elif scene.view.seat is not None:
            scene.will_call = not scene.will_call
            word = call_word(rules, len(scene.view.hand) - 1)
            if scene.will_call:
                self._answer(tr("terminal.you_call_word", word=word))
            else:
                self._answer(tr("terminal.you_not_call_word", word=word))

    @work(exclusive=True, group="hint")
    async def action_hint(self) -> None:
        if not self.table.hints_allowed:
            self._answer(tr("terminal.hints_off"), "refusal")
        elif picker := self._picker():
            self._answer(tr("terminal.working_out_hint_label"))
            try:
                hint = await asyncio.wrap_future(self.table.hint(self.scene.home))
            except EightsError as error:
                self._answer(render(error.message), "refusal")
                return
            if picker is self.scene.picker:
                picker.advice = hint.move
                if hint.move.cards and not picker.stack:
                    picker.cursor = picker.turn.hand.index(hint.move.cards[0])
                move = move_in_words(hint.move, picker.turn.rules, view=self.scene.view)
                reason = " ".join(map(render, hint.reasons))
                self._answer(tr("terminal.hint_move", move=move, reason=reason), "hint")

    def action_change_speed(self) -> None:
        speeds = list(SECONDS_PER_MOVE)
        speed = speeds[(speeds.index(self._preferences.speed) + 1) % len(speeds)]
        self._preferences.remember(speed=speed)
        self._answer(tr("terminal.bots_speed_speed", speed=speed_label(speed)))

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

        self.app.push_screen(OptionsDialog(self.table, self._preferences), closed)

    def _picker(self) -> Picker | None:
        """The choice being made. If it is not the time for one, the player is told why."""
        view = self.scene.view
        if not self.scene.awaited and view.turn is not None and view.turn != view.seat:
            self._answer(render(Message("refusal.not_your_turn", name=view.players[view.turn])))
        return self.scene.picker

    @staticmethod
    def _forget_advice_to_hold_back(picker: Picker) -> None:
        """Enter follows a hint to draw or pass, until the player moves to a card."""
        if picker.advice and not picker.advice.cards:
            picker.advice = None

    def _try(self, move: Move, *, keep_drawing: bool = False) -> None:
        if not (picker := self._picker()):
            return
        if refusal := picker.turn.refusal(move):
            self._answer(render(refusal), "refusal")
        else:
            self.pacer.choose(move, keep_drawing=keep_drawing)

    def _play(self, picker: Picker, move: Move | None) -> None:
        if move and picker is self.scene.picker and picker.stack:
            self.pacer.choose(move)
        else:
            self.action_put_back()

    def _answer(self, text: str, style: str = "") -> None:
        self._notice = (text, style)
        self._redraw()

    def _redraw(self, *, has_moved_on: bool = False) -> None:
        if has_moved_on:
            self._notice = ("", "")
        scene = self.scene
        scene.speed = speed_label(self._preferences.speed)
        scene.hints_allowed, scene.titles = self.table.hints_allowed, self.table.titles
        if warning := self.table.take_warning():
            self.notify(warning, severity="error", timeout=15, markup=False)
        scene.problem = self.table.problem
        if self._notice[0]:
            text, style = self._notice
        elif scene.picker:
            text, style = _guidance(scene.picker, scene.view), ""
        else:
            text, style = self.pacer.caption, "caption"
        self._message.set_classes(style)
        self._message.update(Content(text))
        for drawing in self.query(Drawing):
            drawing.redraw()


def _guidance(picker: Picker, view: View) -> str:
    turn, card = picker.turn, picker.turn.hand[picker.cursor]
    if picker.stack:
        playing = about(turn.rules, "terminal.playing_cards", cards=picker.cards)
        more = tr("terminal.pick_another_card_go")
        return f"{playing} {more}" if picker.open_places() else playing
    if view.debt or view.halted or view.demand:
        return f"{render(needed(view))}."
    if turn.playable and (note := card_note(turn.rules, card, turn.level)):
        return f"{card_list([card], turn.rules)}: {note}"
    if turn.playable:
        advice = tr("terminal.your_turn_choose_card")
    else:
        advice = tr("terminal.you_nothing_play_draw")
    if view.drawn and (limit := turn.rules.draws_in_a_turn) > 1:
        advice += " " + tr("terminal.you_drawn_drawn_limit", drawn=view.drawn, limit=limit)
    return advice
