"""Where the hidden cards may be, from all that one seat has seen.

Each card in a rival's hand is a row of odds, one for each card that it could be. What the rival
does scales the rows it holds at that time, so a card drawn later is free of older evidence.
"""

from collections.abc import Iterable
from typing import Final

import numpy as np

from eights.bots.memory import Moment, dealt_sizes, moments
from eights.engine.cards import SUITS, Card
from eights.engine.view import View
from eights.kernel.layout import CLUBS, CODES, RANK_ZERO, Array
from eights.kernel.rollouts import OUT_OF_PLAY, STOCK, Hidden
from eights.kernel.tables import CODE, fitting, table_for

# Not quite zero, so that sampling can walk from any deal to the possible ones.
IMPOSSIBLE: Final = 1e-30

# What a rival's free choice does to the odds that it holds a card. None rules a card out.
_DECLINED: Final = 0.05  # It drew or passed, and could have played this card,
_DECLINED_WILD: Final = 0.15  # or this wild one.
_SPENT_WILD: Final = 0.15  # It played a wild card when this one would have done.
_NAMED: Final = 2.5  # It named this card's suit,
_CHOSEN: Final = 1.15  # or played it,
_ABANDONED: Final = 0.6  # or changed away from it.
_NOT_STACKED: Final = 0.2  # It could have added this card to its play.
_DEARER: Final = 0.5  # It played a card of the same suit, with fewer points than this one.

_BITS: Final = np.arange(CODES)


def hidden_cards(view: View) -> Hidden:
    """Every card that the seat cannot see, with the odds of each place that it may lie in."""
    belief = _Belief(view)
    for moment in moments(view):
        belief.witness(moment)
    return belief.hidden()


class _Belief:
    def __init__(self, view: View) -> None:
        self.view = view
        self.tables = table_for(view.rules, len(view.players))
        self.table = self.tables[0]
        self.unseen = self._unseen_at_the_deal()
        self.stock = np.ones(CODES)
        self.stock_copies = self.unseen.copy()  # The most of each card that the stock can hold.
        self.out_of_play = np.ones(CODES)  # A record may leave cards out of its deal.
        self.hands = {  # The oldest card first.
            seat: np.ones((size, CODES))
            for seat, size in enumerate(dealt_sizes(view))
            if seat != view.seat
        }

    def _unseen_at_the_deal(self) -> Array:
        view = self.view
        unseen = _members(self.table["deck"]) * self.table["decks"]
        shown = [*view.hand, *view.pile]
        concealed: list[Card] = []
        for event in view.events:
            if event.kind == "reshuffled":
                shown += event.cards
            elif event.kind == "drew" or (event.kind == "played" and event.seat != view.seat):
                concealed += event.cards
        return np.asarray(unseen - _tally(shown) + _tally(concealed))

    def witness(self, moment: Moment) -> None:
        event = moment.event
        if event.kind == "reshuffled":
            self._reshuffle(_tally(event.cards))
        elif event.seat in self.hands:
            self._watch_rival(event.seat, moment)
        elif event.kind == "drew":
            drawn = _tally(event.cards)
            self.unseen -= drawn
            self.stock_copies -= drawn

    def _reshuffle(self, stock: Array) -> None:
        """The stock is now a known set, and the cards unseen until now are all elsewhere."""
        self.stock = stock / np.maximum(self.unseen + stock, 1)
        self.stock_copies = stock
        for odds in (*self.hands.values(), self.out_of_play):
            odds *= np.where(stock, 1 - self.stock, self.unseen > 0)
        self.unseen += stock

    def _watch_rival(self, seat: int, moment: Moment) -> None:
        event = moment.event
        if moment.declined_to_play:
            self._weigh_refusal(self.hands[seat], moment)
        if event.kind == "drew":
            drawn = np.broadcast_to(self.stock, (event.count or 0, CODES))
            self.hands[seat] = np.concatenate([self.hands[seat], drawn])
        elif event.kind == "played":
            for card in event.cards:
                self.hands[seat] = self._without(self.hands[seat], CODE[card])
                self.unseen[CODE[card]] -= 1
            self.hands[seat] *= self._evidence_of_play(moment)

    def _playable(self, moment: Moment) -> int:
        cards = fitting(self.tables, moment.top, moment.named)
        if moment.debt:
            cards &= int(self.table["answers"][CODE[moment.top]])
        return cards & ~int(self.table["blocked"]) if moment.size == 1 else cards

    def _weigh_refusal(self, hand: Array, moment: Moment) -> None:
        playable = self._playable(moment)
        is_dry_pass = moment.event.kind == "passed" and not moment.drawn
        if is_dry_pass or not (moment.debt or self.view.rules.draw_by_choice):
            hand[:, _members(playable) > 0] = 0
        else:
            # Keeping the same cards back all through a turn is one choice, and counts once.
            wild = self.table["wild"]
            doubt = _scaled(playable & ~wild, _DECLINED) * _scaled(playable & wild, _DECLINED_WILD)
            hand[-1 if moment.drawn else 0 :] *= doubt

    def _without(self, hand: Array, card: int) -> Array:
        """The rows that remain: each is a blend, since any of them may have been this card."""
        shares = hand / np.maximum(hand @ self.unseen, IMPOSSIBLE)[:, None]
        was_it = np.cumsum(shares[:, card] + IMPOSSIBLE)
        is_gone = (was_it / was_it[-1])[:-1, None]  # This row or an older one was played.
        return np.asarray(shares[:-1] * (1 - is_gone) + shares[1:] * is_gone)

    def _evidence_of_play(self, moment: Moment) -> Array:
        table, event = self.table, moment.event
        first, last = CODE[event.cards[0]], CODE[event.cards[-1]]
        tame = ~int(table["wild"])
        odds = np.ones(CODES)
        if event.suit:
            odds *= _scaled(_of_suit(event.suit) & tame, _NAMED)
        if table["stacking"] and table["stack"] >> first & 1:
            odds *= _scaled(RANK_ZERO << (first & 15) & table["stack"], _NOT_STACKED)
        if moment.drawn or moment.debt:
            return odds
        others = self._playable(moment) & tame
        if not tame >> first & 1:
            return odds * _scaled(others, _SPENT_WILD)
        suit, before = _of_suit(event.cards[0].suit), _of_suit(moment.named or moment.top.suit)
        odds *= _scaled(_of_suit(event.cards[-1].suit) & tame, _CHOSEN)
        odds *= _scaled(others & before & ~suit, _ABANDONED)
        odds[(_members(others & suit) > 0) & (table["points"] > table["points"][last])] *= _DEARER
        return odds

    def hidden(self) -> Hidden:
        cards = np.flatnonzero(np.concatenate([self.unseen > 0, self.unseen > 1]))
        stock = np.concatenate([self.stock * (self.stock_copies > copy) for copy in (0, 1)])
        owners = [seat for seat, hand in self.hands.items() for _ in hand]
        absent = len(cards) - len(owners) - self.view.stock
        odds = np.concatenate(
            [
                *(np.tile(hand, 2) for hand in self.hands.values()),
                np.tile(stock, (self.view.stock, 1)),
                np.tile(self.out_of_play, (absent, 2)),
            ]
        )
        odds /= np.maximum(odds.max(axis=1, keepdims=True), IMPOSSIBLE)
        owners += [STOCK] * self.view.stock + [OUT_OF_PLAY] * absent
        return Hidden(cards, np.array(owners, np.int64), np.maximum(odds, IMPOSSIBLE))


def _tally(cards: Iterable[Card]) -> Array:
    return np.bincount([CODE[card] for card in cards], minlength=CODES)


def _members(cards: int) -> Array:
    return np.asarray(cards >> _BITS & 1)


def _scaled(cards: int, factor: float) -> Array:
    return np.where(_members(cards), factor, 1.0)


def _of_suit(suit: str) -> int:
    return (CLUBS >> 1) << 16 * SUITS.index(suit)
