"""`eights review`: each player's chances through a game, and the moves that cost most."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from eights.catalogue import tr
from eights.cli.common import JsonOption, SeedOption, print_json, progress_bar
from eights.cli.compiling import announcing_compile
from eights.cli.replay import ask, is_interactive, step_through
from eights.engine.game import Game
from eights.engine.record import to_record
from eights.engine.view import View
from eights.files import load_played
from eights.text.games import title
from eights.text.narration import move_message, verdict

if TYPE_CHECKING:
    from eights.analysis.judging import Judgement
    from eights.analysis.review import Review

_LEVELS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 64


def review(
    file: Annotated[str, typer.Argument(help="A saved game.")],
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Find the moves that cost most, judged on what each player could see."""
    game = load_played(file)
    with progress_bar(tr("command.reviewing")) as progress, announcing_compile():
        from eights.analysis import review as analysis

        found = analysis.review(to_record(game), seed or 0, progress)
    if as_json:
        print_json(found.to_dict())
        return
    print(f"{title(game.rules)}: {', '.join(game.players)}")
    print(verdict(game.view(None)) if game.game_over else tr("command.game_not_finished"))
    _print_chart(game, found)
    mistakes = _print_mistakes(game, found)
    if not mistakes:
        print("\n" + tr("command.step_through_every_move"))
    elif is_interactive():
        _offer_jumps(game, mistakes)
    else:
        print("\n" + tr("review.how_to_jump", place=f"{mistakes[0].round}.{mistakes[0].move}"))


def _offer_jumps(game: Game, mistakes: list[Judgement]) -> None:
    by_number = {str(number): judged for number, judged in enumerate(mistakes, 1)}
    while (answer := ask("\n" + tr("review.jump") + " > ")) not in ("", "q"):
        if judged := by_number.get(answer):
            step_through(game, (judged.round, judged.move))


def _print_chart(game: Game, found: Review) -> None:
    count = len(found.chances)
    width = min(count, _CHART_WIDTH)
    shown = [found.chances[column * (count - 1) // max(width - 1, 1)] for column in range(width)]
    print("\n" + tr("command.chance_winning_game"))
    for seat, name in enumerate(game.players):
        line = "".join(_LEVELS[round(at.chances[seat] * (len(_LEVELS) - 1))] for at in shown)
        print(f"  {line} {shown[-1].chances[seat]:>4.0%}  {name}")


def _print_mistakes(game: Game, found: Review) -> list[Judgement]:
    """Returns them in the order of their numbers."""
    from eights.analysis.review import views_before

    shown = [judged for seat in range(len(game.players)) for judged in found.costliest(seat)]
    views = views_before(to_record(game), shown)
    for seat, name in enumerate(game.players):
        own = [judged for judged in found.moves if judged.seat == seat]
        mistakes = sum(judged.mistake for judged in own)
        choices = tr("command.count_choices", count=len(own))
        line = tr("command.name_count_mistakes", count=mistakes, name=name, choices=choices)
        if (accuracy := found.accuracy(seat)) is not None:
            line = tr("review.accuracy", summary=line, percent=round(100 * accuracy))
        print(f"\n{line}")
        for number, judged in enumerate(shown, 1):
            if judged.seat == seat:
                _print_mistake(number, judged, views[judged])
    return shown


def _print_mistake(number: int, judged: Judgement, view: View) -> None:
    losses = {"game": round(100 * judged.loss), "in_round": round(100 * judged.round_loss)}
    print("  " + tr("review.cost", number=number, round=judged.round, move=judged.move, **losses))
    held = "command.held_hand_on_top_suit" if view.named else "command.held_hand_on_top"
    played, best = (move_message(move, view.rules, view) for move in (judged.played, judged.best))
    for line in (
        view.rules.message(held, hand=view.hand, top=view.top, suit=view.named),
        tr("command.chose_move", move=played),
        tr("command.better_move", move=best, reason=judged.reason),
    ):
        print(f"     {line}")
