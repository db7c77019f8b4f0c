"""The scripts that make the bots' numbers still work on today's kernel."""

import pickle
from random import Random

import numpy as np
import pytest

from eights import Rules
from eights.kernel.data import ODDS_FILE, WEIGHTS_FILE, kind_of_table, learned, traits_of
from eights.kernel.layout import GREEDY, HARD, PATIENT
from eights.kernel.rules.tables import tables_for
from eights.kernel.simulation.bulk import one_round
from tests.kernel.support import rounds_between
from training import fit_odds, tune_hard
from training.common import tables_of_kind
from training.train_network import Trainer, practice_tables

pytestmark = pytest.mark.slow
VANDATTA = one_round(Rules.preset("vandatta"))


def share_against_greedy(policy, **numbers):
    tables = tables_for(VANDATTA, 2).copy()
    for name, values in numbers.items():
        tables[name] = values
    return np.mean(rounds_between(tables, [policy, GREEDY], 2000)["first_out"] == 0)


def test_a_short_training_from_random_weights_learns_to_beat_greedy():
    def share(progress):
        network = progress.policy.blends(traits_of(VANDATTA, 2, True))
        return share_against_greedy(PATIENT, networks=network)

    trainer = Trainer([(VANDATTA, 2)], 0, decisions=50)
    start = trainer.start()
    before = share(start)
    *_, end = trainer.train(start, 200)
    assert before < 0.5 < 0.56 < share(end)


def test_a_seed_gives_the_same_networks_in_pieces_and_on_any_number_of_threads():
    def trainer(seed):
        return Trainer(practice_tables(Random(0), 8)[-10:], seed, decisions=10)

    def numbers(progress):
        return progress.policy.weights.tobytes(), progress.critic.weights.tobytes()

    whole, other = trainer(0), trainer(1)
    saved = [pickle.dumps(progress) for progress in whole.train(whole.start(), 4)]
    *_, resumed = trainer(0).train(pickle.loads(saved[1]), 4, workers=2)
    *_, from_other_seed = other.train(other.start(), 4)
    assert numbers(resumed) == numbers(pickle.loads(saved[-1])) != numbers(from_other_seed)


def test_a_short_tuning_improves_on_no_weights():
    def share_after(steps):
        weights = tune_hard.tune([(VANDATTA, 2)], {}, steps, 0)
        return share_against_greedy(HARD, weights=tuple(weights.values()))

    assert share_after(0) + 0.1 < share_after(10)


def test_fitting_corrects_odds_that_are_the_wrong_way_round():
    table = (VANDATTA.changed({"name": "Its tables are changed"}), 4)
    odds = fit_odds.fit([table], {"declined": 2}, 30, 0)
    assert odds["declined"] < 0.5


def test_practice_covers_the_presets_and_house_rules_of_one_kind():
    kind = "one free draw, more players"
    tables = tables_of_kind(kind, Random(0))
    assert {kind_of_table(*table) for table in tables} == {kind}
    assert (Rules.preset("pesten"), 4) in tables
    assert len({rules for rules, _ in tables}) > 100
    assert learned(ODDS_FILE).keys() == learned(WEIGHTS_FILE).keys()
