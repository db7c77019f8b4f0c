"""What surrounds the cards: the title, the buttons, the log and the scores."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from eights.catalogue import tr
from eights.terminal.drawing import palette
from eights.terminal.drawing.canvas import Canvas, Spot, shortened
from eights.terminal.table.scene import Scene
from eights.terminal.wording import about, call_label, pass_label, round_title
from eights.text.games import title

RED_CARD = re.compile(r"(\w{1,2}[♥♦])")
HEADING = "— "

_WRAPPER = Console()


class Key(NamedTuple):
    key: str
    label: str
    action: str
    is_enabled: bool = True


def paint_title(canvas: Canvas, scene: Scene) -> None:
    keys = [
        Key("s", scene.speed.capitalize(), "change_speed"),
        Key("o", tr("terminal.options"), "options"),
        Key("?", tr("terminal.help"), "help"),
        Key("q", tr("terminal.quit"), "app.quit"),
    ]
    start = canvas.width - _span(keys, "")
    progress = f" {scene.problem} " if scene.problem else round_title(scene.view)
    name = shortened(title(scene.view.rules), max(start - len(progress) - 4, 8))
    x = canvas.put(1, 0, name, palette.BRIGHT) + 2
    style = palette.RED_FLAG if scene.problem else palette.PLAIN
    canvas.put(x, 0, shortened(progress, start - x - 1), style)
    _paint_keys(canvas, start, keys, palette.PLAIN, "")


def paint_buttons(canvas: Canvas, scene: Scene) -> None:
    keys = _buttons(scene, canvas.width)
    padding = " " * (_span(keys, " ") <= canvas.width + 1)
    start = max((canvas.width + 1 - _span(keys, padding)) // 2, 0)
    _paint_keys(canvas, start, keys, palette.BUTTON, padding)


def paint_quick_moves(canvas: Canvas, scene: Scene) -> None:
    """They have a row of their own, and keep their places while they cannot be made."""
    offers = scene.offers
    can_challenge = scene.picker is not None and scene.view.can_challenge
    keys = {
        "catch": Key("c", tr("terminal.catch"), "catch", any(o.can_catch for o in offers)),
        "cut_in": Key("x", tr("terminal.cut_in"), "cut_in", any(o.cut_in_card for o in offers)),
        "challenge": Key("b", tr("terminal.challenge"), "challenge", can_challenge),
    }
    shown = [keys[move] for move in scene.view.rules.quick_moves]
    _paint_keys(canvas, (canvas.width + 1 - _span(shown, " ")) // 2, shown, palette.RED_FLAG, " ")


def paint_log(canvas: Canvas, scene: Scene) -> None:
    """The newest entry at the bottom."""
    y, width = canvas.height, canvas.width - 3
    for row in range(canvas.height):
        canvas.put(0, row, "│", palette.LINE)
    if scene.log_scroll:
        y -= 1
        canvas.put(2, y, "↓ " + tr("terminal.count_more", count=scene.log_scroll), palette.BRIGHT)
    for age, entry in enumerate(reversed(scene.log[: len(scene.log) - scene.log_scroll])):
        if y <= 0 or width < 2:
            return
        style = palette.QUIET if age else palette.STRONG
        if entry.startswith(HEADING):
            style = palette.BRIGHT
        lines = Text(entry).wrap(_WRAPPER, width)
        y -= len(lines)
        for row, line in enumerate(lines, y):
            x = 2
            for place, part in enumerate(RED_CARD.split(line.plain)):
                x = canvas.put(x, row, part, palette.ALARM if place % 2 else style)


def paint_scores(canvas: Canvas, scene: Scene) -> None:
    """The score sheet of a wide screen: the latest rounds, and the totals."""
    view = scene.view
    shown = list(enumerate(view.results, 1))[-3:]
    columns = [(f"#{number}", result.points) for number, result in shown]
    columns.append((tr("terminal.total"), view.scores))
    start = canvas.width - 1 - 6 * len(columns)
    for row in range(canvas.height - 1):
        canvas.put(0, row, "│", palette.LINE)
    canvas.put(0, canvas.height - 1, "├" + "─" * canvas.width, palette.LINE)
    canvas.put(2, 0, tr("terminal.scores"), palette.BRIGHT)
    for seat, name in enumerate(view.players):
        canvas.put(2, seat + 1, shortened(name, start - 2))
    for place, (heading, points) in enumerate(columns):
        style = palette.STRONG if place == len(shown) else palette.QUIET
        for row, cell in enumerate((heading, *points)):
            canvas.put(start + 6 * place, row, f"{cell:>6}", style)


def _buttons(scene: Scene, width: int) -> list[Key]:
    view, picker = scene.view, scene.picker
    if scene.awaited:
        return [Key("Enter", scene.awaited, "confirm")]
    word, is_late = call_label(view), any(offer.can_call for offer in scene.offers)
    call = Key("l", word + " ✓" * scene.will_call, "call", view.seat is not None or is_late)
    calls = [call] * bool(view.rules.call_at or view.rules.out_word)
    if picker and picker.stack:
        return [
            Key(
                "Enter", about(view.rules, "terminal.play_cards", cards=picker.cards), "play_stack"
            ),
            Key("Esc", tr("terminal.put_back"), "put_back"),
            *calls,
        ]
    is_ready = picker is not None
    must_search = picker is not None and picker.turn.can_draw_on
    enter = Key("Enter", tr("terminal.play"), "confirm", is_ready and bool(view.playable))
    if picker and picker.advice and not picker.advice.cards:
        labels = {"draw": tr("terminal.draw"), "challenge": tr("terminal.challenge")}
        enter = Key("Enter", labels.get(picker.advice.kind) or pass_label(view), "confirm")
    keys = [
        enter,
        Key("d", tr("terminal.draw"), "draw", is_ready and view.can_draw),
        Key("u", tr("terminal.draw_until_i_can"), "draw_on", must_search),
        Key(
            "p",
            pass_label(view) if is_ready else tr("terminal.pass"),
            "pass",
            is_ready and view.can_pass,
        ),
        *calls,
        Key("h", tr("terminal.hint"), "hint", is_ready and scene.hints_allowed),
    ]
    if view.rules.draws_in_a_turn == 1:
        del keys[2]
    elif _span(keys, "") > width:
        keys[2] = keys[2]._replace(label=tr("terminal.draw_on"))
    return keys


def _span(keys: Sequence[Key], padding: str) -> int:
    return sum(cell_len(f"{key.key} {key.label}") + max(2 * len(padding), 1) + 1 for key in keys)


def _paint_keys(canvas: Canvas, x: int, keys: Sequence[Key], face: Style, padding: str) -> None:
    for key in keys:
        styles = (
            (face if face.reverse else face + palette.BRIGHT, face)
            if key.is_enabled
            else (palette.DISABLED,) * 2
        )
        end = canvas.put(x, 0, padding + key.key, styles[0])
        end = canvas.put(end, 0, f" {key.label}{padding}", styles[1])
        canvas.spots.append(Spot(Region(x, 0, end - x, 1), key.action))
        x = end + (1 if padding else 2)
