"""The built-in bots. NumPy and Numba are imported by the first move that needs them."""

import math
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Final, NamedTuple

from eights.bots.baselines import greedy_move, random_move
from eights.catalogue import Message
from eights.engine.errors import EightsError, suggestion
from eights.engine.moves import Move
from eights.engine.view import View

# All of a bot's chance comes from the generator, so a seed and a view fix its move.
Bot = Callable[[View, Random], Move]

# Each level, weakest first, with the name that players see.
LEVELS: Final = {
    "random": "easy",
    "greedy": "medium",
    "hard": "hard",
    "expert": "expert",
    "master": "master",
}
_BASELINES: Final = {"random": random_move, "greedy": greedy_move}


class Decision(NamedTuple):
    move: Move
    full_strength: bool  # False if the search was cut short or left out.


def level_named(name: str) -> str:
    """The level that a user means by either of its names."""
    levels = {alias: level for level, shown in LEVELS.items() for alias in (level, shown)}
    standard = name.strip().lower()
    if standard not in levels:
        advice = suggestion(standard, levels)
        raise EightsError(Message("bots.no_such_level", name=name, advice=advice))
    return levels[standard]


def needs_kernel(level: str) -> bool:
    """Whether a level searches, and so needs the compiled kernel. The others move at once."""
    return level in ("expert", "master")


def make_bot(name: str, effort: float = 1.0) -> Bot:
    """A built-in bot. `effort` scales its search, and at 0 it needs no compiled code."""
    level = level_named(name)
    return _BASELINES.get(level) or partial(_move, level, effort)


def decide(
    level: str, view: View, rng: Random, deadline: float | None = None, effort: float = 1.0
) -> Decision:
    """A level's move. A search stops within some milliseconds of `deadline`, a `time.time()`."""
    if level in _BASELINES:
        return Decision(_BASELINES[level](view, rng), True)
    if len(moves := view.legal_moves()) == 1:
        return Decision(moves[0], True)
    deadline = math.inf if deadline is None else deadline
    if not needs_kernel(level) or not effort or time.time() > deadline:
        from eights.bots.without_search import policy_move

        return Decision(policy_move(level, view), not needs_kernel(level))

    from eights.bots.memory import Memory
    from eights.bots.search import SEARCHES, evaluate

    styles, usual_effort = SEARCHES[level]
    found = evaluate(Memory(view), rng, effort * usual_effort, styles=styles, deadline=deadline)
    return Decision(found.estimates[0].move, found.is_complete)


def _move(level: str, effort: float, view: View, rng: Random) -> Move:
    return decide(level, view, rng, effort=effort).move
