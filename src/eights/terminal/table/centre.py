"""The middle of the table: the stock, the pile, and what must be played on it."""

import textwrap

from textual.geometry import Region, Size

from eights.catalogue import render, tr
from eights.engine.rules import Rules
from eights.engine.view import View
from eights.terminal.drawing import palette
from eights.terminal.drawing.canvas import Canvas, Spot
from eights.terminal.drawing.cards import (
    paint_back,
    paint_blank,
    paint_face,
    paint_pip,
    suit_ink,
    suit_sign,
)
from eights.terminal.table.scene import Scene
from eights.terminal.wording import about
from eights.text.cards import card_badge
from eights.text.narration import needed

_SIZES = (Size(15, 9), Size(11, 7), Size(9, 5), Size(7, 3))
_PEEK = 4  # The columns that show of a card under the top one.
_NOTE_WIDTH = 13


def paint_centre(canvas: Canvas, scene: Scene) -> None:
    view = scene.view
    width, height = next(
        (
            size
            for size in _SIZES
            if size.height <= canvas.height and 3 * size.width + 12 <= canvas.width
        ),
        _SIZES[-1],
    )
    note_width = max(width, _NOTE_WIDTH)
    spare = canvas.width - 2 * width - note_width
    peeks = max(0, min((spare - 4) // _PEEK, 2))
    gap = max(1, min((spare - peeks * _PEEK) // 3, 4))
    x, y = (spare - peeks * _PEEK - 2 * gap) // 2, (canvas.height - height) // 2
    stock = Region(x, y, width, height)
    top = Region(stock.right + gap + peeks * _PEEK, y, width, height)
    _paint_stock(canvas, stock, view)
    canvas.spots += [Spot(stock, "draw"), Spot(top, "play_stack")]
    if not view.pile:
        canvas.box(top, palette.LINE)
        return
    under = view.pile[-1 - peeks : -1]
    for place, card in enumerate(under):
        region = top.translate(((place - len(under)) * _PEEK, 0))
        paint_face(canvas, region, card, view.rules, look="dull", showing=_PEEK)
    paint_face(canvas, top, view.top, view.rules, card_badge(view.rules, view.top))
    note = Region(top.right + gap, y, note_width, height)
    named = None if view.demand else view.named
    if named:
        _paint_named_suit(canvas, note, named, view.rules)
    elif view.turn is not None and not (view.debt or view.halted):
        _paint_needed(canvas, note, view)
    if view.debt or view.halted:
        missed = tr("terminal.miss_a_turn") + f" ×{view.halts}" * (view.halts > 1)
        owed = tr("terminal.owed_count", count=view.debt) if view.debt else missed
        row = note.y if named else note.y + height // 2
        canvas.centre(note.x, row, note_width, owed.center(note_width), palette.RED_FLAG)


def _paint_stock(canvas: Canvas, region: Region, view: View) -> None:
    if view.stock:
        paint_back(canvas, region)
    else:
        canvas.box(region, palette.LINE)
    style = palette.BACK_EDGE + palette.STRONG if view.stock else palette.QUIET
    label = (f" {view.stock} " if view.stock else tr("terminal.empty")) if view.pile else ""
    canvas.centre(region.x, region.y + region.height // 2, region.width, label, style)
    canvas.centre(
        region.x, region.bottom - 1, region.width, " " + tr("terminal.stock") + " ", style
    )


def _paint_named_suit(canvas: Canvas, region: Region, suit: str, rules: Rules) -> None:
    paint_blank(canvas, region, "chosen", focused=True)
    style = suit_ink(suit, rules, "chosen")
    paint_pip(canvas, region.shrink((1, 1, 1, 1)), suit_sign(suit, rules), style)
    name = about(rules, "card.suit", suit=suit).upper()
    canvas.centre(
        region.x, region.y, region.width, " " + about(rules, "terminal.suit_is") + " ", style
    )
    canvas.centre(region.x, region.bottom - 1, region.width, f" {name} ", style)


def _paint_needed(canvas: Canvas, region: Region, view: View) -> None:
    lines = textwrap.wrap(render(needed(view)), region.width)
    signs = " ".join(suit_sign(suit, view.rules) for suit in view.matches)
    top = region.y + (region.height - len(lines) - bool(signs)) // 2
    if signs:
        canvas.put(region.x, top, f" {signs} ", suit_ink(view.matches[0], view.rules))
    for row, line in enumerate(lines, top + bool(signs)):
        canvas.put(region.x, row, line, palette.QUIET if signs else palette.BRIGHT)
