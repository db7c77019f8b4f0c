"""Train `expert`'s instinct by self-play, and write it to src/eights/kernel/networks.json.

    python -m training.train_network [--steps 12000] [--only "free draws, two players"]

It is a policy gradient, from random weights. A second network, the critic, learns how a round is
likely to end, so that a move is credited with the change that it made and not with the deal's luck.
The critic sees a rival's hand, and is thrown away afterwards. The instinct never sees one.
"""

import argparse
import json
import re
from random import Random

import numpy as np
from numba import njit

from eights import Rules, presets
from eights.kernel.layout import NETWORK_ROWS, UNITS
from eights.kernel.rules.tables import NETWORKS_FILE, kind_of_table, table_for
from eights.kernel.search.win_probability import pace_of
from eights.kernel.simulation.bulk import one_round
from tests.support import random_table
from training.self_play import STYLES, Notes, as_matrix, practise

DECISIONS = 3000  # For each step.
CRITIC_UNITS = 64
STEP_SIZE = 0.006
# What a unit of entropy is worth, at the first step and at the last. It keeps the learner curious.
CURIOSITY = (0.04, 0.006)
# How far back a surprise is credited, and how much less a reward is worth one decision later.
TRACE, PATIENCE = 0.75, 0.998
HOUSE_RULES = 60  # Random ones for each kind of table, which make up a sixth of its practice.
FIRST_SEED = 10**12  # Far from the seeds of any published figure.


class Network:
    """One hidden layer, which learns by Adam. Its rows lie as in the kernel's table."""

    def __init__(self, sample, units, rng):
        self.mean, self.scale = sample.mean(axis=0), 1 / (sample.std(axis=0) + 0.2)
        inputs = sample.shape[1]
        self.rows = rng.normal(0, inputs**-0.5, (inputs + 2, units)).astype(np.float32)
        self.momentum, self.spread = np.zeros_like(self.rows), np.zeros_like(self.rows)
        self.steps = 0

    def for_raw_inputs(self):
        """It learns on standardised inputs. This folds the standardising into the weights."""
        weights = self.rows[:-2] * self.scale[:, None]
        return np.vstack([weights, self.rows[-2] - self.mean @ weights, self.rows[-1]])

    def respond(self, inputs):
        rows = self.for_raw_inputs()
        self.inputs, self.active = inputs, inputs @ rows[:-2]
        self.active += rows[-2]
        return np.maximum(self.active, 0, out=self.active) @ rows[-1]

    def learn(self, wishes, step_size):
        """Move each of the last responses by about its wish."""
        wishes = wishes.astype(np.float32)
        inner = (self.active > 0).astype(np.float32)
        bias = wishes @ inner
        inner *= wishes[:, None]
        weights = (self.inputs.T @ inner - np.outer(self.mean, bias)) * self.scale[:, None]
        slope = np.vstack([weights * self.rows[-1], bias * self.rows[-1], wishes @ self.active])
        self.steps += 1
        self.momentum += 0.1 * (slope - self.momentum)
        self.spread += max(0.005, 1 / self.steps) * (slope**2 - self.spread)
        self.rows += step_size * self.momentum / np.sqrt(self.spread + 1e-8)


@njit
def surprises(rewards, expected):
    """How much better than expected things went after each decision: its advantage."""
    found = np.zeros(len(rewards))
    for place in range(len(rewards) - 1, -1, -1):
        outcome = rewards[place]
        if np.isnan(outcome):
            outcome = PATIENCE * (expected[place + 1] + TRACE * found[place + 1])
        found[place] = outcome - expected[place]
    return found


def rating_wishes(notes, ratings, advantages, curiosity):
    """The slope, for each rating, of the expected reward plus the worth of the entropy."""
    sizes = np.diff(notes.starts, append=len(ratings))

    def by_decision(combine, values):
        return combine.reduceat(values, notes.starts).repeat(sizes)

    ratings = ratings - by_decision(np.maximum, ratings)
    odds = np.exp(ratings)
    odds /= by_decision(np.add, odds)
    wishes = -odds * advantages.repeat(sizes)
    wishes[notes.chosen] += advantages
    return wishes - curiosity * odds * (ratings - by_decision(np.add, odds * ratings))


def critics_view(notes):
    return np.hstack([as_matrix(notes.hands), np.eye(len(STYLES), dtype=np.float32)[notes.rivals]])


def train(settings, steps, rng):
    tables = np.concatenate([table_for(*setting) for setting in settings])
    swings = np.array([pace_of(*setting).swing for setting in settings])
    room = Notes.with_room_for(DECISIONS)

    def practise_with(rows):
        tables["network"] = rows
        return practise(tables, swings, room, DECISIONS, FIRST_SEED + int(rng.integers(2**60)))

    notes = practise_with(np.zeros((len(NETWORK_ROWS), UNITS)))
    instinct = Network(as_matrix(notes.moves), UNITS, rng)
    critic = Network(critics_view(notes), CRITIC_UNITS, rng)
    for step in range(steps):
        left = 1 - step / steps
        notes = practise_with(instinct.for_raw_inputs())
        advantages = surprises(notes.rewards, critic.respond(critics_view(notes)))
        critic.learn(advantages, STEP_SIZE * left / 3)
        curiosity = CURIOSITY[1] * (CURIOSITY[0] / CURIOSITY[1]) ** left
        ratings = instinct.respond(as_matrix(notes.moves))
        instinct.learn(rating_wishes(notes, ratings, advantages, curiosity), STEP_SIZE * left)
    return instinct.for_raw_inputs()


def settings_for(kind, rng):
    """Rules and numbers of players to practise on, as whole games and as games of one round."""
    usual = [(Rules.preset(name), seats) for name in presets.NAMES for seats in (2, 3, 4, 4, 6)]
    usual = [setting for setting in usual if kind_of_table(*setting) == kind]
    house = []
    while len(house) < HOUSE_RULES:
        rules, players = random_table(rng)
        if kind_of_table(rules, players) == kind and rules.max_moves >= 200:
            house.append((rules, players))
    usual += [(one_round(rules), players) for rules, players in usual]
    return usual * (5 * HOUSE_RULES // len(usual)) + house


def save(kind, rows):
    networks = json.loads(NETWORKS_FILE.read_bytes())
    networks[kind] = dict(zip(NETWORK_ROWS, rows.astype(float).round(3).tolist(), strict=True))
    one_row_a_line = re.sub(r"\n {6}|\n {4}(?=])", "", json.dumps(networks, indent=2))
    NETWORKS_FILE.write_text(one_row_a_line + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=12_000)
    parser.add_argument("--only", default="", help="Train the kinds of table with this text.")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for kind in json.loads(NETWORKS_FILE.read_bytes()):
        if options.only in kind:
            settings = settings_for(kind, Random(FIRST_SEED + options.seed))
            save(kind, train(settings, options.steps, np.random.default_rng(options.seed)))
            print(f"Trained {kind}.", flush=True)


if __name__ == "__main__":
    main()
