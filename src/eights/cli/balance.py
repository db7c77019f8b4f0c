"""`eights balance`: what some rules are like to play, beside their preset."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from eights import presets
from eights.catalogue import tr
from eights.cli.common import (
    JsonOption,
    RulesOption,
    SeedOption,
    SetOption,
    chosen_rules,
    print_json,
    progress_bar,
)
from eights.cli.compiling import announcing_compile
from eights.text.games import title

if TYPE_CHECKING:
    from rich.table import Table

    from eights.analysis.balance import Histogram, Report
    from eights.analysis.intervals import Interval

_BAR_WIDTH = 20


def balance(
    source: RulesOption = presets.DEFAULT,
    players: Annotated[int, typer.Option(help="The number of players.")] = 2,
    assignments: SetOption = None,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Simulate some rules, and report how long, fair and skilful their games are."""
    rules = chosen_rules(source, assignments)
    rules.check_table(players)
    with progress_bar(tr("command.simulating")), announcing_compile():
        from eights.analysis import balance as analysis

        report = analysis.balance(rules, players, seed=seed or 0)
    if as_json:
        print_json(report.to_dict())
    else:
        _print_report(report)


def _labels() -> dict[str, tuple[str, str]]:
    """Each figure's heading and number format."""
    return {
        "moves_per_round": (tr("command.moves_in_round"), ",.1f"),
        "rounds_per_game": (tr("command.rounds_in_game"), ",.1f"),
        "blocked_share": (tr("command.rounds_blocked"), ".1%"),
        "largest_hand": (tr("command.largest_hand_in_round"), ".1f"),
        "skill": (tr("command.rounds_hard_wins"), ".1%"),
    }


def _print_report(report: Report) -> None:
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False)
    heading = tr(
        "command.game_for_players_players", game=title(report.rules), players=report.players
    )
    console.print(heading, style="bold")
    rounds, games = len(report.measures.round_lengths), len(report.measures.game_lengths)
    sample = tr("command.between_hard_bots", rounds=rounds, games=games)
    console.print(f"{sample}\n")
    console.print(_figures(report))
    for name, histogram in report.histograms.items():
        console.print()
        console.print(_bars(report, _labels()[name][0], histogram))
    console.print()
    for warning in report.warnings:
        console.print(tr("command.warning_warning", warning=warning), style="bold yellow")
    if not report.warnings:
        console.print(tr("command.no_warnings"))


def _table(report: Report, heading: str) -> Table:
    from rich.table import Table

    return Table(heading, tr("command.these_rules"), title(report.preset), box=None, pad_edge=False)


def _figures(report: Report) -> Table:
    def cell(interval: Interval, form: str) -> str:
        return f"{interval.value:{form}} ({interval.low:{form}}–{interval.high:{form}})"

    both, table = (report.measures, report.preset_measures), _table(report, "")
    for name, (label, form) in _labels().items():
        table.add_row(label, *(cell(getattr(measures, name), form) for measures in both))
    table.add_row(
        tr("command.largest_hand_seen"), *(str(measures.largest_hand_seen) for measures in both)
    )
    for place in range(report.players):
        shares = (cell(measures.positions[place], ".1%") for measures in both)
        table.add_row(tr("command.rounds_won_moving_place", place=place + 1), *shares)
    return table


def _bars(report: Report, heading: str, histogram: Histogram) -> Table:
    table, tallest = _table(report, heading), max(*histogram.shares, *histogram.preset_shares)
    for place, shares in enumerate(zip(histogram.shares, histogram.preset_shares, strict=True)):
        first, last = histogram.edges[place], histogram.edges[place + 1] - 1
        label = f"{first:,}" if first == last else f"{first:,}–{last:,}"
        if place == len(histogram.shares) - 1:
            label = tr("command.number_or_more", number=first)
        bars = (f"{share:>4.0%} {'█' * round(share / tallest * _BAR_WIDTH)}" for share in shares)
        table.add_row(label, *bars)
    return table
