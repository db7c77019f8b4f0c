"""How bots behave at a table with people, when there are moves out of turn.

Simulations use none of this: there, a bot reacts at once and never forgets.
"""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import Final, NamedTuple

from eights.bots.levels import out_of_turn
from eights.bots.pauses import Speed
from eights.engine.moves import Move
from eights.engine.view import View

_REACTION_SECONDS: Final = {"random": 2.4, "greedy": 2.0, "hard": 1.7, "expert": 1.5, "master": 1.3}
_SPREAD: Final = (0.8, 1.3)
_REMEMBERING_SECONDS: Final = 1.5  # More, for a bot to notice its own missed call.
_CHANCE_TO_FORGET: Final = {"random": 0.35, "greedy": 0.2}
_SECONDS_TO_CATCH: Final = 3.2
_SECONDS_TO_CUT_IN: Final = 2.0
_SLOW: Final = 2  # People who ask for slow bots need longer to react too.


class Reaction(NamedTuple):
    seconds: float  # After the last move.
    move: Move


def first_reaction(bots: Iterable[tuple[str, View]], speed: Speed, rng: Random) -> Reaction | None:
    """Of some bots, each a level with its view, the move out of turn that comes soonest."""
    reactions = []
    for level, view in bots:
        if move := out_of_turn(level, view, rng):
            reactions.append(Reaction(reaction_seconds(level, move, speed, rng), move))
    return min(reactions, key=lambda reaction: reaction.seconds, default=None)


def reaction_seconds(level: str, move: Move, speed: Speed, rng: Random) -> float:
    seconds = _REACTION_SECONDS[level] * rng.uniform(*_SPREAD)
    return _at(speed, seconds + _REMEMBERING_SECONDS * (move.kind == "call"))


def time_to_react(view: View, speed: Speed) -> float:
    """How long the next move must wait, so that people can catch or cut in first.

    It depends only on what everyone sees, or the pause would tell who holds which card.
    """
    if view.exposed is not None:
        return _at(speed, _SECONDS_TO_CATCH)
    return _at(speed, _SECONDS_TO_CUT_IN) if view.open_to_cut_ins else 0


def forgetting(level: str, view: View, move: Move, rng: Random) -> Move:
    """The move, now and then without its call, where people can catch an easy bot out."""
    can_be_caught = view.rules.allows_catching and len(move.cards) < len(view.hand)
    if move.call and can_be_caught and rng.random() < _CHANCE_TO_FORGET.get(level, 0):
        return replace(move, call=False)
    return move


def _at(speed: Speed, seconds: float) -> float:
    return seconds * _SLOW if speed == "slow" else seconds
