"""The built-in bots. NumPy and Numba are imported by the first move that needs them."""

import math
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from random import Random
from typing import Final, NamedTuple

from eights.bots.baselines import greedy_move, greedy_play, random_move, random_play
from eights.catalogue import Message
from eights.engine.errors import EightsError, suggestion
from eights.engine.moves import CALL, CATCH, Move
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
_BASELINE_PLAYS: Final = {"random": random_play, "greedy": greedy_play}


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
    """A level's move on its turn. A search stops soon after `deadline`, a `time.time()`."""
    if level in _BASELINES:
        return Decision(_BASELINES[level](view, rng), True)
    if view.options and len(moves := view.options.legal_moves()) == 1:
        return Decision(moves[0], True)
    deadline = math.inf if deadline is None else deadline
    if not needs_kernel(level) or not effort or time.time() > deadline:
        from eights.bots.without_search import policy_move

        return Decision(policy_move(level, view), not needs_kernel(level))

    from eights.bots.search import search_as

    found = search_as(level, view, rng, effort, deadline)
    return Decision(found.estimates[0].move, found.is_complete)


def out_of_turn(level: str, view: View, rng: Random) -> Move | None:
    """A level's call, catch or cut-in, or None to wait. It needs no search and no events."""
    offer, is_baseline = view.offer, level in _BASELINES
    if offer is None:
        return None
    if offer.can_call:
        return CALL.by(offer.seat)
    if offer.can_catch and (is_baseline or view.exposed != view.partner):
        return CATCH.by(offer.seat)
    if not (card := offer.cut_in_card):
        return None
    if is_baseline:
        return _BASELINE_PLAYS[level](view, offer.turn, [card], rng).by(offer.seat)
    play, *others = islice(offer.turn.plays_from(card), 2)
    if not others:
        return play.by(offer.seat)

    from eights.bots.without_search import policy_move

    return policy_move(level, view)


def _move(level: str, effort: float, view: View, rng: Random) -> Move:
    return decide(level, view, rng, effort=effort).move
