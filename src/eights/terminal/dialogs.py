"""The dialogs over the table: help and options."""

from collections.abc import Sequence
from typing import ClassVar

from rich.table import Table as Grid
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from eights.bots.pauses import SECONDS_PER_MOVE
from eights.catalogue import tr
from eights.client.table import Table
from eights.engine.rules import Rules
from eights.terminal.controls import FORM_BINDINGS, Choice, Dialog, button, field
from eights.terminal.drawing import palette
from eights.terminal.preferences import Preferences, speed_label
from eights.text.games import title
from eights.text.how_to_play import how_to_play


def _keys(rules: Rules) -> list[tuple[str, str]]:
    call = tr("terminal.call_word", word=rules.call_word)
    enter = tr("terminal.play_card_or_click")
    return [
        ("← →", tr("terminal.move_along_your_hand")),
        ("Enter", enter),
        ("Space, Esc", tr("terminal.add_card_stack")),
        ("d, u, p", tr("terminal.draw_or_click_stock")),
        *[("l", call)] * bool(rules.call_at),
        *[("c, x, b", tr("terminal.quick_keys"))] * bool(rules.quick_moves),
        ("h", tr("terminal.hint_with_reason")),
        ("s, o", tr("terminal.change_speed_all_options")),
        ("PgUp, PgDn", tr("terminal.scroll_log_as_mouse")),
        ("q", tr("terminal.quit_every")),
    ]


class HelpDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,question_mark,f1,q", "close")]

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._rules = rules

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = Text(tr("terminal.how_play_game", game=title(self._rules)))
            with VerticalScroll():
                for heading, sentences in how_to_play(self._rules):
                    yield from _section(heading, [("•", sentence) for sentence in sentences])
                yield from _section(tr("terminal.keys"), _keys(self._rules))
            yield Horizontal(button(tr("terminal.close_esc"), "close"), classes="buttons")

    def action_close(self) -> None:
        self.finish(None)


class OptionsDialog(Dialog[bool]):
    """Gives True to leave the table."""

    BINDINGS: ClassVar[list[BindingType]] = [*FORM_BINDINGS, Binding("escape,enter,o,q", "close")]

    def __init__(self, table: Table, preferences: Preferences) -> None:
        super().__init__()
        self._table, self._preferences = table, preferences
        self._speed = Choice(
            {name: speed_label(name) for name in SECONDS_PER_MOVE}, preferences.speed, "speed"
        )
        self._call = call_choice(preferences)
        self._hints = Choice(
            {True: tr("terminal.on"), False: tr("terminal.off")}, table.hints_allowed, "hints"
        )

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = tr("terminal.options")
            yield field(tr("terminal.bots_speed"), self._speed)
            yield field(tr("terminal.the_call"), self._call)
            yield field(tr("terminal.hints"), self._hints)
            with Horizontal(classes="buttons"):
                yield button(tr("terminal.back_game"), "close")
                yield button(tr("terminal.start_screen"), "leave")

    def on_choice_changed(self, event: Choice.Changed) -> None:
        if event.choice is self._speed:
            self._preferences.remember(speed=self._speed.value)
        elif event.choice is self._call:
            self._preferences.remember(auto_call=self._call.value)
        else:
            self._table.hints_allowed = self._hints.value

    def action_close(self) -> None:
        self.finish(False)

    def action_leave(self) -> None:
        self.finish(True)


def call_choice(preferences: Preferences) -> Choice[bool]:
    return Choice(
        {False: tr("terminal.i_call_it"), True: tr("terminal.called_for_me")},
        preferences.auto_call,
        "call",
    )


def _section(heading: str, rows: Sequence[tuple[str, str]]) -> ComposeResult:
    table = Grid.grid(padding=(0, 1))
    table.add_column(style=palette.STRONG, no_wrap=True)
    for row in rows:
        table.add_row(*map(Text, row))
    yield Static(Text(heading), classes="heading")
    yield Static(table, classes="section")
