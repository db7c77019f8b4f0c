"""The bottom of the table: your hand, its backs while it is hidden, or the cut."""

from collections.abc import Iterator

from rich.style import Style
from textual.geometry import Region, Size

from eights.catalogue import tr
from eights.terminal.drawing import palette
from eights.terminal.drawing.canvas import Canvas, Spot
from eights.terminal.drawing.cards import Look, card_ink, corner, edge, paint_backs, paint_face
from eights.terminal.table.scene import Scene
from eights.text.cards import card_badge

# Card sizes, largest first, each with the fewest columns of a card that must stay uncovered.
_SIZES = (
    (Size(11, 7), 11),
    (Size(9, 6), 5),
    (Size(7, 4), 5),
    (Size(7, 4), 4),
    (Size(5, 3), 4),
)
_LABEL_WIDTH = 5
_ROOMY_HEIGHT = 9


def paint_hand(canvas: Canvas, scene: Scene) -> None:
    if scene.cuts:
        _paint_cuts(canvas, scene)
    elif scene.view.seat is None:
        height = min(canvas.height, 6)
        region = Region(0, (canvas.height - height) // 2, canvas.width, height)
        paint_backs(canvas, region, scene.view.counts[scene.home], 9)
        canvas.spots.append(Spot(region, "confirm"))
    elif scene.view.hand:
        _paint_cards(canvas, scene)


def _layout(count: int, room: Size) -> tuple[list[Region], int, int]:
    """A place for each card, the step from one to the next, and how far a card can be raised."""
    for (width, height), least_step in _SIZES:
        if height > 6 and room.height < _ROOMY_HEIGHT:
            continue
        for rows in range(1, room.height // height + 1):
            across = -(-count // rows)
            step = min(width + 1, (room.width - width) // max(across - 1, 1))
            if step >= least_step:
                lift = int(room.height >= rows * (height + 1))
                places = _grid(count, across, Size(width, height), step, lift, room)
                return list(places), step, lift
    across = max(room.width // _LABEL_WIDTH, 1)
    return list(_grid(count, across, Size(_LABEL_WIDTH, 1), _LABEL_WIDTH, 0, room)), _LABEL_WIDTH, 0


def _grid(
    count: int, across: int, size: Size, step: int, lift: int, room: Size
) -> Iterator[Region]:
    pitch = size.height + lift
    left = (room.width - size.width - step * (across - 1)) // 2
    top = max(room.height + 1 - pitch * -(-count // across), 0) // 2 + lift
    for place in range(count):
        row, column = divmod(place, across)
        yield Region(left + column * step, top + row * pitch, *size)


def _paint_cards(canvas: Canvas, scene: Scene) -> None:
    view, picker = scene.view, scene.picker
    regions, step, lift = _layout(len(view.hand), Size(canvas.width, canvas.height))
    open_places, stack = (picker.open_places(), picker.stack) if picker else ([], [])
    fresh = scene.fresh_cards
    for place, (card, home) in enumerate(zip(view.hand, regions, strict=True)):
        is_focused = picker is not None and place == picker.cursor
        mark = str(stack.index(place) + 1) if place in stack else "▲" * (place in open_places)
        look: Look = "dull" if picker and not mark else "normal"
        if place in stack or (is_focused and mark and not stack):
            look = "chosen"
        region = home.translate((0, -lift if mark else 0))
        canvas.spots.append(Spot(region, f"pick({place})", f"point({place})", "play_stack"))
        if region.height == 1:  # The hand is too large to draw.
            style = card_ink(card, view.rules, look) + Style(reverse=is_focused)
            canvas.put(region.x, region.y, f"{corner(card, view.rules):>3}{mark:1}", style)
            continue
        is_covered = place + 1 < len(regions) and regions[place + 1].y == home.y
        showing = min(step, region.width) if is_covered else region.width
        badge = card_badge(view.rules, card, view.level)
        paint_face(
            canvas, region, card, view.rules, badge, look, focused=is_focused, showing=showing
        )
        inside = min(showing - 1, region.width - 2)
        accent = edge(look, focused=True)
        if mark:
            label = f"[{mark}]" if place in stack else mark
            canvas.centre(region.x + 1, region.bottom - 1, inside, label, accent)
        if card in fresh:
            fresh.remove(card)
            canvas.centre(region.x + 1, region.y, inside, tr("terminal.new"), accent)


def _paint_cuts(canvas: Canvas, scene: Scene) -> None:
    pitch = min(canvas.width // len(scene.cuts), 14)
    width, height = (9, 6) if pitch > 9 else (7, 5)
    left = (canvas.width - pitch * len(scene.cuts)) // 2
    top = (canvas.height - height) // 2
    for place, cut in enumerate(scene.cuts):
        assert cut.seat is not None
        x = left + place * pitch
        region = Region(x + (pitch - width) // 2, top, width, height)
        paint_face(canvas, region, cut.cards[0], scene.view.rules)
        canvas.centre(x, top + height, pitch - 1, scene.view.players[cut.seat], palette.STRONG)
    canvas.spots.append(Spot(Region(0, 0, canvas.width, canvas.height), "confirm"))
