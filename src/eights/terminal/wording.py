"""Phrases about the position that the card table and the plain mode share."""

from eights.catalogue import tr
from eights.engine.view import View
from eights.text.narration import score


def round_title(view: View) -> str:
    rules = view.rules
    if rules.rounds:
        round = tr("Round {number} of {rounds}", number=view.round, rounds=rules.rounds)
    else:
        round = tr("Round {number}", number=view.round)
    if rules.eliminate:
        return tr("{round}, out at {target}", round=round, target=rules.target)
    if rules.target:
        target = score(rules, rules.target) if rules.scoring == "wins" else rules.target
        return tr("{round}, playing to {target}", round=round, target=target)
    return round


def direction(view: View) -> str:
    return tr("clockwise") if view.direction > 0 else tr("anticlockwise")


def pass_label(view: View) -> str:
    return tr("Miss my turn") if view.halted else tr("Pass")
