from collections import Counter
from random import Random

import pytest

from eights import Card, Game, Rules, RulesError
from eights.engine.cards import RANKS, STANDARD_DECK
from eights.engine.deal import cut_for_dealer, deal_round
from eights.engine.game import rounds_of
from tests.support import NAMES, position

VANDATTA = Rules.preset("vandatta")


class Stacked(Random):
    """Leaves each shuffle in the next given order, and is honest once those run out."""

    def __init__(self, *orders):
        super().__init__(0)
        self.orders = [[Card(card) for card in order] for order in orders]

    def shuffle(self, cards):
        if self.orders:
            cards[:] = self.orders.pop(0)
        else:
            super().shuffle(cards)

    def sample(self, cards, size):
        return self.orders.pop(0)


def deck_ending(*last):
    return [card for card in STANDARD_DECK if card not in last] + list(last)


def test_the_lowest_rank_deals_with_ace_low():
    assert cut_for_dealer(VANDATTA, 3, Stacked(["2C", "AS", "KD"]))[0] == 1


def test_only_those_who_tie_cut_again():
    dealer, cuts = cut_for_dealer(VANDATTA, 3, Stacked(["3C", "9D", "3S"], ["KC", "QC"]))
    assert dealer == 2
    assert [seat for seat, _ in cuts] == [0, 1, 2, 0, 2]


def test_the_cut_is_fair():
    rng = Random(1)
    dealers = Counter(cut_for_dealer(VANDATTA, 4, rng)[0] for _ in range(4000))
    assert all(900 < dealers[seat] < 1100 for seat in range(4))


def test_cards_go_one_at_a_time_from_the_dealers_left():
    deal = deal_round(VANDATTA.changed({"hand": 2}), 3, range(3), 1, Stacked(STANDARD_DECK))
    assert deal.hands == (("2C", "5C"), ("3C", "6C"), ("AC", "4C"))
    assert (deal.pile, deal.stock) == (("7C",), STANDARD_DECK[7:])


def test_a_returned_starter_goes_back_into_the_stock():
    rng = Stacked(deck_ending("8C", "5D", "6D"), ["6D", "8C", "5D"])
    deal = deal_round(VANDATTA, 7, range(7), 0, rng)
    assert (deal.setup.returned, deal.pile, deal.stock) == (("8C",), ("6D",), ("8C", "5D"))


def test_seven_hands_of_seven_with_only_eights_left_are_dealt_again():
    rng = Stacked(deck_ending("8C", "8D", "8H"), deck_ending("5D", "8D", "8H"))
    deal = deal_round(VANDATTA, 7, range(7), 0, rng)
    assert (deal.setup.redeals, deal.pile) == (1, ("5D",))
    assert [len(hand) for hand in deal.hands] == [7] * 7
    assert "redealt" in [event.kind for event in deal.events()]


def test_everyone_draws_on_an_ace_with_the_dealer_last():
    deal = deal_round(VANDATTA.changed({"hand": 13}), 3, range(3), 0, Stacked(STANDARD_DECK))
    assert deal.pile == ("AS",)
    assert [hand[-1] for hand in deal.hands] == ["4S", "2S", "3S"]


def test_the_draw_on_an_ace_lasts_as_far_as_the_stock():
    deal = deal_round(VANDATTA, 7, range(7), 5, Stacked(deck_ending("AS", "2S", "3S")))
    assert [len(hand) for hand in deal.hands] == [8, 7, 7, 7, 7, 7, 8]


def test_a_starter_has_no_other_effect():
    view = position("2S 8C KH", "KC", pile="2H", extends="american-8").view(0)
    assert (view.turn, view.debt) == (0, 0)
    wild_starter = position("2S KH", "KC", pile="8H").view(0)
    assert (wild_starter.named, wild_starter.playable) == (None, ("KH",))


def test_one_card_that_may_start_is_enough():
    cards = {rank: {"starter": "returned"} for rank in RANKS} | {"5D": {"starter": "plain"}}
    assert Game(VANDATTA.changed({"cards": cards}), NAMES[:7], seed=1).view(0).top == "5D"


@pytest.mark.parametrize(
    ("preset", "players", "hand", "cards"),
    [("crazy-eights", 2, 7, 52), ("crazy-eights", 3, 5, 52), ("vandatta-traditional", 6, 7, 104)],
)
def test_hand_sizes_and_decks(preset, players, hand, cards):
    view = Game(preset, NAMES[:players], seed=2).view(0)
    assert view.counts == (hand,) * players
    assert sum(view.counts) + view.stock + 1 == cards


@pytest.mark.parametrize(
    ("players", "reason"), [(1, "2 to 7 players"), (8, "2 to 7 players"), (4, "no card to turn up")]
)
def test_tables_that_are_refused(players, reason):
    with pytest.raises(RulesError, match=reason):
        Game(VANDATTA.changed({"hand": 13}), NAMES[:players])


def test_the_deal_passes_left_over_an_eliminated_player():
    moves = ["pass", "play 2H"]
    game = position("KC KS", "2H", "3C", stock="", target=20, eliminate=True, moves=moves)
    game.next_round()
    view = game.view(1)
    assert (view.dealer, view.turn, view.counts) == (1, 2, (0, 7, 7))
    assert "cut" not in [event.kind for event in view.events]


def test_a_seed_fixes_the_deal_and_no_seed_does_not():
    def deal(seed):
        return rounds_of(Game("vandatta", NAMES[:2], seed=seed))[0].deal

    assert deal(5) == deal(5)
    assert deal(None) != deal(None)
