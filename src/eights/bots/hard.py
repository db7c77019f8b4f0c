"""`hard` from a seat's view. Its judgement is in kernel/hard.py, where search uses it too."""

from random import Random

from eights.bots.memory import Memory
from eights.engine.moves import Move
from eights.engine.view import View
from eights.kernel.rules.tables import decode
from eights.kernel.simulation.loop import chosen_move


def hard_move(view: View, rng: Random) -> Move:
    memory = Memory(view)
    return decode(chosen_move(memory.tables, memory.positions), view.rules, len(view.hand))
