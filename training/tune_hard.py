"""Tune `hard`'s weights by self-play, and write them to weights.json.

    python -m training.tune_hard [--steps 300] [--only "few free draws, two players"]

It is an evolution strategy. Each step tries random changes, in opposite pairs and on the same
deals, and moves towards those that did better. It starts from the weights in the file.
"""

from typing import Any, Final

import numpy as np

from eights.kernel.data import WEIGHTS_FILE
from eights.kernel.parameters import Weights
from eights.kernel.records import Array, copied
from eights.kernel.rules.tables import tables_for
from eights.kernel.search.pace import pace_of
from eights.kernel.simulation.bulk import batches
from training.common import Numbers, Table, train_each_kind

_PAIRS: Final = 48
_ROUNDS: Final = 120
_MOVES: Final = 10_000  # For one trial, so that long rounds do not take all the time.
_NOISE: Final = 0.35
_STEP_SIZE: Final = 0.05


def merit(table: Table, rival: str, weights: Array, rivals_weights: Array, seed: int) -> float:
    """How the first seat does, in points if they count and otherwise by going out."""
    tables, players = copied(tables_for(*table)), table[1]
    by_seat: Any = tables.weights
    by_seat[0], by_seat[1:] = tuple(weights), tuple(rivals_weights)
    tables.last_round = 1
    [facts] = batches(
        tables, ["hard", *[rival] * (players - 1)], range(_ROUNDS), seed, True, _MOVES
    )
    if tables.point_worth:
        points = facts["points"][:, :players] * (1 if tables.highest_wins else -1)
        leads = (points[:, 0] - points[:, 1:].mean(axis=1)) / pace_of(*table).swing
    else:
        leads = 2 * (facts["first_out"] == 0) - 2 / players
    return float(leads.sum()) / _ROUNDS


def tune(tables: list[Table], numbers: Numbers, steps: int, seed: int) -> Numbers:
    names, rng = Weights.__annotations__, np.random.default_rng(seed)
    weights = np.array([numbers.get(name, 0.0) for name in names])
    momentum, spread = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(steps):
        slope = np.zeros_like(weights)
        for _ in range(_PAIRS):
            table, rival = tables[rng.integers(len(tables))], ("greedy", "hard")[rng.integers(2)]
            change, deals = rng.normal(0, _NOISE, len(weights)), seed + int(rng.integers(2**60))
            up, down = (
                merit(table, rival, weights + way, weights, deals) for way in (change, -change)
            )
            slope += (up - down) * change
        # Adam, with a step size that falls to nothing.
        momentum += 0.2 * (slope - momentum)
        spread += max(0.02, 1 / (step + 1)) * (slope**2 - spread)
        weights = weights + _STEP_SIZE * (1 - step / steps) * momentum / np.sqrt(spread + 1e-12)
    return dict(zip(names, weights.round(2).tolist(), strict=True))


if __name__ == "__main__":
    train_each_kind(__doc__, WEIGHTS_FILE, 300, tune)
