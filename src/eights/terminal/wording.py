"""Phrases about the position that the card table and the plain mode share."""

from eights.engine.view import View


def round_title(view: View) -> str:
    rules = view.rules
    title = f"Round {view.round}" + f" of {rules.rounds}" * bool(rules.rounds)
    if rules.target:
        title += f", {'out at' if rules.eliminate else 'playing to'} {rules.target}"
    return title


def direction(view: View) -> str:
    return "clockwise" if view.direction > 0 else "anticlockwise"
