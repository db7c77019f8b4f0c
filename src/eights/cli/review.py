"""`eights review`: each player's chances through a game, and the moves that cost most."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from eights.catalogue.plain import counted
from eights.cli.common import JsonOption, SeedOption, print_json, progress_bar
from eights.engine.cards import SUIT_NAMES
from eights.engine.game import Game
from eights.engine.record import replay, to_record
from eights.engine.view import View
from eights.files import load_played
from eights.text.narration import card_list, move_in_words, verdict

if TYPE_CHECKING:
    from eights.analysis.review import Judgement, Review

_LEVELS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 64


def review(
    file: Annotated[str, typer.Argument(help="A saved game.")],
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Find the moves that cost most, judged on what each player could see."""
    game = load_played(file)
    with progress_bar("Reviewing") as progress:
        from eights.analysis import review as analysis

        found = analysis.review(to_record(game), seed or 0, progress)
    if as_json:
        print_json(found.to_dict())
        return
    print(f"{game.rules.name}: {', '.join(game.players)}")
    print(verdict(game.view(None)) if game.game_over else "The game is not finished.")
    _print_chart(game, found)
    _print_mistakes(game, found)
    print("\nTo step through every move with all hands open, use: eights replay")


def _print_chart(game: Game, found: Review) -> None:
    count = len(found.chances)
    width = min(count, _CHART_WIDTH)
    shown = [found.chances[column * (count - 1) // max(width - 1, 1)] for column in range(width)]
    print("\nChance of winning the game, from the first deal on, with all hands open")
    for seat, name in enumerate(game.players):
        line = "".join(_LEVELS[round(at.chances[seat] * (len(_LEVELS) - 1))] for at in shown)
        print(f"  {line} {shown[-1].chances[seat]:>4.0%}  {name}")


def _print_mistakes(game: Game, found: Review) -> None:
    costliest = [found.costliest(seat) for seat in range(len(game.players))]
    places = {(judged.round, judged.move) for mistakes in costliest for judged in mistakes}
    views = {
        (view.round, len(view.history) + 1): view
        for view in (step.view(step.turn) for step in replay(to_record(game)))
        if (view.round, len(view.history) + 1) in places
    }
    for seat, name in enumerate(game.players):
        own = [judged for judged in found.moves if judged.seat == seat]
        mistakes = sum(judged.mistake for judged in own)
        print(f"\n{name}: {counted(mistakes, 'mistake')} in {counted(len(own), 'choice')}")
        for judged in costliest[seat]:
            _print_mistake(judged, views[judged.round, judged.move])


def _print_mistake(judged: Judgement, view: View) -> None:
    print(f"  Round {judged.round}, move {judged.move}: cost {judged.loss:.0%} in chance to win")
    named = f", {SUIT_NAMES[view.named]} named" if view.named else ""
    print(f"    Held:   {card_list(view.hand)} on {view.top.label}{named}")
    print(f"    Chose:  {move_in_words(judged.played, view.rules)}")
    print(f"    Better: {move_in_words(judged.best, view.rules)}. {judged.reason}")
