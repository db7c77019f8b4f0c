"""The network that `expert` and `master` play by when they do not search."""

from itertools import islice
from random import Random

import numpy as np
import pytest

from eights import Move, Rules, presets
from eights.bots import make_bot
from eights.bots.memory import Memory
from eights.engine.game import rounds_of
from eights.kernel.layout import BRISK, HARD, PATIENT
from eights.kernel.policies.hard import GOING_OUT
from eights.kernel.policies.policy_network import rate_moves
from eights.kernel.policies.tactics import has_tactics
from eights.kernel.rules.codes import cards_in, encode
from eights.kernel.simulation.bulk import play_bulk
from tests.kernel.support import random_mirror, turns
from tests.support import position


def rated(view, *moves):
    """The last move's rating, and the network's inputs for it."""
    memory, ratings = Memory(view), np.empty(len(moves))
    rate_moves(memory.tables, memory.position, encode(moves, view.turn), ratings)
    return ratings[-1], memory.position["features"].copy()


def random_turns(seeds, policy=BRISK):
    for seed in seeds:
        mirror, _ = random_mirror(seed)
        mirror.position["policy"] = policy
        for game in islice(turns(mirror), 40):
            yield mirror, game.view(game.turn)
            mirror.move()


def test_a_rating_is_the_networks_plain_arithmetic_on_bounded_features():
    for mirror, view in random_turns(range(20)):
        if has_tactics(mirror.tables):
            continue  # These add their own merit.
        rating, inputs = rated(view, view.legal_moves()[0])
        features, (*weights, bias, output) = np.array(inputs.tolist()), mirror.tables["networks"][0]
        assert 0 <= features.min() <= features.max() <= 30
        expected = np.maximum(features @ weights + bias, 0) @ output
        assert rating - GOING_OUT * (rating > GOING_OUT / 2) == pytest.approx(expected, abs=1e-2)


def test_a_rating_does_not_depend_on_the_moves_rated_before_it():
    for _, view in random_turns(range(20, 40)):
        moves = view.legal_moves()
        assert rated(view, *moves) == rated(view, moves[-1])


@pytest.mark.parametrize(("level", "policy"), [("expert", BRISK), ("master", PATIENT)])
def test_without_search_a_bot_plays_uncompiled_what_its_policy_plays_compiled(level, policy):
    bot, agreed = make_bot(level, effort=0), []
    for seed in range(40, 70):
        mirror, _ = random_mirror(seed)
        mirror.position["policy"] = policy
        for game in islice(turns(mirror), 40):
            move = bot(game.view(game.turn), Random())
            mirror.move()
            agreed.append(move == rounds_of(game)[-1].history[-1][1])
    # The two round their sums differently, which may break a near tie the other way.
    assert len(agreed) > 800
    assert np.mean(agreed) > 0.995


@pytest.mark.slow
def test_the_network_moves_legally_and_knows_only_cards_that_are_in_hands():
    knew = 0
    for seed in range(6000, 6060):
        mirror, _ = random_mirror(seed)
        mirror.position["policy"] = PATIENT
        for _ in turns(mirror):
            if kept := set(cards_in(int(mirror.position["kept"]))):
                assert kept <= {card for hand in mirror.hands() for card in hand}
                knew += 1
            mirror.move()  # The engine refuses any illegal move.
    assert knew > 100


@pytest.mark.parametrize(
    ("preset", "hand", "move", "expected"),
    [
        (
            "vandatta",
            "4H 4S 9S KS 8D AS",
            "play 4H 4S",
            {"cards_shed": 2, "size": 4, "plays": 2, "suit_length": 2, "wilds": 1, "danger": 0.5}
            | {"cannot_finish": 2, "chain": 1, "could_go_out": 0, "same_suit": 0},
        ),
        ("vandatta", "9H AH AS JS JD", "play 9H", {"chain": 2, "could_go_out": 1, "stranded": 0}),
        ("pesten", "XR 2S 9S", "play XR", {"debt_passed": 5, "answers": 1, "anything_goes": 1}),
        ("switch", "KH 9H 3S", "play KH", {"moves_again": 1, "goes_on": 1, "reverses": 1}),
        ("countdown", "8S 9H 3S", "play 9H", {"own_level": 8, "wilds": 1}),
    ],
)
def test_the_features_of_a_move(preset, hand, move, expected):
    _, inputs = rated(position(hand, "2C 3C", extends=preset).view(0), Move.parse(move))
    assert {name: inputs[name] for name in expected} == expected


def test_a_rival_who_drew_on_a_suit_is_expected_to_be_stuck_on_it():
    moves = ["play 9H", "draw", "play 9S"]
    view = position("9H 8C 3H 3D", "2C", stock="9S 4D 5D JC QC", moves=moves).view(0)
    hearts, clubs = (rated(view, Move.parse(f"play 8C {suit}"))[1] for suit in "HC")
    assert hearts["stuck"] > 0.9 > 0.8 > clubs["stuck"]
    assert hearts["out_risk"] < 0.1 < 0.2 < clubs["out_risk"]


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("preset", presets.NAMES)
def test_the_network_alone_wins_more_games_than_hard(preset, players):
    policies = [BRISK, *[HARD] * (players - 1)]
    facts = play_bulk(Rules.preset(preset), policies, 4000, seed=3, move_budget=1_000_000)
    wins, *rivals = (np.sum(facts["winners"] == 1 << seat) for seat in range(players))
    assert wins > 1.03 * np.mean(rivals)


def test_the_brisk_policy_keeps_vandatta_short_and_the_patient_one_wins_more():
    """With its search `expert` is brisker still, as the benchmark shows."""
    brisk, patient = (
        play_bulk(Rules.preset("vandatta"), [policy, HARD], 400, seed=3)
        for policy in (BRISK, PATIENT)
    )
    assert np.mean(brisk["moves"] > 100) < 0.12 < 0.3 < np.mean(patient["moves"] > 100)
    assert np.sum(patient["winners"] == 1) > np.sum(brisk["winners"] == 1) > 0.6 * 400
