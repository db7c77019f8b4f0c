"""Cards, face up and face down, at any size from 5 by 3 cells."""

import textwrap
from typing import Final, Literal

from rich.style import Style
from textual.geometry import Region

from eights.engine.cards import COLOURS, SUIT_SYMBOLS, Card
from eights.terminal.drawing import palette
from eights.terminal.drawing.canvas import DOUBLE_FRAME, ROUND_FRAME, Canvas

Look = Literal["normal", "dull", "chosen"]

_PAPERS: Final = {"normal": palette.PAPER, "dull": "#c3cbc4", "chosen": "#ffec96"}
_INKS: Final = {"red": palette.RED, "black": palette.INK}
_FADED: Final = {"red": "#9c3442", "black": "#4a524d"}
_SMALL_PIPS: Final = {
    "C": ("  ▐█▌  ", "▟█▄█▄█▙", "▝▀▗█▖▀▘"),
    "D": ("  ▄█▄  ", " █████ ", "  ▀█▀  "),
    "H": ("▟██▄██▙", "▝█████▘", "  ▜█▛  "),
    "S": ("  ▄█▄  ", "▗█████▖", " ▀▗█▖▀ "),
}
_LARGE_PIPS: Final = {
    "C": ("   ▟█▙   ", "   ▜█▛   ", "▗██▄█▄██▖", "▝██▀█▀██▘", "   ▄█▄   "),
    "D": ("    ▄    ", "  ▄███▄  ", " ███████ ", "  ▀███▀  ", "    ▀    "),
    "H": (" ▄▄▄ ▄▄▄ ", "█████████", "▀███████▀", "  ▀███▀  ", "    ▀    "),
    "S": ("    ▄    ", "  ▄███▄  ", "▄███████▄", "▀██▀█▀██▀", "   ▄█▄   "),
}


def ink(suit: str, look: Look = "normal") -> Style:
    if look == "dull":
        return Style(color=_FADED[COLOURS[suit]], bgcolor=_PAPERS[look])
    return Style(color=_INKS[COLOURS[suit]], bgcolor=_PAPERS[look], bold=True)


def edge(look: Look = "normal", *, focused: bool = False) -> Style:
    return Style(color="#7a4b00" if focused else "#7d8a82", bgcolor=_PAPERS[look], bold=focused)


def paint_blank(canvas: Canvas, region: Region, look: Look, *, focused: bool = False) -> None:
    canvas.box(region, edge(look, focused=focused), DOUBLE_FRAME if focused else ROUND_FRAME)


def paint_pip(canvas: Canvas, region: Region, suit: str, look: Look = "normal") -> None:
    """A suit's sign, as large as the region allows."""
    sizes = (_LARGE_PIPS[suit], _SMALL_PIPS[suit], (SUIT_SYMBOLS[suit],))
    for rows in sizes:
        if len(rows) <= region.height and len(rows[0]) <= region.width:
            for y, row in enumerate(rows, region.y + (region.height - len(rows) + 1) // 2):
                canvas.centre(region.x, y, region.width, row, ink(suit, look))
            return


def paint_face(
    canvas: Canvas,
    region: Region,
    card: Card,
    badge: str = "",
    look: Look = "normal",
    *,
    focused: bool = False,
    showing: int | None = None,
) -> None:
    """`showing` is how many columns the next card leaves uncovered."""
    paint_blank(canvas, region, look, focused=focused)
    x, y, width, height = region.shrink((1, 1, 1, 1))
    is_covered = showing is not None and showing <= width
    style = ink(card.suit, look)
    canvas.put(x, y, card.label, style)
    room = showing - 1 if showing and is_covered else width
    footer = _badge_lines(badge, room)[: height - 1]
    for row, line in enumerate(footer, y + height - len(footer)):
        canvas.centre(x, row, room, line, edge(look) + Style(color="#1f3f8f", italic=True))
    has_corner = height % 2 == 1 and height > 1 and not footer
    if has_corner:
        canvas.put(x + width - len(card.label), y + height - 1, card.label, style)
    paint_pip(
        canvas, Region(x, y + 1, room, height - 1 - len(footer) - has_corner), card.suit, look
    )


def paint_back(canvas: Canvas, region: Region) -> None:
    canvas.box(region, palette.BACK_EDGE)
    x, y, width, height = region.shrink((1, 1, 1, 1))
    for row in range(height):
        canvas.put(x, y + row, "▚" * width, palette.BACK)


def paint_backs(canvas: Canvas, region: Region, count: int, width: int) -> None:
    """A fan of face-down cards, centred, with as many of them as there is room for."""
    step = max(1, min(width // 2, (region.width - width) // max(count - 1, 1)))
    shown = min(count, (region.width - width) // step + 1)
    left = region.x + (region.width - width - step * (shown - 1)) // 2
    for place in range(shown):
        paint_back(canvas, Region(left + place * step, region.y, width, region.height))


def _badge_lines(badge: str, width: int) -> list[str]:
    if width < len("all +1"):
        badge = badge.replace("all ", "").replace("reverse", "rev")
    return textwrap.wrap(badge, width, break_long_words=False) if width > 0 else []
