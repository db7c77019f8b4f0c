"""Small controls that the start screen and the dialogs share."""

from collections.abc import Mapping
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Label

_Value = TypeVar("_Value")

FORM_BINDINGS: list[BindingType] = [
    Binding("up", "app.focus_previous"),
    Binding("down", "app.focus_next"),
]


class Choice(Widget, Generic[_Value], can_focus=True):
    """One of a few values, changed with the left and right keys or by a click."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)"),
        Binding("right,space", "turn(1)"),
    ]

    class Changed(Message):
        def __init__(self, choice: Widget) -> None:
            super().__init__()
            self.choice = choice

    def __init__(self, labels: Mapping[_Value, str], value: _Value, id: str) -> None:
        super().__init__(id=id)
        self.offer(labels, value)

    def offer(self, labels: Mapping[_Value, str], value: _Value) -> None:
        self.labels = labels
        self.value = value if value in labels else next(iter(labels))
        self.refresh()

    def render(self) -> Content:
        return Content(f" ◂ {self.labels[self.value].ljust(self.size.width - 6)} ▸ ")

    def action_turn(self, step: int) -> None:
        values = list(self.labels)
        self.value = values[(values.index(self.value) + step) % len(values)]
        self.refresh()
        self.post_message(self.Changed(self))

    def on_click(self, event: events.Click) -> None:
        self.action_turn(-1 if event.x < 3 else 1)


class Dialog(ModalScreen[_Value]):
    def finish(self, result: _Value) -> None:
        """Close once, however many keys or clicks were already on their way."""
        if self.is_active:
            self.dismiss(result)


def field(label: str, control: Widget) -> Horizontal:
    return Horizontal(Label(label), control, classes="field")


def button(label: str, action: str) -> Button:
    made = Button(label, action=f"screen.{action}", id=action, compact=True)
    made.active_effect_duration = 0
    return made
