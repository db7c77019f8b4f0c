"""Options and output that several commands share."""

import json
import sys
from collections.abc import Callable, Iterable
from typing import Annotated, Any

import typer

from eights.engine.errors import RecordError
from eights.engine.rules import Rules
from eights.engine.rules_file import with_assignments
from eights.files import load_rules

RulesOption = Annotated[
    str, typer.Option("--rules", metavar="RULES", help="A preset's name or a rules file.")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Change a setting, as in hand=7 or cards.J.skip=true."
    ),
]
SeedOption = Annotated[int | None, typer.Option("--seed", help="Make the run repeatable.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON for other programs.")]


def chosen_rules(source: str, assignments: list[str] | None) -> Rules:
    rules = load_rules(source)
    return with_assignments(rules, assignments) if assignments else rules


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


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
                print_json({"file": file, "error": error.reason, **known})
            else:
                print(error, file=sys.stderr)
    if has_failed:
        raise typer.Exit(1)
