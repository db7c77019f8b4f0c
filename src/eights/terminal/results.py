"""The end of a round, with everyone's leftover cards, and the end of the game."""

from typing import ClassVar

from rich import box
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from eights.engine.view import View
from eights.terminal.controls import Dialog, button
from eights.terminal.drawing import palette
from eights.terminal.drawing.cards import ink
from eights.terminal.session import Session
from eights.terminal.wording import round_title
from eights.text.narration import narrate, verdict

_SCORING = {
    "penalty": "Cards left count against you. The lowest total wins.",
    "winner-collects": "The round's winner collects the others' cards. The highest total wins.",
}


class ResultDialog(Dialog[bool]):
    """Gives True to deal again, and False to leave the table."""

    AUTO_FOCUS = "#deal"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
        Binding("up,pageup", "scroll(-3)"),
        Binding("down,pagedown", "scroll(3)"),
        Binding("q,Q", "app.quit"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def compose(self) -> ComposeResult:
        view, you = self._session.shared_view(), self._session.you
        ending = narrate(view.events[-1], view.rules, view.players, you)
        with VerticalScroll(classes="dialog", can_focus=False) as dialog:
            dialog.border_title = "Game over" if view.game_over else round_title(view)
            if view.game_over:
                yield Static(Text(f" ★ {verdict(view, you)} ★ "), id="verdict")
            yield Static(Text(ending), id="ending")
            yield Static(_sheet(view, you))
            yield Static(_SCORING[view.rules.scoring], classes="aside")
            with Vertical(id="footer"):
                if view.game_over:
                    yield Static(Text("\n".join(self._session.whereabouts())), id="record")
                with Horizontal(classes="buttons"):
                    yield button("Rematch" if view.game_over else "Next round", "deal")
                    yield button("Start screen", "leave")
                    yield button("Quit", "quit")

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)

    def action_deal(self) -> None:
        self.finish(True)

    def action_leave(self) -> None:
        self.finish(False)

    def action_quit(self) -> None:
        self.app.exit()


def _sheet(view: View, you: int | None) -> Table:
    """The players in order of standing."""
    result = view.results[-1]
    table = Table(
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
        expand=True,
        leading=int(len(view.players) <= 4),
        header_style=palette.QUIET,
        border_style=palette.LINE,
    )
    table.add_column("Player", max_width=16, no_wrap=True, overflow="ellipsis")
    table.add_column("Cards left", ratio=1)
    table.add_column("Their points", ratio=1)
    table.add_column("Round", justify="right")
    table.add_column("Total", justify="right")
    sign = 1 if view.rules.scoring == "penalty" else -1
    seats = range(len(view.players))
    for seat in sorted(seats, key=lambda at: (at not in view.active, sign * result.totals[at])):
        hand = result.hands[seat]
        cards = Text(" ").join(Text.assemble((card.label, ink(card.suit))) for card in hand)
        addition = " + ".join(str(view.rules.card(card).points) for card in hand)
        if len(hand) > 1:
            addition = (
                f"{addition.replace(' ', '') if len(hand) > 4 else addition} = {result.held[seat]}"
            )
        is_out = seat in result.eliminated or seat not in view.active
        table.add_row(
            Text("★ " * (seat in view.winners) + view.players[seat] + " (you)" * (seat == you)),
            cards or Text("went out" if seat in view.active else "", palette.QUIET),
            Text(addition, overflow="fold"),
            f"+{result.points[seat]}" if seat in view.active else "",
            Text(f"{'out ' * is_out}{result.totals[seat]}", palette.STRONG),
            style=palette.BRIGHT if seat in view.winners else None,
        )
    return table
