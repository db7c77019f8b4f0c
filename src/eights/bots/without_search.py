"""A kernel policy's move for a view. It runs uncompiled, so it never waits for Numba."""

from typing import Final

from eights.bots.positions import uncompiled_position
from eights.engine.moves import Move
from eights.engine.view import View
from eights.kernel.layout import BRISK, HARD, PATIENT
from eights.kernel.policies.choice import choose
from eights.kernel.rules.codes import decode
from eights.kernel.rules.matching import naming_cards
from eights.kernel.rules.tables import uncompiled_tables_for

POLICIES: Final = {"hard": HARD, "expert": BRISK, "master": PATIENT}


def policy_move(level: str, view: View) -> Move:
    if view.options and view.options.forced:
        return view.options.forced
    tables = uncompiled_tables_for(view.rules, len(view.players))
    position = uncompiled_position(view, tables)
    position.policy[position.seat] = POLICIES[level]
    naming = naming_cards(tables, position)
    return decode(choose(tables, position), view.rules, len(view.hand), naming)
