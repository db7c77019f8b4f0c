"""The `eights` command: argument parsing and printing, nothing else.

Each command imports Numba, Textual or the server inside its function, so start-up is instant.
"""

import sys
from typing import Annotated

import typer

from eights import __version__
from eights.cli import balance, hint, play, replay, review, rules, serve, simulate
from eights.engine.errors import EightsError

app = typer.Typer(
    help="Crazy Eights, Vandatta and your own house rules.",
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(cls=play.PlayCommand)(play.play)
app.command()(serve.serve)
app.command()(replay.replay)
app.command()(hint.hint)
app.command()(review.review)
app.command()(balance.balance)
app.command()(simulate.simulate)
app.add_typer(rules.app, name="rules")


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        print(f"eights {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.start_screen()


def main() -> None:
    try:
        app(prog_name="eights")
    except EightsError as error:
        sys.exit(str(error))
