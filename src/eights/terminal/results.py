"""The end of a round, with everyone's leftover cards, and the end of the game."""

from typing import ClassVar

from rich import box
from rich.table import Table as Grid
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from eights.catalogue import Message, render, tr
from eights.client.table import Table
from eights.engine.scoring import multiplier
from eights.engine.view import View
from eights.terminal.controls import Dialog, button
from eights.terminal.drawing import palette
from eights.terminal.drawing.cards import card_ink, corner
from eights.terminal.wording import about, round_title
from eights.text.narration import narrate, verdict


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

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table

    def compose(self) -> ComposeResult:
        view, you = self._table.shared_view(), self._table.you
        endings = [event for event in view.events if event.kind in ("went_out", "blocked")]
        last = endings[-1] if endings[-1].kind == "blocked" else endings[0]
        ending = narrate(last, view.rules, view.players, you)
        with VerticalScroll(classes="dialog", can_focus=False) as dialog:
            dialog.border_title = tr("terminal.game_over") if view.game_over else round_title(view)
            if view.game_over:
                yield Static(Text(f" ★ {verdict(view, you)} ★ "), id="verdict")
            yield Static(Text(ending), id="ending")
            times = multiplier(view.rules, bool(view.out), view.top)
            if times > 1:
                note = about(
                    view.rules, "terminal.round_counts_times_times", times=times, card=view.top
                )
                yield Static(Text(note), id="times")
            yield Static(_sheet(view, you))
            yield Static(render(Message(f"how.scoring.{view.rules.scoring}")), classes="aside")
            with Vertical(id="footer"):
                if view.game_over:
                    yield Static(Text("\n".join(self._table.whereabouts())), id="record")
                with Horizontal(classes="buttons"):
                    yield button(
                        tr("terminal.rematch") if view.game_over else tr("terminal.next_round"),
                        "deal",
                    )
                    yield button(tr("terminal.start_screen"), "leave")
                    yield button(tr("terminal.quit"), "quit")

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)

    def action_deal(self) -> None:
        self.finish(True)

    def action_leave(self) -> None:
        self.finish(False)

    def action_quit(self) -> None:
        self.app.exit()


def _sheet(view: View, you: int | None) -> Grid:
    """The players in order of standing."""
    result = view.results[-1]
    table = Grid(
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
        expand=True,
        leading=int(len(view.players) <= 4),
        header_style=palette.QUIET,
        border_style=palette.LINE,
    )
    table.add_column(tr("terminal.player"), max_width=16, no_wrap=True, overflow="ellipsis")
    table.add_column(tr("terminal.cards_left"), ratio=1)
    rules = view.rules
    has_points = rules.counts_points
    table.add_column(tr("terminal.their_points") if has_points else "", ratio=int(has_points))
    table.add_column(tr("terminal.round"), justify="right")
    table.add_column(
        tr("terminal.wins") if rules.scoring == "wins" else tr("terminal.total"), justify="right"
    )
    sign = 1 if rules.lowest_wins else -1
    seats = range(len(view.players))
    for seat in sorted(seats, key=lambda at: (at not in view.active, sign * result.totals[at])):
        hand = result.hands[seat]
        cards = Text(" ").join(
            Text.assemble((corner(card, rules), card_ink(card, rules))) for card in hand
        )
        addition = " + ".join(str(view.rules.card(card).points) for card in hand)
        if len(hand) > 1:
            addition = (
                f"{addition.replace(' ', '') if len(hand) > 4 else addition} = {result.held[seat]}"
            )
        name = view.players[seat]
        is_out = seat in result.eliminated or seat not in view.active
        table.add_row(
            Text(
                "★ " * (seat in view.winners)
                + (tr("terminal.name_you", name=name) if seat == you else name)
            ),
            cards or Text(tr("terminal.went_out") if seat in view.active else "", palette.QUIET),
            Text(addition * has_points, overflow="fold"),
            f"+{result.points[seat]}" if seat in view.active else "",
            Text((tr("terminal.out") + " ") * is_out + str(result.totals[seat]), palette.STRONG),
            style=palette.BRIGHT if seat in view.winners else None,
        )
    return table
