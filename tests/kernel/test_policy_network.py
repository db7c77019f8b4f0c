"""The network that `expert` plays by in its rollouts."""

from itertools import islice

import numpy as np
import pytest

from eights import Move, Rules, presets
from eights.bots.memory import Memory
from eights.kernel.layout import INSTINCT
from eights.kernel.policies.policy_network import GOING_OUT, rate_moves
from eights.kernel.rules.tables import cards_in, encode, table_for
from eights.kernel.simulation.bulk import one_round
from eights.kernel.simulation.loop import chosen_move
from tests.kernel.support import random_mirror, rounds_won_by_instinct, turns
from tests.support import position


def rated(memory, *moves):
    """The last move's rating, and what the network was told of it."""
    ratings = np.empty(len(moves))
    rate_moves(memory.tables, memory.positions, np.array([*map(encode, moves)]), ratings)
    return ratings[-1], memory.positions["features"][0].copy()


def random_turns(seeds):
    for seed in seeds:
        mirror, _ = random_mirror(seed)
        mirror.at["level"] = INSTINCT
        for game in islice(turns(mirror), 60):
            yield mirror, game.view(game.turn)
            mirror.move()


def test_a_rating_is_the_networks_plain_arithmetic_on_bounded_features():
    for mirror, view in random_turns(range(20)):
        rating, told = rated(Memory(view), view.legal_moves()[0])
        features, (*weights, bias, output) = np.array(told.tolist()), mirror.tables["network"][0]
        assert 0 <= features.min() <= features.max() <= 30
        if rating != GOING_OUT:
            expected = np.maximum(features @ weights + bias, 0) @ output
            assert rating == pytest.approx(expected, abs=1e-3)


def test_a_rating_does_not_depend_on_the_moves_rated_before_it():
    for _, view in random_turns(range(20, 40)):
        moves = view.legal_moves()
        assert rated(Memory(view), *moves) == rated(Memory(view), moves[-1])


def test_a_view_gives_the_instinct_what_it_has_inside_the_kernel():
    for mirror, view in random_turns(range(40, 70)):
        memory = Memory(view)
        memory.positions["level"] = INSTINCT
        inside = chosen_move(mirror.tables, mirror.positions.copy())
        assert chosen_move(memory.tables, memory.positions) == inside


def test_the_instinct_moves_legally_and_knows_only_cards_that_are_in_hands():
    knew = 0
    for seed in range(6000, 6100):
        mirror, _ = random_mirror(seed)
        mirror.at["level"] = INSTINCT
        for _ in turns(mirror):
            kept = set(cards_in(int(mirror.at["kept"])))
            assert kept <= {card for hand in mirror.hands() for card in hand}
            knew += bool(kept)
            mirror.move()  # The engine refuses any illegal move.
    assert knew > 100


def test_the_features_of_a_stack():
    game = position("4H 4S 9S KS 8D AS", "2C 3C", extends="vandatta")
    _, told = rated(Memory(game.view(0)), Move.parse("play 4H 4S"))
    expected = {
        "cards_shed": 2,
        "size": 4,
        "plays": 2,
        "suit_length": 2,
        "wilds": 1,
        "cannot_finish": 2,
        "extra_turn_follows": 1,
        "same_suit": 0,
        "danger": 0.5,
    }
    assert {name: told[name] for name in expected} == expected


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("preset", presets.NAMES)
def test_the_instinct_alone_beats_hard(preset, players):
    rounds = 1000 if players == 2 and Rules.preset(preset).draw_by_choice else 20_000
    table = table_for(one_round(Rules.preset(preset)), players)
    wins, *rivals = rounds_won_by_instinct(table, "hard", rounds)
    assert wins > 1.03 * np.mean(rivals)
