"""Phrases about the position that the card table and the plain mode share."""

from collections import Counter
from collections.abc import Sequence

from eights.catalogue import render, tr
from eights.engine.cards import Card
from eights.engine.rules import Rules
from eights.engine.turn import Turn
from eights.engine.view import View
from eights.text.narration import score


def about(rules: Rules, code: str, /, **params: object) -> str:
    """As `tr`, for a sentence that names cards or suits of this game."""
    return render(rules.message(code, **params))


def call_label(view: View) -> str:
    """What this seat's next call would be."""
    rules = view.rules
    is_last = rules.out_word and (len(view.hand) == 1 or not rules.call_at)
    return tr("how.title.call", word=rules.out_word if is_last else rules.call_word)


def demand_choices(turn: Turn, cards: Sequence[Card]) -> list[tuple[str, str | None]]:
    """The ranks that are left in the hand come first."""
    left = Counter(card.rank for card in turn.hand) - Counter(card.rank for card in cards)
    ranks = sorted(turn.demands(cards), key=lambda rank: -left[rank])
    choices = [(about(turn.rules, "terminal.demand_rank", rank=rank), rank) for rank in ranks]
    return [*choices, (tr("terminal.demand_nothing"), None)] if ranks else []


def swap_choices(view: View, turn: Turn, cards: Sequence[Card]) -> list[tuple[str, int]]:
    return [
        (tr("terminal.swap_with", name=view.players[seat], size=view.counts[seat]), seat)
        for seat in sorted(turn.swaps(cards), key=view.counts.__getitem__)
    ]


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
