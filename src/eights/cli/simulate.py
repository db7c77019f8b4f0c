"""`eights simulate`: play bots against each other and count their wins."""

from __future__ import annotations

import re
import secrets
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated, Final

import typer

from eights import presets
from eights.catalogue import Message, render, tr
from eights.catalogue.plain import printable
from eights.cli.common import (
    JsonOption,
    RulesOption,
    SeedOption,
    SetOption,
    chosen_rules,
    print_json,
)
from eights.cli.compiling import announcing_compile
from eights.engine.errors import EightsError
from eights.text.games import title

if TYPE_CHECKING:
    from eights.analysis.simulation.job import Job, Outcome

MAX_GAMES: Final = 10**12
MAX_WORKERS: Final = 256
_INTERRUPTED: Final = 128 + signal.SIGINT

# A comma inside quotes belongs to an outside program's arguments.
_BOT: Final = re.compile(r"""(?:"[^"]*"|'[^']*'|[^,])+""")


def simulate(
    bots: Annotated[
        str,
        typer.Option(
            metavar="B,B,...",
            help="A bot for each seat: random, greedy, hard, expert, master or cmd:PROGRAM ARGS.",
        ),
    ],
    rules: RulesOption = presets.DEFAULT,
    settings: SetOption = None,
    rounds: Annotated[
        int | None, typer.Option(min=1, max=MAX_GAMES, help="Play this many single rounds.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(min=1, max=MAX_GAMES, help="Play this many whole games.")
    ] = None,
    seed: SeedOption = None,
    workers: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_WORKERS, help="Cores to use. The default is all of them."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a record of each round or game here.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Play bots against each other. Ctrl-C stops early and reports the games so far."""
    from eights.analysis.simulation.job import Job
    from eights.analysis.simulation.run import save_failed_game

    if (rounds is None) == (games is None):
        raise EightsError(Message("simulation.rounds_or_games"))
    if workers and scheduler:
        raise EightsError(Message("simulation.workers_on_cluster"))
    job = Job.checked(
        chosen_rules(rules, settings),
        _BOT.findall(bots),
        rounds or games or 0,
        single_rounds=games is None,
        seed=secrets.randbits(32) if seed is None else seed,
        keeps_records=save is not None,
    )
    with announcing_compile():
        outcome = _run_with_progress(job, workers, scheduler, save)
    failed: dict[str, str] = {}
    if outcome.failure:
        path = str(save_failed_game(outcome, save))
        failed = {"error": render(outcome.failure.error.message), "failed_record": path}
    if as_json:
        print_json(outcome.to_dict() | failed)
    else:
        _print_outcome(outcome)
    if outcome.failure:
        print(tr("command.game_in_which_bot", file=path), file=sys.stderr)
        raise outcome.failure.error
    if outcome.is_partial:
        raise typer.Exit(_INTERRUPTED)


def _run_with_progress(
    job: Job, workers: int | None, scheduler: str | None, folder: Path | None
) -> Outcome:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from eights.analysis.simulation.pools import cluster_pool, local_pool, usable_cores
    from eights.analysis.simulation.run import run

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with ExitStack() as stack:
        bar = stack.enter_context(
            Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
        )
        task = bar.add_task(tr("command.getting_ready"), total=job.games, start=False)
        pool = stack.enter_context(
            cluster_pool(job, scheduler)
            if scheduler
            else local_pool(job, workers or usable_cores())
        )
        bar.reset(
            task, description=tr("terminal.rounds") if job.single_rounds else tr("command.games")
        )
        return run(
            job,
            pool,
            folder=folder,
            progress=lambda done: bar.update(task, completed=done),
            stop=stack.enter_context(_set_by_ctrl_c()),
        )


@contextmanager
def _set_by_ctrl_c() -> Iterator[Event]:
    """A flag in place of KeyboardInterrupt, which could strike in the middle of a record."""
    pressed = Event()
    usual = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, usual)


def _print_outcome(outcome: Outcome) -> None:
    job, tally = outcome.job, outcome.tally
    if outcome.is_partial:
        print(tr("command.stopped_after_played_asked", played=tally.games, asked=job.games))
    summary = tr(
        "command.game_rounds_blocked_blocked",
        game=title(job.rules),
        rounds=tally.rounds,
        blocked=tally.blocked,
        moves=tally.moves,
        time=format(outcome.seconds, ".2f"),
        seed=job.seed,
    )
    print(summary)
    print("" if job.single_rounds else tr("command.games_played_games", games=tally.games) + "\n")
    rows = [
        (
            tr("command.seat"),
            tr("command.bot"),
            tr("terminal.wins"),
            tr("command.win_rate"),
            tr("command.95_interval"),
            tr("command.points"),
        )
    ]
    for seat, found in enumerate(outcome.to_dict()["seats"]):
        low, high = found["interval"]
        figures = (
            f"{round(found['wins'], 1):,}",
            f"{found['share']:.1%}",
            tr("command.low_to_high", low=format(low, ".1%"), high=format(high, ".1%")),
        )
        rows.append((str(seat), printable(found["bot"]), *figures, f"{found['points']:,}"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, "<<>>>>", widths, strict=True)
        print("  ".join(f"{cell:{side}{width}}" for cell, side, width in cells))
