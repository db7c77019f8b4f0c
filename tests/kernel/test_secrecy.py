"""Exchanging cards that a seat cannot see never changes its move."""

from functools import partial
from itertools import islice, product
from random import Random

import pytest

from eights.bots import LEVELS, make_bot, out_of_turn
from eights.kernel.layout import BRISK, PATIENT
from eights.kernel.rules.codes import CARD, CODE, set_cards
from eights.kernel.simulation.steps import next_move
from tests.kernel.support import random_mirror, turns
from tests.support import random_game, random_play, with_hidden_cards_exchanged


@pytest.fixture(
    scope="module", params=[range(3), pytest.param(range(3, 30), marks=pytest.mark.slow)], ids=str
)
def twin_views(request):
    """Shared, so that each set of rules has its tables made and its trial run once."""
    found = []
    for seed in request.param:
        rng = Random(seed)
        for game in islice(random_play(random_game(seed), rng), 0, 60, 9):
            for seat in {game.turn, *game.movers.may} - {None}:
                if len(game.legal_moves(seat)) > 1:
                    twin = with_hidden_cards_exchanged(game, seat, rng)
                    found.append((game.view(seat), twin.view(seat)))
    assert len(found) > 2 * len(request.param)
    return found


@pytest.mark.parametrize(("level", "effort"), [*product(LEVELS, [0.02]), ("expert", 0)])
def test_a_bot_moves_alike_in_two_games_that_differ_only_in_hidden_cards(level, effort, twin_views):
    bot = make_bot(level, effort)
    for view, twin in twin_views:
        choose = bot if view.options else partial(out_of_turn, level)
        assert choose(twin, Random(1)) == choose(view, Random(1))


@pytest.mark.slow
def test_compiled_bots_move_alike_after_every_hidden_card_is_dealt_again():
    """These sit beside the full position, in simulations and in every rollout of a search."""
    for seed in range(80):
        mirror, rng = random_mirror(seed)
        mirror.position["policy"][rng.randrange(2)] = rng.choice([BRISK, PATIENT])
        for game in islice(turns(mirror), 100):
            honest, twin = mirror.position.copy(), mirror.position.copy()
            if game.view(None).open_to_cut_ins:
                # Which seat cuts in depends on every hand.
                honest.just_played = twin.just_played = 0
            stock_size = twin["stock_end"]
            rivals = {seat: hand for seat, hand in enumerate(mirror.hands()) if seat != game.turn}
            hidden = [card for hand in rivals.values() for card in hand]
            hidden += [CARD[code] for code in twin["stock"][:stock_size]]
            rng.shuffle(hidden)
            for seat, hand in rivals.items():
                set_cards(twin.hands[seat].cards, [hidden.pop() for _ in hand])
            twin["stock"][:stock_size] = [CODE[card] for card in hidden]
            twin.left_by_play = rng.getrandbits(62)
            for hand in twin.hands:
                own = hand.known_to[game.turn]
                hand.known_to[:], hand.known_to[game.turn] = rng.getrandbits(62), own
            if not twin["drawn"]:
                twin["last_drawn"] = rng.choice([*CARD])
            for position in (honest, twin):
                next_move(mirror.tables, position, False)
            assert twin.move == honest.move
            assert twin["features"] == honest["features"]
            mirror.move()
