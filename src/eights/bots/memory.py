"""A seat's view, read back as the story of the round and as a position for the kernel."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from eights.engine.cards import SUITS, Card
from eights.engine.events import Event
from eights.engine.moves import Move
from eights.engine.view import View
from eights.kernel.hard import remember
from eights.kernel.layout import DRAW, HARD, NOBODY, POSITION, Array
from eights.kernel.tables import CODE, card_sets, encode, fitting, table_for


class Moment(NamedTuple):
    """An event, with what everyone could see just before it."""

    event: Event
    top: Card
    named: str | None
    debt: int
    drawn: int
    size: int  # Of the hand of the event's seat.

    @property
    def declined_to_play(self) -> bool:
        if self.event.kind == "drew":
            return self.event.reason == "turn" or (self.event.reason == "debt" and self.debt > 0)
        return self.event.kind == "passed"


def dealt_sizes(view: View) -> list[int]:
    """The size of each hand before the round's first event."""
    sizes = list(view.counts)
    for event in view.events:
        if event.seat is not None:
            sizes[event.seat] -= _gain(event)
    return sizes


def moments(view: View) -> Iterator[Moment]:
    sizes = dealt_sizes(view)
    top, named, debt, drawn = view.top, None, 0, 0
    for event in view.events:
        yield Moment(event, top, named, debt, drawn, sizes[event.seat or 0])
        sizes[event.seat or 0] += _gain(event)
        match event.kind, event.reason:
            case ("starter" | "played", _):
                top, named, drawn = event.cards[-1], event.suit, 0
            case ("passed", _) | ("drew", "debt"):
                debt = drawn = 0
            case ("drew", "turn"):
                drawn += 1
            case ("owes", _):
                debt = event.count or 0


def _gain(event: Event) -> int:
    if event.kind == "played":
        return -len(event.cards)
    return event.count or 0 if event.kind == "drew" else 0


def known_position(view: View) -> Array:
    """An array of one POSITION with all that the view shows. Hidden cards are only counted."""
    positions = np.zeros(1, POSITION)
    at, players = positions[0], len(view.players)
    if view.seat is not None:
        at["hand"][view.seat], at["twice"][view.seat] = card_sets(view.hand)
    at["pile"], at["pile_twice"] = card_sets(view.pile[:-1])
    at["top"], at["suit"] = CODE[view.top], SUITS.index(view.suit)
    at["fits"] = fitting(table_for(view.rules, players), view.top, view.named)
    at["stock_end"], at["debt"], at["drawn"] = view.stock, view.debt, view.drawn
    at["seat"], at["backwards"] = view.turn or 0, view.direction < 0
    at["called"] = sum(called << seat for seat, called in enumerate(view.called))
    at["moves"], at["round"] = len(view.history), view.round
    at["went_out"] = at["searcher"] = NOBODY
    at["active"], at["playing"] = sum(1 << seat for seat in view.active), len(view.active)
    for seat, left in zip(view.active, (*view.active[1:], view.active[0]), strict=True):
        at["neighbour"][0, seat], at["neighbour"][1, left] = left, seat
    at["size"][:players], at["totals"][:players] = view.counts, view.scores
    at["level"] = HARD
    at["ruled_out"][:players], at["dry_passes"], at["idle_reshuffles"] = _recall(view)
    return positions


def _recall(view: View) -> tuple[list[list[int]], int, int]:
    """What the position remembers and the view holds only as events."""
    ruled_out = [[0] * len(SUITS) for _ in view.players]
    dry_passes = idle_reshuffles = 0
    for moment in moments(view):
        event = moment.event
        idle_reshuffles += event.kind == "reshuffled"
        if event.kind == "played":
            move = encode(Move("play", event.cards))
            idle_reshuffles *= all(view.rules.card(card).wild for card in event.cards)
        elif moment.declined_to_play:
            move = DRAW
        else:
            continue
        dry_passes = dry_passes + 1 if event.kind == "passed" and not moment.drawn else 0
        if not moment.debt:
            suit = SUITS.index(moment.named or moment.top.suit)
            remember(ruled_out[event.seat or 0], move, moment.size, suit, moment.drawn)
    return ruled_out, dry_passes, idle_reshuffles
