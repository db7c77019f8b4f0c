"""`eights hint`: the move that a bot would make in a saved game."""

from contextlib import nullcontext
from random import Random
from typing import Annotated

import typer

from eights.bots import make_bot
from eights.bots.outside import OutsideBot, is_outside
from eights.catalogue.plain import printable
from eights.cli.common import FilesArgument, JsonOption, SeedOption, print_json, report_each
from eights.engine.errors import RecordError
from eights.files import load_played, naming
from eights.text.narration import move_in_words


def hint(
    files: FilesArgument,
    level: Annotated[str, typer.Option("--bot", help="A level, or cmd:PROGRAM.")] = "expert",
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Say what a bot would do for the player to move, from that player's view alone."""
    from eights.analysis.hints import reason_for

    def report(file: str) -> None:
        game = load_played(file)
        if game.turn is None:
            over = "game" if game.game_over else "round"
            raise naming(file, RecordError(f"The {over} is over, so nobody is to move."))
        view = game.view(game.turn)
        move = bot(view, Random(seed))
        if as_json:
            print_json({"file": file, "move": str(move)})
        else:
            advice = f"{game.players[game.turn]} should {move_in_words(move, game.rules)}."
            print(f"{printable(file)}: {advice} {reason_for(view, move)}")

    with OutsideBot(level) if is_outside(level) else nullcontext(make_bot(level)) as bot:
        report_each(files, report, as_json=as_json)
