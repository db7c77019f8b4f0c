"""`eights play`, and the start screen of `eights` alone."""

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer.core import TyperCommand

from eights import presets
from eights.catalogue import render, tr
from eights.cli.common import SeedOption, SetOption, chosen_rules
from eights.engine.errors import EightsError

if TYPE_CHECKING:
    from eights.client.table import Table

PlainOption = Annotated[
    bool, typer.Option("--plain", help="Play line by line, for screen readers and scripts.")
]
_NEWEST = ""


class PlayCommand(TyperCommand):
    """Typer has no option whose value is optional, so a bare --resume is given one."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        filled = []
        for argument, following in zip(args, [*args[1:], "-"], strict=False):
            filled.append(argument)
            if argument == "--resume" and following.startswith("-"):
                filled.append(_NEWEST)
        return super().parse_args(ctx, filled)


def play(
    rules: Annotated[
        str | None,
        typer.Option(
            "--rules",
            metavar="RULES",
            help="A game's name or a rules file.",
            show_default=presets.DEFAULT,
        ),
    ] = None,
    assignments: SetOption = None,
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="B,B,...",
            help="Opponents: easy, medium, hard, expert, master or cmd:PROGRAM ARGS.",
            show_default="medium,medium",
        ),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="Your name. Repeat it to share the keyboard."),
    ] = None,
    seed: SeedOption = None,
    save: Annotated[
        str | None, typer.Option(metavar="FILE", help="Keep the game in this file.")
    ] = None,
    resume: Annotated[
        str | None,
        typer.Option(metavar="[FILE]", help="Continue a saved game, by default the newest."),
    ] = None,
    plain: PlainOption = False,
    hints: Annotated[
        bool | None,
        typer.Option("--hints/--no-hints", help="Allow hints.", show_default="on for one person"),
    ] = None,
    speed: Annotated[
        Literal["slow", "normal", "fast", "instant"] | None,
        typer.Option(
            "--speed",
            metavar="SPEED",
            case_sensitive=False,
            help="How fast bots move: slow, normal, fast or instant.",
        ),
    ] = None,
    auto_call: Annotated[
        bool | None,
        typer.Option("--auto-call/--no-auto-call", help="Have the table make the call for you."),
    ] = None,
) -> None:
    """Play against bots, or with several people at one keyboard."""
    from eights.client.local import LocalTable
    from eights.client.seating import DEFAULT_NAME, default_bots

    if not plain:
        require_terminal()
    opponents = None if bots is None else bots.split(",") if bots.strip() else []
    file = None if save is None else Path(save)
    if resume is None:
        chosen = chosen_rules(presets.DEFAULT if rules is None else rules, assignments)
        people = names or [DEFAULT_NAME if plain else remembered_name()]
        opponents = default_bots(chosen, len(people)) if opponents is None else opponents
        table = LocalTable.new(chosen, people, opponents, seed=seed, save=file)
    elif rules is not None or assignments or names:
        raise EightsError(tr("command.saved_game_keeps_rules"))
    else:
        table = LocalTable.resume(_saved_game(resume), opponents, seed=seed, save=file)
    if hints is not None:
        table.hints_allowed = hints
    if plain:
        play_plain(table)
    else:
        play_at_table(table, speed=speed, auto_call=auto_call)


def start_screen() -> None:
    require_terminal()
    play_at_table(None)


def require_terminal() -> None:
    # Textual reads standard input and draws on standard error.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise EightsError(
            tr("command.card_table_needs_terminal") + "\n" + tr("command.for_other_commands_run")
        )


def remembered_name() -> str:
    from eights.terminal.preferences import Preferences

    return Preferences.load().name


def _saved_game(file: str) -> Path:
    from eights.client.saves import unfinished_games

    if file != _NEWEST:
        return Path(file)
    for saved in unfinished_games():
        return saved.path
    raise EightsError(tr("command.there_no_unfinished_game"))


def play_plain(table: "Table") -> None:
    from eights.terminal.plain import PlainGame

    sys.stdin, sys.stdout = sys.stdin or io.StringIO(), sys.stdout or io.StringIO()
    game = PlainGame(table, sys.stdin, sys.stdout)
    _run(game.play, lambda: table, plain=True)


def play_at_table(table: "Table | None", **overrides: object) -> None:
    from eights.terminal.app import EightsApp
    from eights.terminal.preferences import Preferences

    app = EightsApp(table, Preferences.load(**overrides))
    _run(app.play, lambda: app.table, plain=False)


def _run(game: Callable[[], None], last: Callable[[], "Table | None"], *, plain: bool) -> None:
    """However play ends, say where the game is, and exit without waiting for any bot."""
    from eights.client.background import abandon_work

    failure = None
    try:
        with suppress(EOFError, KeyboardInterrupt, BrokenPipeError):
            game()
    except EightsError as error:
        failure = render(error.message)
    except OSError as error:
        failure = tr("command.cannot_go_on_reason", reason=error.strerror)
    if table := last():
        table.close()
        farewell = "\n".join(table.whereabouts(plain=plain))
        if table.save_error or failure:
            failure = "\n".join(filter(None, (failure, farewell)))
        else:
            _print_unless_closed("\n" * plain + farewell)
    if failure:
        print(failure, file=sys.stderr)
    _print_unless_closed("", end="")
    abandon_work(bool(failure))
    raise typer.Exit(bool(failure))


def _print_unless_closed(text: str, end: str = "\n") -> None:
    try:
        print(text, end=end, flush=True)
    except OSError:
        # Python flushes once more on its way out, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
