"""Exchanging cards that a seat cannot see never changes its move."""

from itertools import islice, product
from random import Random

import pytest

from eights.bots import LEVELS, make_bot
from eights.kernel.layout import BRISK, PATIENT
from eights.kernel.rules.codes import CARD, CODE, set_cards
from eights.kernel.simulation.steps import next_move
from tests.kernel.support import random_mirror, turns
from tests.support import random_game, random_play, with_hidden_cards_exchanged


@pytest.mark.parametrize(("level", "effort"), [*product(LEVELS, [0.02]), ("expert", 0)])
def test_a_bot_moves_alike_in_two_games_that_differ_only_in_hidden_cards(level, effort):
    bot, compared = make_bot(level, effort), 0
    for seed in range(40):
        rng = Random(seed)
        for game in islice(random_play(random_game(seed), rng), 0, 60, 12):
            if len(game.legal_moves()) > 1:
                twin = with_hidden_cards_exchanged(game, seat := game.turn, rng)
                assert bot(twin.view(seat), Random(1)) == bot(game.view(seat), Random(1))
                compared += 1
    assert compared > 50


@pytest.mark.slow
def test_compiled_bots_move_alike_after_every_hidden_card_is_dealt_again():
    """These sit beside the full position, in simulations and in every rollout of a search."""
    for seed in range(80):
        mirror, rng = random_mirror(seed)
        mirror.position["policy"][rng.randrange(2)] = rng.choice([BRISK, PATIENT])
        for game in islice(turns(mirror), 100):
            honest, twin = mirror.position.copy(), mirror.position.copy()
            stock_size = twin["stock_end"]
            rivals = {seat: hand for seat, hand in enumerate(mirror.hands()) if seat != game.turn}
            hidden = [card for hand in rivals.values() for card in hand]
            hidden += [CARD[code] for code in twin["stock"][:stock_size]]
            rng.shuffle(hidden)
            for seat, hand in rivals.items():
                set_cards(twin.hands[seat].cards, [hidden.pop() for _ in hand])
            twin["stock"][:stock_size] = [CODE[card] for card in hidden]
            if not twin["drawn"]:
                twin["last_drawn"] = rng.choice([*CARD])
            for position in (honest, twin):
                next_move(mirror.tables, position, False)
            assert twin.move == honest.move
            assert twin["features"] == honest["features"]
            mirror.move()
