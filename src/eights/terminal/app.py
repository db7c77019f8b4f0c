"""The Textual application: the start screen, with a table on top of it while a game is on."""

import asyncio
import os
import signal
from contextlib import suppress
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from eights.engine.errors import EightsError
from eights.terminal.drawing.palette import THEME
from eights.terminal.preferences import Preferences
from eights.terminal.session import Session
from eights.terminal.start import StartScreen
from eights.terminal.table.screen import TableScreen


class EightsApp(App[EightsError]):
    """It exits with the error that stopped the game, if one did."""

    TITLE = "eights"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, session: Session | None, preferences: Preferences) -> None:
        # Without ansi_color, Textual answers NO_COLOR with shades of grey.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.session, self._preferences = session, preferences
        self.HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide")]
        self.VERTICAL_BREAKPOINTS = [(0, "-tiny"), (22, "-short"), (30, "-tall"), (44, "-huge")]
        self.register_theme(THEME)
        self.theme = THEME.name

    def play(self) -> None:
        if error := self.run():
            raise error
        if self.return_code:
            raise EightsError("The card table stopped unexpectedly.")

    def on_mount(self) -> None:
        # A polite kill leaves the terminal in order. Windows has no such signal.
        with suppress(NotImplementedError, RuntimeError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        if self.session:
            self._sit_down(self.session)
        else:
            self._show_start()

    def _sit_down(self, session: Session | None) -> None:
        assert session
        if self.session and self.session is not session:
            self.session.close()
        self.session = session
        self.push_screen(TableScreen(session, self._preferences), self._show_start)

    def _show_start(self, _: None = None) -> None:
        self.push_screen(StartScreen(self._preferences), self._sit_down)
