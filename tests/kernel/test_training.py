"""The scripts that make the bots' numbers still work on today's kernel."""

from random import Random

import numpy as np
import pytest

from eights import Rules
from eights.kernel.data import NETWORKS_FILE, ODDS_FILE, WEIGHTS_FILE, kind_of_table, learned
from eights.kernel.layout import GREEDY, HARD, NETWORK_ROWS, PATIENT
from eights.kernel.rules.tables import tables_for
from eights.kernel.simulation.bulk import one_round
from tests.kernel.support import rounds_between
from training import fit_odds, train_network, tune_hard
from training.common import tables_of_kind

pytestmark = pytest.mark.slow
VANDATTA = one_round(Rules.preset("vandatta"))


def share_against_greedy(policy, **numbers):
    tables = tables_for(VANDATTA, 2).copy()
    for name, values in numbers.items():
        tables[name] = values
    return np.mean(rounds_between(tables, [policy, GREEDY], 2000)["went_out"] == 0)


def test_a_short_training_from_random_weights_learns_to_beat_greedy():
    def share_after(steps):
        rows = train_network.train([(VANDATTA, 2)], {}, steps, 0)
        return share_against_greedy(PATIENT, network=[rows[name] for name in NETWORK_ROWS])

    assert share_after(0) < 0.5 < 0.56 < share_after(200)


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
    assert (
        learned(NETWORKS_FILE).keys() == learned(ODDS_FILE).keys() == learned(WEIGHTS_FILE).keys()
    )
