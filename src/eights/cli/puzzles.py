"""`eights puzzles`: solve some, or print them for other programs."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from datetime import date
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from eights import presets
from eights.catalogue import Message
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

if TYPE_CHECKING:
    from eights.analysis.puzzles.puzzle import Puzzle

_GAMES_SEARCHED = 10


def puzzles(
    rules: RulesOption = presets.DEFAULT,
    assignments: SetOption = None,
    count: Annotated[int, typer.Option(min=1, metavar="N", help="How many.")] = 5,
    daily: Annotated[bool, typer.Option("--daily", help="Today's puzzle, for a streak.")] = False,
    mistakes: Annotated[
        bool, typer.Option("--mistakes", help="From where you went wrong in your saved games.")
    ] = False,
    seed: SeedOption = None,
    as_json: JsonOption = False,
) -> None:
    """Go out at once, or find the best move."""
    from eights.analysis.puzzles import finding
    from eights.terminal.puzzles import Solver

    chosen, rng, solver = (
        chosen_rules(rules, assignments),
        Random(seed),
        Solver(sys.stdin, sys.stdout),
    )
    found: Iterator[Puzzle | None]
    if daily:
        today = Random(f"{date.today()} {chosen.name}")
        found = iter([finding.find(chosen, today, today.sample(finding.KINDS, 2))])
    elif mistakes:
        found = _from_mistakes(rng)
    elif as_json:
        found = finding.several(chosen, rng)
    else:
        kinds = (rng.sample(finding.KINDS, 2) for _ in range(count))
        found = (finding.find(chosen, rng, each, solver.progress.level) for each in kinds)
    number = 0
    with suppress(EOFError, KeyboardInterrupt), announcing_compile():
        for number, puzzle in enumerate(islice(filter(None, found), count), 1):
            if as_json:
                print_json(asdict(puzzle))
            else:
                solver.solve(puzzle, number, is_daily=daily)
        if not number:
            raise EightsError(Message("puzzle.no_mistake" if mistakes else "puzzle.none_found"))


def _from_mistakes(rng: Random) -> Iterator["Puzzle | None"]:
    from eights.analysis.puzzles.finding import from_mistakes
    from eights.client.saves import saved_games
    from eights.engine.record import to_record

    for saved in islice(saved_games(), _GAMES_SEARCHED):
        people = [seat for seat, level in enumerate(saved.game.bots) if level is None]
        yield from_mistakes(to_record(saved.game), people, rng)
