"""A grid of cells to paint on, and the widget that shows one and knows what was clicked."""

from collections.abc import Callable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from eights.terminal.drawing.palette import PLAIN

ROUND_FRAME = "╭─╮│╰╯"
DOUBLE_FRAME = "╔═╗║╚╝"


class Spot(NamedTuple):
    """A place on a canvas, with the screen's actions for the mouse there."""

    region: Region
    click: str
    hover: str = ""
    double_click: str = ""


class Canvas:
    def __init__(self, width: int, height: int, base: Style = PLAIN) -> None:
        self.width, self.height = width, height
        self.spots: list[Spot] = []
        self._base = base
        self._rows = [[(" ", base)] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: Style = PLAIN) -> int:
        """Write from x, clipped to the canvas, and give the column after the text."""
        width = cell_len(text)
        if 0 <= y < self.height:
            row, style = self._rows[y], self._base + style
            if width == len(text):
                for column, character in enumerate(text, x):
                    if 0 <= column < self.width:
                        row[column] = (character, style)
            elif width and 0 <= x <= self.width - width:
                # Wide and combining characters stay in one piece, in their first cell.
                row[x : x + width] = [(text, style)] + [("", style)] * (width - 1)
        return x + width

    def centre(self, x: int, y: int, width: int, text: str, style: Style = PLAIN) -> None:
        text = shortened(text, width)
        self.put(x + (width - cell_len(text)) // 2, y, text, style)

    def box(self, region: Region, style: Style, frame: str = ROUND_FRAME) -> None:
        x, y, width, height = region
        top_left, across, top_right, down, bottom_left, bottom_right = tuple(frame)
        self.put(x, y, top_left + across * (width - 2) + top_right, style)
        for row in range(y + 1, y + height - 1):
            self.put(x, row, down + " " * (width - 2) + down, style)
        self.put(x, y + height - 1, bottom_left + across * (width - 2) + bottom_right, style)

    def strips(self) -> list[Strip]:
        return [
            Strip(
                Segment("".join(text for text, _ in cells), style)
                for style, cells in groupby(row, key=itemgetter(1))
            )
            for row in self._rows
        ]


def shortened(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


class Drawing(Widget):
    ALLOW_SELECT = False

    def __init__(self, paint: Callable[[Canvas], None], id: str) -> None:
        super().__init__(id=id)
        self._paint = paint
        self._strips: list[Strip] = []
        self.spots: list[Spot] = []

    def redraw(self) -> None:
        canvas = Canvas(*self.size, self.rich_style)
        if self.size:
            self._paint(canvas)
        self.spots = canvas.spots
        if (strips := canvas.strips()) != self._strips:
            self._strips = strips
            self.refresh()

    def render_line(self, y: int) -> Strip:
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.adjust_cell_length(self.size.width, self.rich_style)

    def on_resize(self) -> None:
        self.redraw()

    async def on_click(self, event: events.Click) -> None:
        if spot := self._spot_under(event):
            action = spot.double_click if event.chain > 1 and spot.double_click else spot.click
            await self.app.run_action(action, self.screen)

    async def on_mouse_move(self, event: events.MouseMove) -> None:
        if (spot := self._spot_under(event)) and spot.hover:
            await self.app.run_action(spot.hover, self.screen)

    def _spot_under(self, event: events.MouseEvent) -> Spot | None:
        """Later spots lie on top of earlier ones, as overlapping cards do."""
        if not self.screen.is_active:
            return None
        point = event.screen_offset - self.content_region.offset
        return next((spot for spot in reversed(self.spots) if spot.region.contains(*point)), None)
