"""What speaks for a move against another. The search gives only chances, so these are facts."""

from collections.abc import Iterable
from typing import Final

from eights.analysis.facts import Fact, Preview
from eights.catalogue import Message, render
from eights.engine.moves import Move
from eights.engine.view import View

_MOST_REASONS: Final = 2
_MOST_RIVALS: Final = 40  # Of very many moves, an even sample stands for the rest.


def reasons_for(
    view: View, move: Move, instead_of: Move | None = None, *, is_close: bool = False
) -> tuple[Message, ...]:
    """What the move has over another, or else over the other legal moves."""
    if view.options is None or move.kind in ("catch", "call"):
        return (_why_out_of_turn(view, move),)
    legal = [other for other in view.options.legal_moves() if other != move]
    rivals = [instead_of] if instead_of else legal[:: len(legal) // _MOST_RIVALS + 1]
    if not rivals:
        return (Message("reason.only_move"),)
    own, others = Preview(view, move), [Preview(view, rival) for rival in rivals]
    if instead_of and move.call and others[0].misses_call and _is_same_play(move, instead_of):
        is_last = len(move.cards) == len(view.hand)
        word = (is_last and view.rules.out_word) or view.rules.call_word
        return (Message("reason.call", word=word),)
    if own.goes_out and not instead_of:
        return (next(own.facts()).message,)
    strengths = [other.strengths() for other in others]

    def moves_beaten(fact: Fact) -> int:
        return sum(fact.strength > found.get(fact.message.code, -1e9) for found in strengths)

    # Every play has some facts. They say nothing against a move that is no play.
    is_among_plays = any(rival.cards for rival in rivals)
    facts = [f for f in own.facts() if moves_beaten(f) and (is_among_plays or not f.ranks_plays)]
    # One that sets the move apart from all rivals leads, and then the weightier ones.
    facts.sort(key=lambda fact: (fact.ranks_plays, moves_beaten(fact) < len(others)))
    # That a play makes the hand smaller is worth saying only when there is nothing else.
    reasons = [fact.message for fact in facts]
    reasons = [each for each in reasons if each.code != "reason.smaller_hand"] or reasons
    if not own.goes_out and any(other.goes_out for other in others):
        reasons.insert(0, _why_not_go_out(view))
    if not reasons:
        is_tie = is_close or (not instead_of and own.strengths() in strengths)
        reasons = [Message("reason.close" if is_tie else "reason.none")]
    return tuple(reasons[:_MOST_REASONS])


def in_words(reasons: Iterable[Message]) -> str:
    return " ".join(map(render, reasons))


def _is_same_play(one: Move, other: Move) -> bool:
    return (sorted(one.cards), one.suit) == (sorted(other.cards), other.suit)


def _why_out_of_turn(view: View, move: Move) -> Message:
    cards = view.rules.call_penalty
    if move.kind == "catch":
        return Message("reason.catch", name=view.players[view.exposed or 0], cards=cards)
    if move.kind == "call":
        return Message("reason.late_call", cards=cards)
    return Message("reason.cut_in")


def _why_not_go_out(view: View) -> Message:
    rules, seat = view.rules, view.seat or 0
    rivals = [other for other in view.in_round if other not in (seat, view.partner)]
    if not rules.counts_points:
        return Message("reason.stay_in")
    sign = 1 if rules.lowest_wins else -1
    behind = max(sign * (view.scores[seat] - view.scores[rival]) for rival in rivals)
    if view.round == rules.rounds and behind > 0:
        return Message("reason.stay_in_when_behind", points=behind)
    return Message("reason.stay_in_for_points", cards=sum(view.counts[r] for r in rivals))
