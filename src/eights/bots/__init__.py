"""Computer players. A bot gets a seat's view and gives a move; it never sees the game."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Final

from eights.bots.baselines import greedy_move, random_move
from eights.catalogue.plain import quoted
from eights.engine.errors import EightsError, suggestion
from eights.engine.game import Game
from eights.engine.moves import Move
from eights.engine.view import View

# All of a bot's chance comes from the generator, so a seed and a view fix its move.
Bot = Callable[[View, Random], Move]

# Each level, weakest first, with the name that players see.
LEVELS: Final = {"random": "easy", "greedy": "medium", "hard": "hard", "expert": "expert"}


def level_named(name: str) -> str:
    """The level that a user means by either of its names."""
    levels = {alias: level for level, shown in LEVELS.items() for alias in (level, shown)}
    standard = name.strip().lower()
    if standard not in levels:
        raise EightsError(f"There is no bot called {quoted(name)}. {suggestion(standard, levels)}")
    return levels[standard]


def needs_kernel(level: str) -> bool:
    """Whether a level waits for the compiled kernel. The others move within a millisecond or so."""
    return level in ("hard", "expert")


def make_bot(name: str, effort: float = 1.0) -> Bot:
    """A built-in bot. `effort` scales the search of those that search."""
    level = level_named(name)
    if level == "random":
        return random_move
    if level == "greedy":
        return greedy_move
    return _hard if level == "hard" else partial(_expert, effort=effort)


def warm_up() -> None:
    """Compile the kernel, or load it from its cache, so that no later move waits for it."""
    from eights.bots.search import evaluate

    game = Game("vandatta", ["North", "South"], seed=0)
    while not (view := game.view(game.turn)).playable:
        game.move(greedy_move(view, Random(0)))
    evaluate(view, Random(0), effort=0)


# These two import Numba on their first move, so that making a bot is instant.


def _hard(view: View, rng: Random) -> Move:
    from eights.bots.hard import hard_move

    return hard_move(view, rng)


def _expert(view: View, rng: Random, effort: float) -> Move:
    from eights.bots.search import expert_move

    return expert_move(view, rng, effort)
