"""The Textual application: the start screen, with a table on top of it while a game is on."""

import asyncio
import os
import signal
from contextlib import suppress
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from eights.catalogue import tr
from eights.client.table import Table
from eights.engine.errors import EightsError
from eights.terminal.drawing.palette import THEME
from eights.terminal.preferences import Preferences
from eights.terminal.start import StartScreen
from eights.terminal.table.screen import TableScreen


class EightsApp(App[EightsError]):
    """It exits with the error that stopped the game, if one did."""

    TITLE = "eights"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, table: Table | None, preferences: Preferences) -> None:
        # Without ansi_color, Textual answers NO_COLOR with shades of grey.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.table, self._preferences = table, preferences
        self.HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide")]
        self.VERTICAL_BREAKPOINTS = [(0, "-tiny"), (22, "-short"), (30, "-tall"), (44, "-huge")]
        self.register_theme(THEME)
        self.theme = THEME.name

    def play(self) -> None:
        if error := self.run():
            raise error
        if self.return_code:
            raise EightsError(tr("terminal.card_table_stopped_unexpectedly"))

    def on_mount(self) -> None:
        # A polite kill leaves the terminal in order. Windows has no such signal.
        with suppress(NotImplementedError, RuntimeError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        if self.table:
            self._sit_down(self.table)
        else:
            self._show_start()

    def _sit_down(self, table: Table | None) -> None:
        assert table
        if self.table and self.table is not table:
            self.table.close()
        self.table = table
        self.push_screen(TableScreen(table, self._preferences), self._show_start)

    def _show_start(self, _: None = None) -> None:
        self.push_screen(StartScreen(self._preferences), self._sit_down)
