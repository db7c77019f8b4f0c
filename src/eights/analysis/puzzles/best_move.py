"""Positions in which one move is far better than every other, as far as its player can see."""

from random import Random
from typing import Final

from eights.analysis.hints import Option, round_options
from eights.engine.moves import Move
from eights.engine.view import View

MARGIN: Final = 0.12  # In the chance of winning the round.
MOST_CARDS: Final = 6  # Early in a round, no move matters that much.
_ERRORS: Final = 2  # The margin must also be clear of this many standard errors.
# A quick look picks candidates. Picking favours lucky deals, so fresh ones have to confirm it.
_EFFORTS: Final = (0.3, 1, 4)


def best_two(view: View, rng: Random, but_not: Move | None = None) -> list[Option] | None:
    """The best move and the next best, if there is a wide margin between them."""
    turn = view.options
    if turn is None or not 2 <= len(view.hand) <= MOST_CARDS or len(turn.legal_moves()) < 3:
        return None
    best = None
    for effort in _EFFORTS:
        options = round_options(view, rng, effort)[:2]
        if len(options) < 2 or best not in (None, options[0].move):
            return None
        best, gap = options[0].move, options[0].chance - options[1].chance
        if gap < MARGIN or best == but_not:
            return None
    return options if gap > _ERRORS * (options[0].error + options[1].error) else None
