"""Tune `hard`'s weights by self-play, and write them to src/eights/kernel/weights.json.

    python benchmarks/tune_hard.py [--steps 400] [--only "free draws, two players"]

It is an evolution strategy. Each step tries random changes, in opposite pairs and on the same
deals, and moves towards those that did better. It starts from the weights in the file.
"""

import argparse
import json
from itertools import product

import numpy as np

from eights import Rules, presets
from eights.kernel.layout import WEIGHTS
from eights.kernel.rules.tables import WEIGHTS_FILE, kind_of_table, table_for
from eights.kernel.search.win_probability import pace_of
from eights.kernel.simulation.bulk import batches, one_round

PAIRS = 48
ROUNDS = 120
NOISE = 0.35
FIRST_SEED = 10**12  # Far from the seeds of any published figure.


def merit(rules, players, rival, weights, rivals_weights, seed):
    """How the first seat does: going out and points count about equally."""
    table = table_for(one_round(rules), players).copy()
    table["weights"] = tuple(rivals_weights)
    table["weights"][0, 0] = tuple(weights)
    table["point_worth"] = table_for(rules, players)["point_worth"]
    [facts] = batches(table, ["hard", *[rival] * (players - 1)], range(ROUNDS), seed, True)
    if rules.rounds == 1:
        return 2 * np.mean(facts["went_out"] == 0)
    points = facts["points"][:, :players]
    return (points[:, 1:].mean() - points[:, 0].mean()) / pace_of(rules, players).swing


def tune(tables, weights, steps, rng):
    momentum, spread = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(steps):
        slope = np.zeros_like(weights)
        for _ in range(PAIRS):
            table = tables[rng.integers(len(tables))]
            change, seed = rng.normal(0, NOISE, len(weights)), FIRST_SEED + int(rng.integers(2**60))
            up, down = (merit(*table, weights + way, weights, seed) for way in (change, -change))
            slope += (up - down) * change
        # Adam, with a step size that falls to nothing.
        momentum += 0.2 * (slope - momentum)
        spread += max(0.02, 1 / (step + 1)) * (slope**2 - spread)
        weights = weights + 0.12 * (1 - step / steps) * momentum / np.sqrt(spread + 1e-12)
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=400)
    parser.add_argument("--only", default="", help="Tune the kinds of table with this text.")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    kinds = {}
    for name, players, rival in product(presets.NAMES, (2, 3, 4), ("greedy", "hard")):
        rules = Rules.preset(name)
        tables = kinds.setdefault(kind_of_table(rules, players), [])
        tables += [(rules, players, rival), (one_round(rules), players, rival)]

    tuned = json.loads(WEIGHTS_FILE.read_bytes())
    for kind in (kind for kind in kinds if options.only in kind):
        start = np.array([tuned[kind][name] for name in WEIGHTS.names])
        weights = tune(kinds[kind], start, options.steps, np.random.default_rng(options.seed))
        tuned[kind] = dict(zip(WEIGHTS.names, weights.round(2).tolist(), strict=True))
        WEIGHTS_FILE.write_text(json.dumps(tuned, indent=2) + "\n")
        print(f"Tuned {kind}.", flush=True)


if __name__ == "__main__":
    main()
