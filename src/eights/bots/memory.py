"""What a seat has learned in a round of where the hidden cards may be."""

from typing import Final

import numpy as np

from eights.bots.positions import Row, rows_of, set_deal, set_present
from eights.engine.view import View
from eights.kernel.layout import CODES, Position
from eights.kernel.policies import history
from eights.kernel.records import Array, blank, copied
from eights.kernel.rules.codes import CODE
from eights.kernel.rules.tables import tables_for
from eights.kernel.search.inference import IMPOSSIBLE, Belief, read_events
from eights.kernel.search.rollouts import OUT_OF_PLAY, STOCK, Hidden

_CHANGE_IN_SEEN: Final = {
    **dict.fromkeys((history.DREW, history.PAID, history.WAS_GIVEN, history.GOT_HAND), 1),
    **dict.fromkeys((history.RESHUFFLED, history.GAVE_HAND), -1),
}


class Memory:
    """It is made from the seat's views alone. In `position`, hidden cards are only counted."""

    def __init__(self, view: View) -> None:
        players, rows = len(view.players), rows_of(view)
        self.tables, self._followed = tables_for(view.rules, players), blank(Position)
        set_deal(self._followed, view, rows)
        deck = np.bincount(self.tables.fresh_deck[: self.tables.deck_size], minlength=CODES)
        unseen = deck - _seen_at_deal(view, rows)
        hands = np.ones((players, self.tables.deck_size, CODES))
        self._belief = Belief(unseen, unseen.copy(), np.ones(CODES), np.ones(CODES), hands)
        self._read(view, rows)

    def update(self, view: View) -> None:
        """Move on to the same seat's later view of the same round. Only new events are read."""
        self._read(view, rows_of(view, len(self.view.events)))

    def _read(self, view: View, rows: list[Row]) -> None:
        events = np.array(rows, np.int64).reshape(-1, 3)
        read_events(self.tables, self._followed, events, self._belief)
        self.view: View = view
        self.position = copied(self._followed)
        set_present(self.position, view, self.tables)

    def hidden(self) -> Hidden:
        """Every card that the seat cannot see, with the odds of each place that it may lie in."""
        view, belief = self.view, self._belief
        earlier_copies = np.arange(max(belief.unseen.max(), 1))[:, None]
        cards = np.flatnonzero(belief.unseen > earlier_copies)
        rivals = [seat for seat in view.active if seat != view.seat]
        owners = [seat for seat in rivals for _ in range(view.counts[seat])]
        absent = len(cards) - len(owners) - view.stock
        owners += [STOCK] * view.stock + [OUT_OF_PLAY] * absent
        hands = self.position.hands
        rows = [belief.hands[hands[seat].dealt_to, : view.counts[seat]] for seat in rivals]
        rows += [
            belief.stock[None].repeat(view.stock, 0),
            belief.out_of_play[None].repeat(absent, 0),
        ]
        odds, places = (
            np.tile(np.concatenate(rows), len(earlier_copies)),
            np.array(owners, np.int64),
        )
        odds[places == STOCK] *= (belief.stockable > earlier_copies).ravel()
        odds /= np.maximum(odds.max(axis=1, keepdims=True), IMPOSSIBLE)
        return Hidden(cards, places, np.maximum(odds, IMPOSSIBLE))


def _seen_at_deal(view: View, rows: list[Row]) -> Array:
    """The count of each card in the seat's hand and the pile, worked back from the present."""
    seen, change = [0] * CODES, 0
    for card in (*view.hand, *view.pile):
        seen[CODE[card]] += 1
    for kind, seat, number in reversed(rows):
        if kind == history.WITH_CARD:
            seen[number] -= change
        elif kind in (history.PLAYED, history.CUT_IN):
            change = seat != view.seat
        elif kind > history.WITH_DEMAND:
            change = _CHANGE_IN_SEEN.get(kind, 0)
    return np.array(seen)
