"""A seat's view in the kernel's terms. It is all that the kernel is ever told for a bot."""

from collections.abc import Iterator
from typing import Any, Final

import numpy as np

from eights.engine.view import View
from eights.kernel.layout import (
    NOBODY,
    POSITION,
    RANK_ZERO,
    SEATS,
    Position,
    RuleTables,
    blank,
    uncompiled,
)
from eights.kernel.policies import history
from eights.kernel.rules.codes import CODE, card_sets, encode_play

_DRAWS: Final[dict[str | None, int]] = {"turn": history.DREW, "debt": history.PAID}
_KINDS: Final[dict[str, int]] = {
    "passed": history.PASSED,
    "owes": history.OWES,
    "halted": history.HALTED,
    "level": history.LEVEL_FELL,
    "reshuffled": history.RESHUFFLED,
}


def uncompiled_position(view: View, tables: RuleTables) -> Position:
    """For `uncompiled_tables_for`. The hidden cards are only counted."""
    position = uncompiled(blank(POSITION))
    vars(position).update(facts_at_deal(view))
    for kind, position.seat, number, seen, _ in events_of(view):
        history.follow_event(tables, position, kind, number, seen)
    vars(position).update(present_facts(view))
    return position


def facts_at_deal(view: View) -> dict[str, Any]:
    """The fields of a position that must be set before it can follow the round's events."""
    sizes = list(view.counts)
    for event in view.events:
        if event.kind == "drew":
            sizes[event.seat or 0] -= event.count or 0
        elif event.kind == "played":
            sizes[event.seat or 0] += len(event.cards)
    level = view.rules.countdown
    return {
        "size": _by_seat(sizes),
        "level_cards": _by_seat([RANK_ZERO << level if level else 0] * len(sizes)),
        "searcher": NOBODY if view.seat is None else view.seat,
    }


def events_of(view: View, start: int = 0) -> Iterator[tuple[int, int, int, int, int]]:
    """The view's events from number `start` on, as policies/history.py describes them."""
    for event in view.events[start:]:
        seat, count = event.seat or 0, event.count or 0
        if event.kind == "played":
            yield history.PLAYED, seat, encode_play(event.cards, event.suit), 0, 0
        elif event.kind == "drew":
            yield _DRAWS.get(event.reason, history.WAS_GIVEN), seat, count, *card_sets(event.cards)
        elif event.kind == "starter":
            top = event.cards[-1]
            acts = view.rules.card(top).starter == "acts" and _pile_at_deal(view) == 1
            yield history.ACTING_STARTER if acts else history.STARTER, seat, CODE[top], 0, 0
        elif event.kind in _KINDS:
            yield _KINDS[event.kind], seat, count, *card_sets(event.cards)


def present_facts(view: View) -> dict[str, Any]:
    """The fields of a position that following the events does not give."""
    hand, twice, neighbour = [0] * SEATS, [0] * SEATS, np.zeros((2, SEATS), object)
    if view.seat is not None:
        hand[view.seat], twice[view.seat] = card_sets(view.hand)
    for seat, left in zip(view.active, (*view.active[1:], view.active[0]), strict=True):
        neighbour[0, seat], neighbour[1, left] = left, seat
    pile, pile_twice = card_sets(view.pile[:-1])
    return {
        "hand": hand,
        "twice": twice,
        "last_drawn": CODE[view.options.drawn[-1]] if view.options and view.drawn else 0,
        "pile": pile,
        "pile_twice": pile_twice,
        "stock_end": view.stock,
        "seat": view.turn or 0,
        "backwards": int(view.direction < 0),
        "called": sum(called << seat for seat, called in enumerate(view.called)),
        "moves": len(view.history),
        "round": view.round,
        "went_out": NOBODY,
        "active": sum(1 << seat for seat in view.active),
        "playing": len(view.active),
        "neighbour": neighbour,
        "totals": _by_seat(list(view.scores)),
    }


def _pile_at_deal(view: View) -> int:
    """A record may start with more than the starter on the pile, and then that does not act."""
    change = {"played": -1, "reshuffled": 1}
    return len(view.pile) + sum(change.get(e.kind, 0) * len(e.cards) for e in view.events)


def _by_seat(values: list[int]) -> list[int]:
    return values + [0] * (SEATS - len(values))
