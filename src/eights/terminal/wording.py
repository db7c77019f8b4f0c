"""Phrases about the position that the card table and the plain mode share."""

from eights.catalogue import tr
from eights.engine.view import View
from eights.text.narration import score


def round_title(view: View) -> str:
    rules = view.rules
    if rules.rounds:
        round = tr("terminal.round_number_rounds", number=view.round, rounds=rules.rounds)
    else:
        round = tr("terminal.round_number", number=view.round)
    if rules.eliminate:
        return tr("terminal.round_out_at_target", round=round, target=rules.target)
    if rules.target:
        target = score(rules, rules.target) if rules.scoring == "wins" else rules.target
        return tr("terminal.round_playing_target", round=round, target=target)
    return round


def direction(view: View) -> str:
    return tr("terminal.clockwise") if view.direction > 0 else tr("terminal.anticlockwise")


def pass_label(view: View) -> str:
    return tr("terminal.miss_my_turn") if view.halted else tr("terminal.pass")
