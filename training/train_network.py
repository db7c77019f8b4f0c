"""Train the policy network by self-play, and write it to networks.json.

    python -m training.train_network [--steps 4000] [--only "few free draws, two players"]

It is a policy gradient, which goes on from the weights in the file. A second network, the critic,
learns how a round is likely to end, so that a move is credited with the change that it made and not
with the deal's luck. The critic sees a rival's hand, and is thrown away afterwards. The policy
never sees one.
"""

import math
from typing import Final

import numpy as np

from eights.kernel.compiling import entry_point
from eights.kernel.data import NETWORKS_FILE
from eights.kernel.layout import BRISK, NETWORK_ROWS, RULE_TABLES, UNITS, Array
from eights.kernel.rules.tables import tables_for
from eights.kernel.search.pace import pace_of
from training.common import Numbers, Table, train_each_kind
from training.self_play import Notes, as_matrix, practise

_DECISIONS: Final = 2000  # For each step,
_TABLES: Final = 24  # on this many of the tables.
_CRITIC_UNITS: Final = 64
_CRITICS_LEAD: Final = 100  # Steps in which only the critic learns.
_STEP_SIZE: Final = 0.006
# What a unit of entropy is worth, at the first step and at the last. It keeps the policy exploring.
_ENTROPY_WORTH: Final = (0.025, 0.005)
# How far back a surprise is credited, and how much less a reward is worth one decision later.
_TRACE, _DISCOUNT = 0.75, 0.998


class Network:
    """One hidden layer, which learns by Adam. Its rows lie as in the kernel's tables."""

    def __init__(self, sample: Array, units: int, rng: np.random.Generator) -> None:
        self.mean, self.scale = sample.mean(axis=0), 1 / (sample.std(axis=0) + 0.2)
        inputs = sample.shape[1]
        self.rows = rng.normal(0, inputs**-0.5, (inputs + 2, units)).astype(np.float32)
        self.momentum, self.spread = np.zeros_like(self.rows), np.zeros_like(self.rows)
        self.steps = 0

    def start_from(self, rows: Array) -> None:
        """Take these weights for raw inputs. An unused unit keeps its random ones, for now idle."""
        weights, is_used = rows[:-2], rows[-1] != 0
        own = np.vstack([weights / self.scale[:, None], rows[-2] + self.mean @ weights, rows[-1]])
        self.rows[:, is_used] = own[:, is_used]
        self.rows[-1, ~is_used] *= 0.1

    def for_raw_inputs(self) -> Array:
        """It learns on standardised inputs. This folds the standardising into the weights."""
        weights = self.rows[:-2] * self.scale[:, None]
        return np.vstack([weights, self.rows[-2] - self.mean @ weights, self.rows[-1]])

    def respond(self, inputs: Array) -> Array:
        rows = self.for_raw_inputs()
        self.inputs, self.active = inputs, inputs @ rows[:-2]
        self.active += rows[-2]
        return np.asarray(np.maximum(self.active, 0, out=self.active) @ rows[-1])

    def learn(self, gradients: Array, step_size: float) -> None:
        """Raise each of the last responses in proportion to its gradient."""
        gradients = gradients.astype(np.float32)
        outputs = gradients @ self.active
        inner = np.multiply(self.active > 0, gradients[:, None], out=self.active)
        bias = np.ones_like(gradients) @ inner
        weights = (self.inputs.T @ inner - np.outer(self.mean, bias)) * self.scale[:, None]
        slope = np.vstack([weights * self.rows[-1], bias * self.rows[-1], outputs])
        self.steps += 1
        self.momentum += 0.1 * (slope - self.momentum)
        self.spread += max(0.005, 1 / self.steps) * (slope**2 - self.spread)
        self.rows += step_size * self.momentum / np.sqrt(self.spread + 1e-8)


@entry_point
def _fill_advantages(rewards: Array, expected: Array, advantages: Array) -> None:
    """How much better than expected things went after each decision."""
    for place in range(len(rewards) - 1, -1, -1):
        outcome = rewards[place]
        if math.isnan(outcome):
            outcome = _DISCOUNT * (expected[place + 1] + _TRACE * advantages[place + 1])
        advantages[place] = outcome - expected[place]


def _rating_gradients(
    notes: Notes, ratings: Array, advantages: Array, entropy_worth: float
) -> Array:
    """The slope, for each rating, of the expected reward plus the worth of the entropy."""
    sizes = np.diff(notes.starts, append=len(ratings))

    def by_decision(combine: np.ufunc, values: Array) -> Array:
        return combine.reduceat(values, notes.starts).repeat(sizes)

    ratings = ratings - by_decision(np.maximum, ratings)
    odds = np.exp(np.maximum(ratings, -30))
    odds /= by_decision(np.add, odds)
    gradients = -odds * advantages.repeat(sizes)
    gradients[notes.chosen] += advantages
    surprisals = ratings - by_decision(np.add, odds * ratings)
    return np.asarray(gradients - entropy_worth * odds * surprisals)


def _critics_view(notes: Notes) -> Array:
    return np.hstack([as_matrix(notes.hands), np.eye(BRISK + 1, dtype=np.float32)[notes.rivals]])


def train(tables: list[Table], numbers: Numbers, steps: int, seed: int) -> Numbers:
    rng, room = np.random.default_rng(seed), Notes.with_room_for(_DECISIONS)
    records = np.array([tables_for(*table) for table in tables], RULE_TABLES)
    paces = np.array([pace_of(*table) for table in tables])
    # Tables with long rounds get fewer of them, or they would take most of the practice.
    shares = 1 / np.sqrt([pace_of(*table).long_round for table in tables])

    def practise_with(rows: Array, how_many: int) -> Notes:
        picked = rng.choice(len(tables), how_many, p=shares / shares.sum())
        some = records.take(picked)
        some["network"] = rows
        return practise(some, paces[picked], room, _DECISIONS, seed + int(rng.integers(2**60)))

    start = np.array([numbers.get(name, [0] * UNITS) for name in NETWORK_ROWS], np.float32)
    notes = practise_with(start, len(tables))
    policy = Network(as_matrix(notes.moves), UNITS, rng)
    policy.start_from(start)
    critic = Network(_critics_view(notes), _CRITIC_UNITS, rng)
    for step in range(-_CRITICS_LEAD, steps):
        left = 1 - max(step, 0) / max(steps, 1)
        notes = practise_with(policy.for_raw_inputs(), _TABLES)
        advantages = np.empty(len(notes.rewards))
        _fill_advantages(notes.rewards, critic.respond(_critics_view(notes)), advantages)
        critic.learn(advantages, _STEP_SIZE * left / 3)
        if step < 0:
            continue
        worth = _ENTROPY_WORTH[1] * (_ENTROPY_WORTH[0] / _ENTROPY_WORTH[1]) ** left
        ratings = policy.respond(as_matrix(notes.moves))
        policy.learn(_rating_gradients(notes, ratings, advantages, worth), _STEP_SIZE * left)
    rows = policy.for_raw_inputs().astype(float).round(3).tolist()
    return dict(zip(NETWORK_ROWS, rows, strict=True))


if __name__ == "__main__":
    train_each_kind(__doc__, NETWORKS_FILE, 4000, train)
