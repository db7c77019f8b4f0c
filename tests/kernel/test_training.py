"""The scripts that make `expert`'s numbers still work on today's kernel."""

from random import Random

import numpy as np

from eights import Rules
from eights.kernel.layout import ODDS
from eights.kernel.rules.tables import table_for
from eights.kernel.simulation.bulk import one_round
from tests.kernel.support import rounds_won_by_instinct
from training import fit_odds, train_network

VANDATTA = one_round(Rules.preset("vandatta"))


def test_a_short_training_from_random_weights_learns_to_beat_greedy():
    def share_after(steps):
        table = table_for(VANDATTA, 2).copy()
        table["network"] = train_network.train([(VANDATTA, 2)], steps, np.random.default_rng(0))
        return rounds_won_by_instinct(table, "greedy", 2000)[0] / 2000

    assert share_after(0) < 0.5 < 0.56 < share_after(150)


def test_fitting_corrects_odds_that_are_the_wrong_way_round():
    setting = (VANDATTA.changed({"name": "Its table is changed"}), 4)
    sample = fit_odds.positions([setting], 30, Random(0))
    odds, gain = fit_odds.fit([setting], sample, dict.fromkeys(ODDS.names, 1.0) | {"declined": 2})
    assert odds["declined"] < 0.5
    assert gain > 0
