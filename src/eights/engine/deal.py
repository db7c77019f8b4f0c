"""The cut and the deal, up to the position from which a round is played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from eights.catalogue import Message
from eights.engine.cards import JOKER, RANKS, Card
from eights.engine.errors import RecordError
from eights.engine.events import Event
from eights.engine.proof.shuffle import Proof
from eights.engine.rules import Rules

Cuts = tuple[tuple[int, Card], ...]


@dataclass(frozen=True, slots=True)
class Setup:
    """How a deal came about. Everyone saw this, and none of it changes the position."""

    cuts: Cuts = ()
    redeals: int = 0
    returned: tuple[Card, ...] = ()
    drew: tuple[int, ...] = ()  # The seats that drew on the starter; it is their last card.


@dataclass(frozen=True, slots=True)
class Deal:
    """The position after the deal, the starter and its draws."""

    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    pile: tuple[Card, ...]  # The bottom card first.
    stock: tuple[Card, ...]  # The next card drawn first.
    setup: Setup = Setup()
    proof: Proof | None = None  # From a table's server.

    def events(self) -> Iterator[Event]:
        for seat, card in self.setup.cuts:
            yield Event("cut", seat, (card,))
        if self.setup.redeals:
            yield Event("redealt", count=self.setup.redeals)
        yield Event("dealt", self.dealer)
        for card in self.setup.returned:
            yield Event("returned", cards=(card,))
        yield Event("starter", cards=self.pile[-1:])
        for seat in self.setup.drew:
            yield Event("drew", seat, self.hands[seat][-1:], count=1, reason="starter")

    def starter_acts(self, rules: Rules) -> bool:
        return len(self.pile) == 1 and rules.card(self.pile[0]).starter == "acts"

    def check(self, rules: Rules, players: Sequence[str], active: Sequence[int]) -> None:
        """Refuse a position that this table cannot hold."""
        if len(self.hands) != len(players):
            raise RecordError(Message("record.hands", players=len(players), hands=len(self.hands)))
        if not 0 <= self.dealer < len(players):
            raise RecordError(Message("record.dealer", last=len(players) - 1))
        if any(seat not in active for seat in (*self.setup.drew, *dict(self.setup.cuts))):
            raise RecordError(Message("record.setup"))
        for seat, hand in enumerate(self.hands):
            if bool(hand) != (seat in active):
                code = "record.holds_cards" if hand else "record.holds_nothing"
                raise RecordError(Message(code, name=players[seat]))
        if not self.pile:
            raise RecordError(Message("record.no_top"))
        if self.starter_acts(rules) and self.dealer not in active:
            raise RecordError(Message("record.dealer_out", name=players[self.dealer]))
        copies = Counter(card for cards in (*self.hands, self.pile, self.stock) for card in cards)
        if strangers := copies.keys() - rules.deck:
            raise RecordError(Message("record.not_in_deck", card=min(strangers)))
        in_game = rules.copies(len(players))
        for card, times in copies.most_common():
            if times > in_game[card]:
                code = "record.copies_set" if rules.card(card).copies else "record.copies"
                raise RecordError(Message(code, card=card, times=times, count=in_game[card]))


def cut_for_dealer(rules: Rules, players: int, rng: Random) -> tuple[int, Cuts]:
    """The lowest rank deals, and those who tie cut again."""
    cards = [card for card in rules.fresh_deck(players) if card.rank != JOKER]
    cuts: Cuts = ()
    seats = list(range(players))
    while len(seats) > 1:
        cut = tuple(zip(seats, rng.sample(cards, len(seats)), strict=True))
        lowest = min((card.rank for _, card in cut), key=RANKS.index)
        seats = [seat for seat, card in cut if card.rank == lowest]
        cuts += cut
    return seats[0], cuts


def clockwise_from(seat: int, active: Sequence[int]) -> list[int]:
    """The active seats, starting on the left of `seat`."""
    return sorted(active, key=lambda other: (other <= seat, other))


def deal_round(
    rules: Rules, players: int, active: Sequence[int], dealer: int, rng: Random, cuts: Cuts = ()
) -> Deal:
    order = clockwise_from(dealer, active)
    dealt = rules.hand_size(len(active)) * len(active)
    cards = list(rules.fresh_deck(players))

    def is_returned(card: Card) -> bool:
        return rules.card(card).starter == "returned"

    redeals = 0
    rng.shuffle(cards)
    while all(map(is_returned, cards[dealt:])):
        redeals += 1
        rng.shuffle(cards)
    hands = {seat: cards[place : dealt : len(order)] for place, seat in enumerate(order)}
    stock = cards[dealt:]

    returned = []
    while is_returned(stock[0]):
        returned.append(stock[0])
        rng.shuffle(stock)
    starter = stock.pop(0)

    drew = order[: len(stock)] if rules.card(starter).starter == "all-draw" else []
    for seat in drew:
        hands[seat].append(stock.pop(0))

    return Deal(
        dealer,
        tuple(tuple(hands.get(seat, ())) for seat in range(players)),
        (starter,),
        tuple(stock),
        Setup(cuts, redeals, tuple(returned), tuple(drew)),
    )
