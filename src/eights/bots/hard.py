"""`hard` from a seat's view. Its judgement is in kernel/hard.py, where search uses it too."""

from random import Random

from eights.bots.memory import known_position
from eights.engine.moves import DRAW, PASS, Move
from eights.engine.view import View
from eights.kernel.play import chosen_move
from eights.kernel.tables import decode, table_for


def hard_move(view: View, rng: Random) -> Move:
    if not view.playable:
        return DRAW if view.can_draw else PASS
    move = chosen_move(table_for(view.rules, len(view.players)), known_position(view))
    return decode(move, view.rules, len(view.hand))
