"""`eights stats`: wins and losses in the games saved on this computer."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from eights.catalogue import tr
from eights.catalogue.plain import printable
from eights.cli.common import JsonOption, print_json
from eights.text.games import title

if TYPE_CHECKING:
    from eights.client.statistics import Statistics, Tally

_BAR_WIDTH = 20
_LATEST = 10


def stats(
    name: Annotated[
        str | None,
        typer.Option(
            "--name", metavar="NAME", help="Whose results.", show_default="the first person's"
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Count your wins in the finished games saved on this computer."""
    from eights.client.saves import saved_games
    from eights.client.statistics import statistics

    found = statistics(saved_games(), name)
    if as_json:
        _print_for_programs(found)
    elif found.history:
        _print_for_people(found)
    else:
        print(tr("command.there_no_finished_game"))


def _print_for_programs(found: Statistics) -> None:
    groups = {
        group: {key: asdict(tally) for key, tally in getattr(found, group).items()}
        for group in ("by_game", "by_bot", "by_friend", "by_month")
    }
    history = [
        {"file": str(path), "time": time.isoformat(), "name": game.rules.name, "won": is_won}
        for (path, time, game), is_won in found.history
    ]
    print_json({**asdict(found.total), **groups, "history": history})


def _print_for_people(found: Statistics) -> None:
    from eights.client.local import level_label

    bots = {level_label(level): tally for level, tally in found.by_bot.items()}
    games = {tr("command.name", name=name): tally for name, tally in found.by_game.items()}
    _print_chart(tr("command.all_games"), {"": found.total})
    _print_chart(tr("command.by_game"), games)
    _print_chart(tr("command.by_strongest_bot"), bots)
    _print_chart(tr("command.against_friends"), found.by_friend)
    _print_chart(tr("command.by_month"), dict(sorted(found.by_month.items())))
    print(tr("command.latest_games"))
    for (path, time, game), is_won in found.history[:_LATEST]:
        outcome = tr("command.won") if is_won else tr("command.lost")
        print(f"  {time:%Y-%m-%d}  {title(game.rules)}, {outcome}: {printable(str(path))}")


def _print_chart(heading: str, tallies: dict[str, Tally]) -> None:
    from rich.cells import cell_len, set_cell_size

    if not tallies:
        return
    print(heading)
    width = max(map(cell_len, tallies))
    for label, tally in tallies.items():
        filled = round(_BAR_WIDTH * tally.wins / tally.games)
        counts = tr("command.played_games_won_wins", **asdict(tally))
        print(f"  {set_cell_size(label, width)} [{'#' * filled:.<{_BAR_WIDTH}}] {counts}")
    print()
