"""What a seat has learned in a round of where the hidden cards may be."""

from itertools import chain

import numpy as np

from eights.bots.positions import events_of, facts_at_deal, present_facts
from eights.engine.cards import Card
from eights.engine.view import View
from eights.kernel.layout import CODES, MOST_CARDS, POSITION, Array, blank
from eights.kernel.rules.codes import CODE
from eights.kernel.rules.tables import tables_for
from eights.kernel.search.inference import IMPOSSIBLE, Belief, read_events
from eights.kernel.search.rollouts import OUT_OF_PLAY, STOCK, Hidden


class Memory:
    """It is made from the seat's views alone. In `position`, hidden cards are only counted."""

    def __init__(self, view: View) -> None:
        self.tables = tables_for(view.rules, len(view.players))
        self._followed, self._events_read = blank(POSITION), 0
        for name, value in facts_at_deal(view).items():
            self._followed[name] = value
        unseen, hands = _unseen_at_deal(view), np.empty((len(view.players), MOST_CARDS, CODES))
        hands[:, : self._followed["size"].max()] = 1
        self._belief = Belief(unseen, unseen.copy(), np.ones(CODES), np.ones(CODES), hands)
        self.update(view)

    def update(self, view: View) -> None:
        """Move on to the same seat's later view of the same round. Only new events are read."""
        events = np.fromiter(chain.from_iterable(events_of(view, self._events_read)), np.int64)
        read_events(self.tables, self._followed, events.reshape(-1, 5), self._belief)
        self.view, self._events_read = view, len(view.events)
        self.position = self._followed.copy()
        for name, value in present_facts(view).items():
            self.position[name] = value

    def hidden(self) -> Hidden:
        """Every card that the seat cannot see, with the odds of each place that it may lie in."""
        view, belief = self.view, self._belief
        cards = np.flatnonzero(np.concatenate([belief.unseen > 0, belief.unseen > 1]))
        rivals = [seat for seat in view.active if seat != view.seat]
        owners = [seat for seat in rivals for _ in range(view.counts[seat])]
        absent = len(cards) - len(owners) - view.stock
        owners += [STOCK] * view.stock + [OUT_OF_PLAY] * absent
        rows = [belief.hands[seat, : view.counts[seat]] for seat in rivals]
        rows += [
            belief.stock[None].repeat(view.stock, 0),
            belief.out_of_play[None].repeat(absent, 0),
        ]
        odds, places = np.tile(np.concatenate(rows), 2), np.array(owners, np.int64)
        odds[places == STOCK] *= np.concatenate([belief.stockable > 0, belief.stockable > 1])
        odds /= np.maximum(odds.max(axis=1, keepdims=True), IMPOSSIBLE)
        return Hidden(cards, places, np.maximum(odds, IMPOSSIBLE))


def _unseen_at_deal(view: View) -> Array:
    """Worked back from the present."""
    shown, concealed = [*view.hand, *view.pile], [*view.rules.deck]
    concealed *= view.rules.decks(len(view.players))
    for event in view.events:
        if event.kind == "reshuffled":
            shown += event.cards
        elif event.kind == "drew" or (event.kind == "played" and event.seat != view.seat):
            concealed += event.cards
    return _tally(concealed) - _tally(shown)


def _tally(cards: list[Card]) -> Array:
    return np.bincount([CODE[card] for card in cards], minlength=CODES)
