"""Options and output that several commands share."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer

from eights import presets
from eights.catalogue import render
from eights.engine.errors import RecordError
from eights.engine.rules import Rules
from eights.engine.rules.file import with_assignments
from eights.engine.rules.spelling import word
from eights.engine.rules.switches import with_switches
from eights.files import load_rules_and_preset

RulesOption = Annotated[
    str, typer.Option("--rules", metavar="RULES", help="A game's name or a rules file.")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="Change a setting, as in hand=7 or cards.J.skip=true, or name a house rule.",
    ),
]
FilesArgument = Annotated[list[str], typer.Argument(metavar="FILE...", help="Saved games.")]
SeedOption = Annotated[int | None, typer.Option("--seed", help="Make the run repeatable.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON for other programs.")]


def chosen_rules(source: str, assignments: list[str] | None) -> Rules:
    rules, preset = load_rules_and_preset(source)
    offered = presets.switches(preset)
    changes = []
    for assignment in assignments or ():
        if word(assignment) in offered:
            rules = with_switches(rules, preset, [assignment])
        else:
            changes.append(assignment)
    return with_assignments(rules, changes) if changes else rules


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, if that is a terminal. Call it with the work done and the total."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def report_each(files: Iterable[str], report: Callable[[str], None], *, as_json: bool) -> None:
    """Report on every record, even after a bad one, and exit with 1 if there was any."""
    has_failed = False
    for file in files:
        try:
            report(file)
        except RecordError as error:
            has_failed = True
            place: dict[str, Any] = {"round": error.round, "move": error.move}
            if as_json:
                known = {key: number for key, number in place.items() if number}
                print_json(
                    {"file": file, "error": render(error.cause), **known, **error.cause.to_dict()}
                )
            else:
                print(render(error.message), file=sys.stderr)
    if has_failed:
        raise typer.Exit(1)
