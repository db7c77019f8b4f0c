"""`eights hint`: the move that a bot would make in a saved game."""

from contextlib import nullcontext
from random import Random
from typing import Annotated

import typer

from eights.bots import level_named
from eights.bots.outside import OutsideBot, is_outside
from eights.catalogue import Message, tr
from eights.catalogue.plain import printable
from eights.cli.common import FilesArgument, JsonOption, SeedOption, print_json, report_each
from eights.cli.compiling import announcing_compile
from eights.engine.errors import RecordError
from eights.files import load_played, naming
from eights.text.narration import move_message


def hint(
    files: FilesArgument,
    level: Annotated[str, typer.Option("--bot", help="A level, or cmd:PROGRAM.")] = "expert",
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Say what a bot would do for the player to move, from that player's view alone."""
    from eights.analysis import hints
    from eights.analysis.reasons import in_words, reasons_for

    def report(file: str) -> None:
        game = load_played(file)
        if game.turn is None:
            over = Message("hint.game_over" if game.game_over else "hint.round_over")
            raise naming(file, RecordError(over))
        view = game.view(game.turn)
        if program:
            reasons = reasons_for(view, move := program(view, Random(seed)))
            found = hints.Hint(move, in_words(reasons), reasons)
        else:
            found = hints.hint(view, Random(seed), level=level)
        if as_json:
            options = (
                {"options": [each.to_dict() for each in found.options]} if found.options else {}
            )
            print_json({"file": file, "move": str(found.move), **options})
        else:
            name, words = game.players[game.turn], move_message(found.move, game.rules, view)
            advice = tr("command.name_should_move", name=name, move=words)
            print(f"{printable(file)}: {advice} {found.reason}")

    if not is_outside(level):
        level = level_named(level)
    with OutsideBot(level) if is_outside(level) else nullcontext() as program, announcing_compile():
        report_each(files, report, as_json=as_json)
