"""The `eights` command: argument parsing and printing, nothing else.

Each command imports Numba, Textual or the server inside its function, so start-up is instant.
"""

import io
import os
import sys
from typing import Annotated

import typer

from eights import __version__
from eights.cli import (
    balance,
    hint,
    join,
    owner,
    play,
    puzzles,
    replay,
    review,
    rules,
    serve,
    simulate,
    stats,
    verify,
)
from eights.cli.language import LanguageOption, in_language

app = typer.Typer(
    help="Crazy Eights, Vandatta and your own house rules.",
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(cls=play.PlayCommand)(in_language(play.play))
for command in (
    *(serve.serve, join.join, stats.stats, replay.replay, verify.verify),
    *(hint.hint, review.review, balance.balance, simulate.simulate, puzzles.puzzles),
):
    app.command()(in_language(command))
app.add_typer(rules.app, name="rules")
app.add_typer(owner.app, name="owner")


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    lang: LanguageOption = None,
) -> None:
    if version:
        print(f"eights {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        in_language(play.start_screen)(lang=lang)
    elif lang:
        # Given before the command, it is the command's default.
        own = {"lang": lang}
        inner = dict.fromkeys([*rules.COMMANDS, *owner.COMMANDS], own)
        context.default_map = {context.invoked_subcommand: own | inner}


def main() -> None:
    # Windows gives a pipe or a file its code page, which may lack č and has no ♣.
    is_code_page = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if is_code_page else None, errors="replace")
    app(prog_name="eights")
