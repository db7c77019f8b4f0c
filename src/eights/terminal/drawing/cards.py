"""Cards, face up and face down, at any size from 5 by 3 cells."""

import textwrap
from typing import Final, Literal

from rich.style import Style
from textual.geometry import Region

from eights.catalogue import tr
from eights.engine.cards import COLOURS, SUIT_COLOURS, SUIT_SYMBOLS, Card
from eights.engine.rules import Rules
from eights.terminal.drawing import palette
from eights.terminal.drawing.canvas import DOUBLE_FRAME, ROUND_FRAME, Canvas

Look = Literal["normal", "dull", "chosen"]

_PAPERS: Final = {"normal": palette.PAPER, "dull": "#c3cbc4", "chosen": "#ffec96"}
_INKS: Final = {
    "red": palette.RED,
    "black": palette.INK,
    "green": "#0a7031",
    "yellow": "#9a6700",
    "blue": "#1450c0",
}
_FADED: Final = {
    "red": "#9c3442",
    "black": "#4a524d",
    "green": "#2f6444",
    "yellow": "#74601f",
    "blue": "#38568f",
}
_STAR: Final = "★"
_SHAPES: Final = {"C": "▲", "D": "■", "H": "●", "S": "◆"}
# The corner of a card of four colours, by its kind of face.
_FACE_SIGNS: Final = {
    "number": "{}",
    "draw": "+{}",
    "wild_draw": "+{}",
    "all_draw": "+{}",
    "wild": _STAR,
    "skip": "Ø",
    "reverse": "⇄",
    "again": "↺",
    "swap": "⇅",
    "move": "↻",
    "demand": "!",
}
# A joker has no suit, and wears a jester's cap.
_SMALL_PIPS: Final = {
    _STAR: ("•▖ • ▗•", " ▜▟█▙▛ ", " ▀▀▀▀▀ "),
    "▲": ("   ▄   ", "  ▟█▙  ", "▗█████▖"),
    "■": (" ▄▄▄▄▄ ", " █████ ", " ▀▀▀▀▀ "),
    "●": (" ▗▄█▄▖ ", " █████ ", " ▝▀█▀▘ "),
    "◆": ("  ▄█▄  ", " █████ ", "  ▀█▀  "),
    "♣": ("  ▐█▌  ", "▟█▄█▄█▙", "▝▀▗█▖▀▘"),
    "♦": ("  ▄█▄  ", " █████ ", "  ▀█▀  "),
    "♥": ("▟██▄██▙", "▝█████▘", "  ▜█▛  "),
    "♠": ("  ▄█▄  ", "▗█████▖", " ▀▗█▖▀ "),
}
_LARGE_PIPS: Final = {
    _STAR: ("    •    ", "•▙ ▟█▙ ▟•", " ▜█████▛ ", "  █████  ", " ▀▀▀▀▀▀▀ "),
    "▲": ("    ▄    ", "   ▟█▙   ", "  ▟███▙  ", " ▟█████▙ ", " ▀▀▀▀▀▀▀ "),
    "■": (" ▄▄▄▄▄▄▄ ", " ███████ ", " ███████ ", " ███████ ", " ▀▀▀▀▀▀▀ "),
    "●": ("   ▄▄▄   ", " ▟█████▙ ", "▐███████▌", " ▜█████▛ ", "   ▀▀▀   "),
    "◆": ("    ▄    ", "  ▄███▄  ", " ███████ ", "  ▀███▀  ", "    ▀    "),
    "♣": ("   ▟█▙   ", "   ▜█▛   ", "▗██▄█▄██▖", "▝██▀█▀██▘", "   ▄█▄   "),
    "♦": ("    ▄    ", "  ▄███▄  ", " ███████ ", "  ▀███▀  ", "    ▀    "),
    "♥": (" ▄▄▄ ▄▄▄ ", "█████████", "▀███████▀", "  ▀███▀  ", "    ▀    "),
    "♠": ("    ▄    ", "  ▄███▄  ", "▄███████▄", "▀██▀█▀██▀", "   ▄█▄   "),
}


def ink(colour: str, look: Look = "normal") -> Style:
    if look == "dull":
        return Style(color=_FADED[colour], bgcolor=_PAPERS[look])
    return Style(color=_INKS[colour], bgcolor=_PAPERS[look], bold=True)


def suit_ink(suit: str, rules: Rules, look: Look = "normal") -> Style:
    return ink(SUIT_COLOURS[suit] if rules.card_faces else COLOURS[suit], look)


def card_ink(card: Card, rules: Rules, look: Look = "normal") -> Style:
    if card.suit:
        return suit_ink(card.suit, rules, look)
    return ink("black" if rules.card_faces else card.colour, look)


def suit_sign(suit: str | None, rules: Rules) -> str:
    if suit is None:
        return _STAR
    return _SHAPES[suit] if rules.card_faces else SUIT_SYMBOLS[suit]


def corner(card: Card, rules: Rules) -> str:
    """A card in three cells or fewer. The stars tell the jokers apart without colour."""
    if rules.card_faces:
        kind, number = dict(rules.card_faces)[card]
        return _FACE_SIGNS[kind].format(number) + suit_sign(card.suit, rules)
    if card.suit is None:
        return _STAR * (1 if card.colour == "red" else 2)
    return tr("card.label", card=card)


def edge(look: Look = "normal", *, focused: bool = False) -> Style:
    return Style(color="#7a4b00" if focused else "#7d8a82", bgcolor=_PAPERS[look], bold=focused)


def paint_blank(canvas: Canvas, region: Region, look: Look, *, focused: bool = False) -> None:
    canvas.box(region, edge(look, focused=focused), DOUBLE_FRAME if focused else ROUND_FRAME)


def paint_pip(canvas: Canvas, region: Region, sign: str, style: Style) -> None:
    """A suit's sign, as large as the region allows."""
    sizes = (_LARGE_PIPS[sign], _SMALL_PIPS[sign], (sign,))
    for rows in sizes:
        if len(rows) <= region.height and len(rows[0]) <= region.width:
            for y, row in enumerate(rows, region.y + (region.height - len(rows) + 1) // 2):
                canvas.centre(region.x, y, region.width, row, style)
            return


def paint_face(
    canvas: Canvas,
    region: Region,
    card: Card,
    rules: Rules,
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
    style, label = card_ink(card, rules, look), corner(card, rules)
    room = showing - 1 if showing and is_covered else width
    if card.suit is None and not rules.card_faces and len(word := tr("terminal.joker")) <= room:
        label = word
    canvas.put(x, y, label, style)
    footer = _badge_lines(badge, room)[: height - 1]
    for row, line in enumerate(footer, y + height - len(footer)):
        canvas.centre(x, row, room, line, edge(look) + Style(color="#1f3f8f", italic=True))
    has_corner = height % 2 == 1 and height > 1 and not footer
    if has_corner:
        canvas.put(x + width - len(label), y + height - 1, label, style)
    middle = Region(x, y + 1, room, height - 1 - len(footer) - has_corner)
    paint_pip(canvas, middle, suit_sign(card.suit, rules), style)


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
    """Words too long for the card are cut short: rev for reverse."""
    words = [word[: max(width, 3)] for word in badge.split()]
    if width < 6 and (counts := [word for word in words if word.startswith("+")]):
        words = counts + [word for word in words if word not in counts]
    return textwrap.wrap(" ".join(words), width, break_long_words=False) if width > 0 else []
