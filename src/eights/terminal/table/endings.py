"""What is chosen with the last card of a play: a suit, a rank to demand, a player to swap with."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Region
from textual.widgets import OptionList

from eights.catalogue import tr
from eights.engine.cards import SUITS, Card
from eights.engine.moves import Move
from eights.engine.turn import Turn
from eights.engine.view import View
from eights.terminal.controls import Dialog
from eights.terminal.drawing import palette
from eights.terminal.drawing.canvas import Canvas, Drawing, Spot
from eights.terminal.drawing.cards import Look, paint_blank, paint_pip, suit_ink, suit_sign
from eights.terminal.wording import about, demand_choices, swap_choices


def ask_ending(
    app: App[Any],
    view: View,
    turn: Turn,
    cards: Sequence[Card],
    advice: Move | None,
    done: Callable[[Move | None], None],
) -> None:
    """Ask what these cards need, and give the whole play, or None if they are taken back."""
    questions: list[tuple[str, Callable[[], Dialog[Any]]]] = []
    if turn.names_suit(cards):
        questions.append(("suit", lambda: SuitDialog(turn, cards, advice.suit if advice else None)))
    if demands := demand_choices(turn, cards):
        questions.append(("demand", lambda: ListDialog(tr("terminal.demand_a_rank"), demands)))
    if swaps := swap_choices(view, turn, cards):
        questions.append(("swap", lambda: ListDialog(tr("terminal.swap_hands"), swaps)))

    def ask(move: Move) -> None:
        if not questions:
            done(move)
            return
        part, dialog = questions.pop(0)

        def answered(answer: tuple[Any] | None) -> None:
            if answer:
                ask(replace(move, **{part: answer[0]}))
            else:
                done(None)

        app.push_screen(dialog(), answered)

    ask(turn.play(cards))


class ListDialog(Dialog[tuple[Any] | None]):
    """Gives the chosen value alone in a tuple, or None to take the card back."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,backspace", "cancel"),
        Binding("q,Q", "app.quit"),
    ]

    def __init__(self, title: str, choices: Sequence[tuple[str, Any]]) -> None:
        super().__init__()
        self._title, self._choices = title, choices

    def compose(self) -> ComposeResult:
        options = OptionList(*(Content(label) for label, _ in self._choices), classes="dialog")
        options.border_title = self._title
        options.border_subtitle = "Esc " + tr("terminal.take_card_back")
        yield options

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish((self._choices[event.option_index][1],))

    def action_cancel(self) -> None:
        self.finish(None)


class SuitDialog(Dialog[tuple[str] | None]):
    """The same for a suit. Its key is the suit's letter, or its number."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(f"{suit.lower()},{suit},{number}", f"name({number - 1})")
            for number, suit in enumerate(SUITS, 1)
        ),
        Binding("left,up,shift+tab", "step(-1)"),
        Binding("right,down,tab", "step(1)"),
        Binding("enter,space", "name"),
        Binding("escape,backspace", "cancel"),
        Binding("q,Q", "app.quit"),
    ]

    def __init__(self, turn: Turn, cards: Sequence[Card], advised: str | None) -> None:
        super().__init__()
        self._card, self._rules = cards[-1], turn.rules
        self._held = Counter(card.suit for card in turn.hand) - Counter(c.suit for c in cards)
        self._cursor = SUITS.index(advised or max(SUITS, key=self._held.__getitem__))
        self._drawing = Drawing(self._paint, "suits")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = about(self._rules, "terminal.name_suit_for_card", card=self._card)
            yield self._drawing

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and event.chain == 1:
            self.action_cancel()

    def action_step(self, direction: int) -> None:
        self.action_point((self._cursor + direction) % len(SUITS))

    def action_point(self, place: int) -> None:
        self._cursor = place
        self._drawing.redraw()

    def action_name(self, place: int | None = None) -> None:
        self.finish((SUITS[self._cursor if place is None else place],))

    def action_cancel(self) -> None:
        self.finish(None)

    def _paint(self, canvas: Canvas) -> None:
        rules, pitch = self._rules, (canvas.width + 1) // len(SUITS)
        for place, suit in enumerate(SUITS):
            region = Region(place * pitch, 0, pitch - 1, 7)
            look: Look = "chosen" if place == self._cursor else "normal"
            paint_blank(canvas, region, look, focused=place == self._cursor)
            style, name = suit_ink(suit, rules, look), about(rules, "card.suit", suit=suit)
            key = place + 1 if rules.card_faces else suit.lower()
            paint_pip(canvas, region.shrink((1, 1, 1, 1)), suit_sign(suit, rules), style)
            canvas.centre(region.x, 6, region.width, f" {name} ", style)
            end = canvas.put(region.x, 7, f" {key} ", palette.BRIGHT)
            canvas.put(end, 7, tr("terminal.count_in_hand", count=self._held[suit]), palette.QUIET)
            canvas.spots.append(Spot(region, f"name({place})", f"point({place})"))
        canvas.centre(
            0, 8, canvas.width, " Esc " + tr("terminal.take_card_back") + " ", palette.BUTTON
        )
        canvas.spots.append(Spot(Region(0, 8, canvas.width, 1), "cancel"))
