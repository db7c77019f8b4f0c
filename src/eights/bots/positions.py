"""A seat's view in the kernel's terms. It is all that the kernel is ever told for a bot."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import Final, TypeAlias

from eights.engine.cards import SUITS, Card
from eights.engine.events import Event
from eights.engine.view import View
from eights.kernel.layout import (
    NOBODY,
    OR_RANK,
    PLAYED_UNNAMED,
    RANK_ZERO,
    TURNED_UP,
    Position,
    RuleTables,
)
from eights.kernel.policies import history
from eights.kernel.records import blank, uncompiled
from eights.kernel.rules.codes import CODE, RANK_CODE, set_cards
from eights.kernel.rules.matching import set_top
from eights.kernel.rules.seats import seat_players

# A kind, a seat and a number, as policies/history.py describes them.
Row: TypeAlias = tuple[int, int, int]

_DRAWS: Final[dict[str | None, int]] = {"turn": history.DREW, "debt": history.PAID}
_KINDS: Final[dict[str, int]] = {
    "waited": history.WAITED,
    "challenged": history.CHALLENGED,
    "passed": history.PASSED,
    "owes": history.OWES,
    "halted": history.HALTED,
    "level": history.LEVEL_FELL,
    "reshuffled": history.RESHUFFLED,
}


def uncompiled_position(view: View, tables: RuleTables) -> Position:
    """For `uncompiled_tables_for`. The hidden cards are only counted."""
    position: Position = pickle.loads(_pickled_blank())
    rows = rows_of(view)
    set_deal(position, view, rows)
    for kind, position.seat, number in rows:
        history.follow_event(tables, position, kind, number)
    set_present(position, view, tables)
    return position


@cache
def _pickled_blank() -> bytes:
    """Loading this is the quickest way to a deep copy."""
    return pickle.dumps(uncompiled(blank(Position)))


def set_deal(position: Position, view: View, rows: list[Row]) -> None:
    """Set what a blank position needs before it can follow the round's events."""
    lengths, kind_after = list(view.counts), history.WITH_CARD
    for kind, seat, number in reversed(rows):
        if kind == history.WITH_CARD:
            lengths[seat] += kind_after in (history.PLAYED, history.CUT_IN)
        elif kind == history.EXCHANGED:
            lengths[seat], lengths[number] = lengths[number], lengths[seat]
        elif history.DREW <= kind <= history.WAS_GIVEN:
            lengths[seat] -= number
        kind_after = kind if kind > history.WITH_DEMAND else kind_after
    level, hands = view.rules.countdown, position.hands
    for seat, length in enumerate(lengths):
        hands[seat].length, hands[seat].dealt_to = length, seat
    position.level_cards[: len(lengths)] = [RANK_ZERO << level if level else 0] * len(lengths)
    position.searcher = NOBODY if view.seat is None else view.seat


def rows_of(view: View, start: int = 0) -> list[Row]:
    """The view's events from number `start` on."""
    rows: list[Row] = []
    events = view.events
    for place in range(start, len(events)):
        event = events[place]
        seat, number, kind = event.seat or 0, event.count or 0, _KINDS.get(event.kind)
        if event.kind == "drew":
            kind = _DRAWS.get(event.reason, history.WAS_GIVEN)
        elif event.kind == "played":
            kind = history.CUT_IN if events[place - 1].kind == "cut_in" else history.PLAYED
            rows += _named_with(event, events[place + 1 : place + 2])
        elif event.kind == "starter":
            acts = view.rules.card(event.cards[-1]).starter == "acts" and _pile_at_deal(view) == 1
            kind, seat = history.ACTING_STARTER if acts else history.STARTER, view.dealer
        elif event.kind == "halted":
            number = event.count or 1
        elif event.kind == "challenged":
            number = int(event.reason == "bluff")
        elif event.kind == "gave_hand" and events[place - 1].kind != "gave_hand":
            gifts = takewhile(lambda gift: gift.kind == "gave_hand", events[place:])
            rows += _hands_changed(list(gifts), view.seat)
        if kind is not None:
            rows += _with_cards(kind, seat, number, event.cards)
    return rows


def _with_cards(kind: int, seat: int, number: int, cards: Iterable[Card]) -> list[Row]:
    return [*[(history.WITH_CARD, seat, CODE[card]) for card in cards], (kind, seat, number)]


def _named_with(play: Event, following: Sequence[Event]) -> Iterator[Row]:
    if play.suit:
        yield history.WITH_SUIT, play.seat or 0, SUITS.index(play.suit)
    if following and following[0].kind == "demanded":
        yield history.WITH_DEMAND, play.seat or 0, RANK_CODE[following[0].rank]


def _hands_changed(gifts: list[Event], viewer: int | None) -> Iterator[Row]:
    """The hands go round in a ring, which is the first giver exchanging with each in turn."""
    for gift in gifts:
        if viewer is not None and gift.seat == viewer:
            yield from _with_cards(history.GAVE_HAND, viewer, 0, gift.cards)
    for gift in gifts[:-1]:
        yield history.EXCHANGED, gifts[0].seat or 0, gift.other or 0
    for gift in gifts:
        if viewer is not None and gift.other == viewer:
            yield from _with_cards(history.GOT_HAND, viewer, 0, gift.cards)


def set_present(position: Position, view: View, tables: RuleTables) -> None:
    """Set all that a view says outright. That is enough to move by, even without events."""
    if view.seat is not None:
        set_cards(position.hands[view.seat].cards, view.hand)
    set_cards(position.pile, view.pile[:-1])
    position.demand, position.demander = RANK_CODE[view.demand], view.demander or 0
    set_top(tables, position, CODE[view.top], _way_to_top(view))
    position.last_drawn = CODE[view.options.drawn[-1]] if view.options and view.drawn else 0
    position.stock_end = view.stock
    position.seat, position.backwards = view.turn or 0, int(view.direction < 0)
    position.debt, position.halted = view.debt, view.halts
    position.called = _seat_set(seat for seat, called in enumerate(view.called) if called)
    position.exposed = 0 if view.exposed is None else 1 << view.exposed
    position.waits[: len(view.waits)] = view.waits
    position.level_cards[: len(view.levels)] = [RANK_ZERO << level for level in view.levels]
    position.moves, position.round_number = len(view.history), view.round
    position.out[: len(view.out)], position.number_out = view.out, len(view.out)
    position.active = _seat_set(view.active)
    seat_players(tables, position, _seat_set(view.in_round))
    position.totals[: len(view.scores)] = view.scores


def _way_to_top(view: View) -> int:
    if view.named:
        return SUITS.index(view.named) + OR_RANK * view.or_rank
    return PLAYED_UNNAMED if view.anything else TURNED_UP


def _seat_set(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)


def _pile_at_deal(view: View) -> int:
    """A record may start with more than the starter on the pile, and then that does not act."""
    change = {"played": -1, "reshuffled": 1}
    return len(view.pile) + sum(change.get(e.kind, 0) * len(e.cards) for e in view.events)
