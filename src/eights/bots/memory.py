"""A seat's view in the kernel's terms: the position, and where the hidden cards may be."""

from collections.abc import Iterator
from itertools import chain
from typing import Final

import numpy as np

from eights.engine.cards import Card
from eights.engine.moves import Move
from eights.engine.view import View
from eights.kernel.layout import CODES, HARD, MOST_CARDS, NOBODY, POSITION, Array
from eights.kernel.rules.tables import CODE, card_sets, encode, table_for
from eights.kernel.search import inference
from eights.kernel.search.inference import IMPOSSIBLE, Belief
from eights.kernel.search.rollouts import OUT_OF_PLAY, STOCK, Hidden

_DRAWS: Final[dict[str | None, int]] = {"turn": inference.DREW, "debt": inference.PAID}


class Memory:
    """All that the kernel is told for a view. It is made from the view alone."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.tables = table_for(view.rules, len(view.players))
        self.positions = np.zeros(1, POSITION)  # Hidden cards are only counted here.
        self._belief = self._read_events()
        self._read_table()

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

    def _read_events(self) -> Belief:
        view, at = self.view, self.positions[0]
        # Work back from the present to the hands and the unseen cards of the deal.
        sizes, shown = list(view.counts), [*view.hand, *view.pile]
        concealed: list[Card] = []
        for event in view.events:
            if event.kind == "reshuffled":
                shown += event.cards
            elif event.kind == "drew":
                sizes[event.seat or 0] -= event.count or 0
                concealed += event.cards
            elif event.kind == "played":
                sizes[event.seat or 0] += len(event.cards)
                concealed += event.cards if event.seat != view.seat else ()
        unseen = _tally([*CODE] * view.rules.decks(len(sizes)) + concealed) - _tally(shown)
        hands = np.empty((len(sizes), MOST_CARDS, CODES))
        belief = Belief(unseen, unseen.copy(), np.ones(CODES), np.ones(CODES), hands)
        at["size"][: len(sizes)] = sizes
        at["searcher"] = NOBODY if view.seat is None else view.seat
        story = np.fromiter(chain.from_iterable(_story(view)), np.int64).reshape(-1, 5)
        inference.read_story(self.tables, self.positions, story, belief)
        return belief

    def _read_table(self) -> None:
        view, at = self.view, self.positions[0]
        if view.seat is not None:
            at["hand"][view.seat], at["twice"][view.seat] = card_sets(view.hand)
        at["pile"], at["pile_twice"] = card_sets(view.pile[:-1])
        at["stock_end"], at["seat"], at["backwards"] = (
            view.stock,
            view.turn or 0,
            view.direction < 0,
        )
        at["called"] = sum(called << seat for seat, called in enumerate(view.called))
        at["moves"], at["round"], at["went_out"] = len(view.history), view.round, NOBODY
        at["active"], at["playing"] = sum(1 << seat for seat in view.active), len(view.active)
        for seat, left in zip(view.active, (*view.active[1:], view.active[0]), strict=True):
            at["neighbour"][0, seat], at["neighbour"][1, left] = left, seat
        at["totals"][: len(view.scores)], at["level"] = view.scores, HARD


def _story(view: View) -> Iterator[tuple[int, int, int, int, int]]:
    for event in view.events:
        seat, count = event.seat or 0, event.count or 0
        match event.kind:
            case "drew":
                kind = _DRAWS.get(event.reason, inference.WAS_GIVEN)
                yield kind, seat, count, *card_sets(event.cards)
            case "played":
                yield inference.PLAYED, seat, encode(Move("play", event.cards, event.suit)), 0, 0
            case "passed":
                yield inference.PASSED, seat, 0, 0, 0
            case "owes":
                yield inference.OWES, seat, count, 0, 0
            case "reshuffled":
                yield inference.RESHUFFLED, seat, count, *card_sets(event.cards)
            case "starter":
                yield inference.STARTER, seat, CODE[event.cards[-1]], 0, 0


def _tally(cards: list[Card]) -> Array:
    return np.bincount([CODE[card] for card in cards], minlength=CODES)
