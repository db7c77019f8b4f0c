"""A kernel policy's move for a view. It runs uncompiled, so it never waits for Numba."""

from typing import Final

from eights.bots.positions import uncompiled_position
from eights.engine.moves import Move
from eights.engine.view import View
from eights.kernel.layout import BRISK, HARD, PATIENT
from eights.kernel.policies.choice import choose_for_seat
from eights.kernel.rules.codes import decode
from eights.kernel.rules.tables import uncompiled_tables_for

POLICIES: Final = {"hard": HARD, "expert": BRISK, "master": PATIENT}


def policy_move(level: str, view: View) -> Move:
    """The seat's move on its turn, or else its way to cut in."""
    if view.options and view.options.forced:
        return view.options.forced
    offer = view.offer
    options = view.options or (offer and offer.turn)
    assert options and view.seat is not None
    tables = uncompiled_tables_for(view.rules, len(view.players))
    position = uncompiled_position(view, tables)
    position.seat, position.policy[view.seat] = view.seat, POLICIES[level]
    choose_for_seat(tables, position, view.seat == view.turn)
    return decode(position.move, options, view.turn)
