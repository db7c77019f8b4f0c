"""The other players along the top of the table, and the line above your own hand."""

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from eights.catalogue import tr
from eights.engine.deal import clockwise_from
from eights.engine.view import View
from eights.terminal.drawing import palette
from eights.terminal.drawing.canvas import DOUBLE_FRAME, ROUND_FRAME, Canvas, shortened
from eights.terminal.drawing.cards import card_ink, corner, paint_backs
from eights.terminal.table.scene import Scene
from eights.terminal.wording import direction

_NARROWEST, _WIDEST = 13, 26
_EDGES = Style(color="#8fb3f0")


def paint_seats(canvas: Canvas, scene: Scene) -> None:
    """Clockwise from your left is left to right. A crowd takes two rows."""
    others = clockwise_from(scene.home, range(len(scene.view.players)))[:-1]
    rows = 2 if len(others) * _NARROWEST > canvas.width and canvas.height >= 6 else 1
    across = -(-len(others) // rows)
    pitch, height = min(canvas.width // across, _WIDEST), canvas.height // rows
    gap = 3 if pitch >= 20 else 1 if pitch > _NARROWEST else 0
    for place, seat in enumerate(others):
        row, column = divmod(place, across)
        in_row = min(across, len(others) - row * across)
        left = (canvas.width - pitch * in_row + gap) // 2 + column * pitch
        region = Region(left, row * height, pitch - gap, height)
        _paint_seat(canvas, region, scene, seat)
        if gap and column:
            arrow = "›" if scene.view.direction > 0 else "‹"
            canvas.put(left - 1 - gap // 2, region.y + (height - 1) // 2, arrow, palette.QUIET)


def paint_home(canvas: Canvas, scene: Scene) -> None:
    view, seat = scene.view, scene.home
    is_to_move = view.turn == seat
    canvas.put(0, 0, ("═" if is_to_move else "─") * canvas.width, _frame_style(view, seat))
    way = f" {'↻' if view.direction > 0 else '↺'} {direction(view)} "
    name = shortened(view.players[seat], max(canvas.width - 66, 8))
    if is_to_move:
        x = canvas.put(1, 0, " ▶ " + tr("terminal.name_to_play", name=name) + " ", palette.FLAG)
    else:
        x = canvas.put(1, 0, f" {name} ", palette.STRONG)
    held = _gone(view, seat) or tr("terminal.size", size=view.counts[seat])
    x = canvas.put(x, 0, f" {held} · {_score(view, seat)} ")
    if view.levels:
        x = canvas.put(
            x, 0, "· " + tr("terminal.level_level", level=view.levels[seat]) + " ", palette.BRIGHT
        )
    if alert := _alert(view, seat):
        canvas.put(x, 0, f" {alert} ", palette.RED_FLAG)
    elif scene.will_call:
        canvas.put(x, 0, " " + tr("terminal.will_call") + " ", palette.ALARM)
    canvas.put(canvas.width - len(way) - 1, 0, way, palette.QUIET)


def _paint_seat(canvas: Canvas, region: Region, scene: Scene, seat: int) -> None:
    view = scene.view
    frame = DOUBLE_FRAME if view.turn == seat else ROUND_FRAME
    canvas.box(region, _frame_style(view, seat), frame)
    name, style = _name(view, seat)
    canvas.centre(region.x + 1, region.y, region.width - 2, _padded(name, region.width - 2), style)
    margin = 2 if region.width > _NARROWEST + 2 else 1
    x, y, width, height = region.shrink((1, margin, 1, margin))
    score, bottom = _score(view, seat), y + height - 1
    if height > 1:
        _paint_count(canvas, Region(x, y, width, height - 1), view, seat)
        canvas.put(x, bottom, score, palette.QUIET)
        _paint_last_move(canvas, Region(x + len(score), bottom, width - len(score), 1), view, seat)
    else:
        _paint_count(canvas, Region(x, y, width - len(score) - 1, 1), view, seat)
        canvas.put(x + width - len(score), y, score, palette.QUIET)
    if alert := _alert(view, seat):
        footer, style = alert, palette.RED_FLAG
    elif seat == view.rules.partner(scene.home, len(view.players)):
        footer, style = tr("terminal.partner"), palette.BRIGHT
    elif view.levels:
        footer, style = tr("terminal.level_level", level=view.levels[seat]), palette.BRIGHT
    else:
        footer, style = scene.titles.get(seat, tr("terminal.person")), palette.QUIET
    canvas.centre(region.x, region.bottom - 1, region.width, f" {footer} ", style)


def _paint_count(canvas: Canvas, region: Region, view: View, seat: int) -> None:
    x, y, width, height = region
    count = view.counts[seat]
    if gone := _gone(view, seat):
        canvas.put(x, y + height // 2, gone, palette.QUIET)
    elif height >= 3:
        paint_backs(canvas, Region(x + 3, y, width - 3, 3), count, 4)
        canvas.put(x, y + 1, str(count), palette.STRONG)
    else:
        end = canvas.put(x, y, f"{count} ", palette.STRONG)
        canvas.put(end, y, "▊" * min(count, region.right - end), _EDGES)


def _paint_last_move(canvas: Canvas, region: Region, view: View, seat: int) -> None:
    own = (move for mover, move in reversed(view.history) if mover == seat)
    move = next((move for move in own if move.kind in ("play", "draw", "pass")), None)
    if move is None:
        return
    if move.cards:
        text, style = corner(move.cards[-1], view.rules), card_ink(move.cards[-1], view.rules)
    else:
        text, style = (
            tr("terminal.drew") if move.kind == "draw" else tr("terminal.passed"),
            palette.PLAIN,
        )
    if len(text) < region.width:
        canvas.put(region.right - len(text), region.y, text, style)


def _name(view: View, seat: int) -> tuple[str, Style]:
    if view.turn == seat:
        return f"▶ {view.players[seat]}", palette.FLAG
    return view.players[seat], palette.STRONG if seat in view.active else palette.QUIET


def _padded(text: str, width: int) -> str:
    return f" {text} " if cell_len(text) + 2 <= width else text


def _score(view: View, seat: int) -> str:
    if view.rules.scoring == "wins":
        return tr("terminal.total_label", total=view.scores[seat])
    return tr("terminal.count_pts", count=view.scores[seat])


def _gone(view: View, seat: int) -> str:
    """Why a seat has no cards, if it has left the game or a round that is played for places."""
    if seat in view.out and view.rules.scoring == "places":
        return tr("terminal.place", place=view.out.index(seat) + 1)
    return "" if seat in view.active else tr("terminal.out")


def _alert(view: View, seat: int) -> str:
    if seat == view.exposed:
        return tr("terminal.exposed")
    if view.waits and view.waits[seat]:
        return tr("terminal.waits", count=view.waits[seat])
    has_called = view.called[seat] and view.counts[seat]
    return tr("how.title.call", word=view.rules.call_word).upper() if has_called else ""


def _frame_style(view: View, seat: int) -> Style:
    return palette.BRIGHT if view.turn == seat else palette.LINE
