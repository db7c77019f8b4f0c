"""The deals that `expert` searches agree with all that its seat has seen."""

from collections import Counter
from itertools import islice
from random import Random

import numpy as np
import pytest

from eights import Card
from eights.bots.memory import Memory
from eights.bots.search import AS_PEOPLE
from eights.engine.cards import STANDARD_DECK
from eights.engine.game import rounds_of
from eights.kernel.rules.codes import CARD, CODE, encode
from eights.kernel.search.inference import IMPOSSIBLE
from eights.kernel.search.rollouts import STOCK, roll_out
from eights.kernel.search.win_probability import Pace
from tests.support import position, random_game, random_play


def deals(view, how_many):
    """Sampled deals, each as the cards of every owner."""
    memory = Memory(view)
    hidden, move = memory.hidden(), encode(view.legal_moves()[:1], view.turn)
    players, pace = len(view.players), Pace(1.0, 1.0, 100.0)
    chances = np.empty((1, 1, players + 1))
    for seed in range(how_many):
        known = np.array([memory.position] * 3, memory.position.dtype)
        roll_out(memory.tables, known, hidden, move, AS_PEOPLE, pace, seed, 0, chances)
        assert (hidden.odds[range(len(hidden.cards)), hidden.cards] > IMPOSSIBLE).all()
        yield {
            owner: [CARD[code % 64] for code in hidden.cards[hidden.owners == owner]]
            for owner in (*view.active, STOCK)
        }


def hearts_and_eights(cards):
    return sum(card.suit == "H" or card.rank == "8" for card in cards)


def test_a_rival_who_had_to_draw_holds_nothing_that_fitted_then():
    moves = ["play 9H", "draw", "draw", "play 2H"]
    game = position("9H 3H KS", "2C 3C 4S", stock="JD 2H 5D", moves=moves)
    for deal in deals(game.view(0), 100):
        assert len(deal[1]) == 4
        assert not hearts_and_eights(deal[1])
        assert not any(card.rank == "9" for card in deal[1])


def test_cards_drawn_later_are_free_of_older_evidence():
    moves = ["play 9H", "draw", "play 4H", "play 2H", "draw"]
    game = position("9H 2H KH 3S", "3C 4S", stock="4H JD JC 5D", moves=moves, extends="american-8")
    assert {hearts_and_eights(deal[1]) for deal in deals(game.view(0), 300)} == {0, 1, 2}


def test_where_drawing_is_a_choice_a_playable_card_is_unlikely_but_possible():
    def share_with_a_heart(*moves):
        game = position("9H 3H KS KC", "2C 3C 4S", moves=moves, extends="vandatta")
        return np.mean([hearts_and_eights(deal[1]) > 0 for deal in deals(game.view(0), 400)])

    assert 0.01 < share_with_a_heart("play 9H", "draw", "draw", "draw", "pass") < 0.6


def test_after_a_reshuffle_the_stock_and_what_was_drawn_from_it_are_a_known_set():
    game = position(
        "9H 3H KS",
        "2C 3C",
        pile="JD QD KD 5H 6H",
        stock="",
        moves=["play 9H", "draw", "draw", "play 5H"],
        reshuffles=["JD 5H QD KD 6H"],
    )
    drawn = set()
    for deal in deals(game.view(0), 100):
        [kept] = {"JD", "QD", "KD", "6H"} - set(deal[STOCK])
        assert kept in deal[1]
        drawn.add(kept)
    assert drawn == {"JD", "QD", "KD"}  # With the 6 of hearts it could not have drawn again.


def test_with_no_evidence_every_unseen_card_is_as_likely():
    view = position("9H 3H KS", "2C 3C 4S 5S 6S 7S 9S 10S JS QS KC KD").view(0)
    held = Counter(card for deal in deals(view, 1000) for card in deal[1])
    assert set(held) == set(STANDARD_DECK) - {*view.hand, Card("6H")}
    assert list(held.values()) == pytest.approx([1000 * 12 / 48] * 48, abs=55)


def test_only_the_games_own_cards_are_dealt():
    game = position("9H KS", "7C 8C", pile="7H", stock="JD QD", extends="mau-mau", jokers=1)
    dealt = {card for deal in deals(game.view(0), 200) for card in deal[1]}
    assert dealt == set(game.rules.deck) - {"9H", "KS", "7H"} >= {"XR"}


def test_a_missed_turn_speaks_against_an_answer_and_not_against_the_suit():
    hands, moves = ("AH 9S KS", "7C 8C 9C 10C"), ["play AH", "pass"]
    view = position(*hands, pile="9H", stock="JD QD", moves=moves, extends="prsi").view(0)
    held = Counter(card for deal in deals(view, 500) for card in deal[1])
    assert held["AS"] + held["AD"] < 0.7 * (held["KH"] + held["JH"])


def test_where_only_the_drawn_card_may_be_played_a_pass_tells_nothing_of_the_others():
    rules = {"after_draw": "drawn", "draw_limit": 1, "cards": {"2": {"finish": "blocked"}}}
    view = position("9H 3S KS", "2H", moves=["play 9H", "draw", "pass"], **rules).view(0)
    assert any("2H" in deal[1] for deal in deals(view, 300))


def test_a_rival_who_had_to_draw_holds_no_card_of_its_level():
    moves = ["play 9H", "draw", "pass"]
    game = position("9H 2S KS", "2C 4C 4S", stock="JD 5D", moves=moves, countdown=3, draw_limit=1)
    assert not any(card.rank == "3" for deal in deals(game.view(0), 100) for card in deal[1])


def test_a_memory_that_is_kept_up_believes_what_a_fresh_one_does():
    for seed in range(20):
        kept = None
        for game in islice(random_play(random_game(seed), Random(seed)), 0, 100, 7):
            if (view := game.view(0)).round == 1 and not view.round_over:
                kept = kept or Memory(view)
                kept.update(view)
                np.testing.assert_equal(kept.hidden(), Memory(view).hidden())


@pytest.mark.slow
def test_the_true_deal_is_never_ruled_out_and_no_sampled_deal_is_impossible():
    for seed in range(100):
        rng = Random(seed)
        for game in islice(random_play(random_game(seed), rng), rng.randrange(9), 400, 9):
            if game.round_over:
                continue
            view, current = game.view(game.turn), rounds_of(game)[-1]
            hidden = Memory(view).hidden()
            truth = {seat: current.hands[seat] for seat in view.active if seat != view.seat}
            truth[STOCK] = current.stock
            everything = sorted(CODE[card] for cards in truth.values() for card in cards)
            assert sorted(hidden.cards % 64) == everything
            for owner, cards in truth.items():
                odds = hidden.odds[hidden.owners == owner]
                assert all(odds[:, CODE[card]].max() > IMPOSSIBLE for card in cards)
            [deal] = deals(view, 1)
            assert all(len(deal[owner]) == len(cards) for owner, cards in truth.items())
