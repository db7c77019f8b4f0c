"""The `eights` command: argument parsing and printing, nothing else.

Each command imports Numba, Textual or the server inside its function, so start-up is instant.
"""

import io
import sys
from typing import Annotated

import typer

from eights import __version__
from eights.cli import (
    balance,
    hint,
    join,
    play,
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
    *(hint.hint, review.review, balance.balance, simulate.simulate),
):
    app.command()(in_language(command))
app.add_typer(rules.app, name="rules")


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
        context.default_map = {context.invoked_subcommand: own | dict.fromkeys(rules.COMMANDS, own)}


def main() -> None:
    # A pipe or file on Windows may have an encoding with no ♣ in it.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    app(prog_name="eights")
