import copy
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from eights import IllegalMoveError, Rules, presets
from eights.analysis import rl
from eights.engine.cards import in_order
from eights.engine.game import rounds_of
from tests.support import position, random_table, with_hidden_cards_exchanged

# PettingZoo's advice against a Dict space, which its own card games also use for the mask.
pytestmark = pytest.mark.filterwarnings("ignore:Observation")


@pytest.mark.slow
@pytest.mark.parametrize("preset", presets.NAMES)
def test_pettingzoos_own_checks(preset):
    rules = Rules.preset(preset).changed({"rounds": 2})
    api_test(rl.env(rules, 3, render_mode="ansi"), num_cycles=300)
    seed_test(lambda: rl.env(rules, 3), num_cycles=100)


@pytest.mark.parametrize(
    ("preset", "actions", "size"),
    [*((name, 59, 284) for name in presets.ORIGINAL), ("pesten", 61, 295), ("countdown", 59, 287)],
)
def test_only_games_with_newer_rules_have_more_actions_or_longer_observations(
    preset, actions, size
):
    table = rl.env(preset, 3)
    assert table.action_space("player_0").n == actions
    assert table.observation_space("player_0")["observation"].shape == (size,)


def test_the_numbers_of_the_actions():
    table = rl.env("pesten").unwrapped
    table.reset()
    table._game = position("AH XB 6C", "KC", extends="pesten")
    table.agent_selection = "player_0"
    assert allowed(table).tolist() == [5, 26, 57, 60]


def allowed(table):
    return np.flatnonzero(table.observe(table.agent_selection)["action_mask"])


def random_steps(seed, limit):
    """Yield the bare environment before each of some random actions under random rules."""
    rng = Random(seed)
    table = rl.env(*random_table(rng)).unwrapped
    table.reset(seed=seed)
    for _ in range(limit):
        if table.terminations[table.agent_selection]:
            return
        yield table
        table.step(rng.choice(allowed(table)))


def reachable_moves(table):
    """Every move that some sequence of allowed actions completes."""
    current = len(rounds_of(table._game)) - 1
    made = len(rounds_of(table._game)[current].history)
    for action in allowed(table):
        branch = copy.deepcopy(table)
        branch.step(action)
        if action == rl.WAIT:
            continue
        history = rounds_of(branch._game)[current].history
        yield from [history[-1][1]] if len(history) > made else reachable_moves(branch)


def outline(move):
    ending = move.cards[-1:], move.suit, move.demand, move.swap, move.call
    return move.kind, move.cards[:1], in_order(move.cards), ending


@pytest.mark.parametrize("seed", range(12))
def test_the_mask_leads_to_exactly_the_legal_moves(seed):
    for table in random_steps(seed, 10):
        moves = table._game.legal_moves(table.possible_agents.index(table.agent_selection))
        if not table._chosen.cards and len(moves) < 30:
            legal = set(map(outline, moves))
            assert set(map(outline, reachable_moves(table))) == legal


def seated(*hands, **details):
    game = position(*hands, **details)
    table = rl.env(game.rules, len(hands)).unwrapped
    table.reset()
    table._game = game
    table._make_offers()
    return table


def test_a_play_names_its_suit_then_its_demand_then_its_swap():
    wild = {"8": {"demand": ["5", "7"], "hands": "swap"}}
    table = seated("8C 2S", "KC", "QC", cards=wild)
    for action in (7, rl.FIRST_SUIT + 2, rl.FIRST_DEMAND + 6, rl.FIRST_SWAP + 1):
        table.step(action)
    assert str(rounds_of(table._game)[0].moves[0]) == "play 8C H demand 7 swap 2"


def test_each_seat_that_could_cut_in_is_asked_before_the_player_to_move():
    table = seated("9H 2S", "KH", "9H 3S", "9H 4S", cut_in=True, cards={"9": {"copies": 3}})
    nine = 34
    table.step(nine)
    assert (table.agent_selection, allowed(table).tolist()) == ("player_2", [nine, rl.WAIT])
    table.step(rl.WAIT)
    table.step(nine)
    assert str(rounds_of(table._game)[0].moves[-1]) == "3: play 9H"
    table.step(rl.WAIT)
    assert table.agent_selection == "player_0"


def test_the_mask_reaches_every_stack():
    table = rl.env("vandatta").unwrapped
    table.reset()
    table._game = position("JH JC JD 8S", "KC", extends="vandatta")
    table.agent_selection = "player_0"
    assert set(reachable_moves(table)) == set(table._game.legal_moves())


@pytest.mark.parametrize("seed", range(12))
def test_an_observation_hides_other_hands_and_unfinished_plays(seed):
    for table in random_steps(seed, 15):
        for seat, agent in list(enumerate(table.possible_agents))[:3]:
            twin = copy.copy(table)
            twin._game = with_hidden_cards_exchanged(table._game, seat, Random(seed))
            if agent != table.agent_selection:
                twin._chosen = rl._Chosen()
                assert not table.observe(agent)["action_mask"].any()
            np.testing.assert_equal(twin.observe(agent), table.observe(agent))


def test_an_action_outside_the_mask_is_refused():
    table = rl.env()
    table.reset(seed=1)
    before = table.observe(table.agent_selection)
    with pytest.raises(IllegalMoveError, match="not in the action mask"):
        table.step(rl.END_PLAY)
    np.testing.assert_equal(table.observe(table.agent_selection), before)


def test_the_winners_share_a_reward_of_one():
    table, rng, rewards = rl.env("vandatta", 3), Random(1), {}
    table.reset(seed=1)
    for agent in table.agent_iter():
        _, rewards[agent], is_over, _, _ = table.last()
        table.step(None if is_over else rng.choice(allowed(table)))
    assert sum(rewards.values()) == pytest.approx(1)
    winners = {f"player_{seat}" for seat in table.unwrapped._game.winners}
    assert {agent for agent, reward in rewards.items() if reward} == winners
