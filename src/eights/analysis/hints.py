"""`expert`'s move for a player, with its reasons."""

from random import Random
from typing import NamedTuple

from eights.analysis.reasons import in_words, reasons_for
from eights.bots import make_bot
from eights.catalogue import Message
from eights.engine.errors import IllegalMoveError
from eights.engine.moves import DRAW, Move
from eights.engine.view import View


class Hint(NamedTuple):
    move: Move
    reason: str  # The reasons, in the language that was current.
    reasons: tuple[Message, ...]


def hint(view: View, rng: Random, effort: float = 1.0) -> Hint:
    """At effort 0 there is no search, and so no wait for the kernel."""
    if view.options is None:
        raise IllegalMoveError(view.refusal(DRAW) or "")
    move = make_bot("expert", effort)(view, rng)
    reasons = reasons_for(view, move)
    return Hint(move, in_words(reasons), reasons)
