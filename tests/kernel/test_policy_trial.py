"""On rules that a network plays badly, the search does without it."""

from random import Random

import pytest

from eights import Game, Rules, presets
from eights.bots import make_bot
from eights.kernel.layout import BRISK, HARD, PATIENT
from eights.kernel.search.policy_trial import best_policy
from tests.support import NAMES

# After new training, these may need other rules that the networks have not learned.
BIG_HANDS = Rules.preset("mau-mau").changed({"hand_for_two": 13, "without": [*"345JQ"]})
NO_STOCK = Rules.preset("vandatta").changed(
    {
        "without": [*"234567JQK"],
        "hand_for_two": 7,
        "reshuffle": False,
        "stacking": False,
        "draw_limit": 3,
        "after_draw": "drawn",
    }
)


@pytest.mark.slow
@pytest.mark.parametrize("preset", presets.NAMES)
def test_the_networks_pass_the_trial_on_every_preset(preset):
    rules = Rules.preset(preset)
    masters = BRISK if preset == "four-colours" else PATIENT  # There its own wins 49%, against 72%.
    assert [best_policy(rules, 2, policy) for policy in (BRISK, PATIENT)] == [BRISK, masters]
    assert best_policy(rules, 4, BRISK) == BRISK


def test_a_network_that_loses_gives_way_to_the_next_simpler_policy():
    assert best_policy(BIG_HANDS, 2, PATIENT) == BRISK
    assert best_policy(NO_STOCK, 2, BRISK) == HARD


def test_a_network_keeps_its_place_when_no_trial_game_ends():
    endless = Rules.preset("countdown").changed({"rounds": 1000, "target": 0})
    assert best_policy(endless, 2, PATIENT) == PATIENT


@pytest.mark.slow
def test_expert_beats_hard_where_its_network_does_not():
    bots, wins = [make_bot("expert", 0.05), make_bot("hard")], 0.0
    for seed in range(30):
        game, rng = Game(NO_STOCK, NAMES[:2], seed=seed), Random(seed)
        while not game.game_over:
            if (seat := game.turn) is None:
                game.next_round()
            else:
                game.move(bots[seat](game.view(seat), rng))
        wins += (0 in game.winners) / len(game.winners)
    assert wins >= 18
