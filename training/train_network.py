"""Train the policy network by self-play, from nothing, and write policy.npy.

    python -m training.train_network [--checkpoint FILE] [--workers 2]

It is a policy gradient. A second network, the critic, learns how a round is likely to end, so that
a move is credited with the change that it made and not with the deal's luck. The critic sees a
rival's hand. The policy never sees one.
"""

import argparse
import math
import pickle
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from random import Random
from typing import Final, NamedTuple

import numpy as np

from eights import Rules, presets
from eights.kernel.compiling import entry_point
from eights.kernel.data import POLICY_FILE, traits_of
from eights.kernel.layout import BRISK, GREEDY, HARD, RANDOM, RuleTables
from eights.kernel.parameters import UNITS
from eights.kernel.records import Array, dtype_of
from eights.kernel.rules.tables import tables_for
from eights.kernel.search.pace import pace_of
from eights.kernel.simulation.bulk import one_round
from training.common import FIRST_SEED, Table, house_rules
from training.network import Learner, respond, slope
from training.self_play import Notes, Recorder, as_matrix

_STEPS: Final = 22_000
_STEPS_PER_SAVE: Final = 1000
_BATCHES: Final = 16  # For each step. A batch has one table, one style and one kind of rival,
_DECISIONS: Final = 400  # and about this many decisions.
_RIVALS: Final = np.repeat((RANDOM, GREEDY, HARD, BRISK), (1, 6, 9, 4))
_MARKED_RIVALS: Final = (RANDOM, GREEDY, BRISK)  # The critic has a trait for each.
_CRITICS_UNITS: Final = 48
_STEP_SIZE, _CRITICS_STEP_SIZE = 0.005, 0.003
# What a unit of entropy is worth, at first and at the end. It keeps the policy exploring.
_ENTROPY_WORTH: Final = (0.045, 0.008)
# How far back a surprise is credited, and how much less a reward is worth one decision later.
_TRACE, _DISCOUNT = 0.8, 0.999
# What a unit of `overtime` takes from a round's result, where going out is worth about 2. With no
# price at all, the patient policy learns to put off going out for ever.
_BRISK_PRICE, _PATIENT_PRICE = 5.0, 0.15
# The brisk policy's price of overtime starts as the patient one's and rises over this many steps,
# or it would never find out what a large hand is good for.
_RISING_STEPS: Final = 11_000
_LEAST_SPREAD: Final = 0.1  # Of a batch's advantages, which are scaled to vary by 1.
_SMALL_GRADIENT: Final = 0.25  # To save time, only a sample of the moves below it is learned from.


def practice_tables(rng: Random, house: int) -> list[Table]:
    """Random house rules, mostly for two, and about as many presets, in games and single rounds."""
    games = [Rules.preset(name) for name in (*presets.NAMES, *presets.ORIGINAL, presets.DEFAULT)]
    usual = [
        (rules, players)
        for rules in (*games, *games, *map(one_round, games))
        for players in (2, 2, 2, 2, 2, 2, 3, 4, 4)
    ]
    return [
        *usual * math.ceil(0.9 * house / len(usual)),
        *islice(house_rules(rng, lambda _, players: players == 2), house * 3 // 4),
        *islice(house_rules(rng, lambda _, players: players > 2), house // 4),
    ]


@entry_point
def _fill_advantages(rewards: Array, expected: Array, advantages: Array) -> None:
    """How much better than expected things went after each decision."""
    for place in range(len(rewards) - 1, -1, -1):
        outcome = rewards[place]
        if math.isnan(outcome):
            outcome = _DISCOUNT * (expected[place + 1] + _TRACE * advantages[place + 1])
        advantages[place] = outcome - expected[place]


def _rating_gradients(notes: Notes, advantages: Array, entropy_worth: float) -> Array:
    """The slope, for each rating, of the expected reward plus the worth of the entropy."""
    sizes = np.diff(notes.starts, append=len(notes.ratings))

    def by_decision(combine: np.ufunc, values: Array) -> Array:
        return combine.reduceat(values, notes.starts).repeat(sizes)

    ratings = notes.ratings - by_decision(np.maximum, notes.ratings)
    odds = np.exp(np.maximum(ratings, -30))
    odds /= by_decision(np.add, odds)
    gradients = -odds * advantages.repeat(sizes)
    gradients[notes.chosen] += advantages
    surprisals = ratings - by_decision(np.add, odds * ratings)
    return np.asarray(gradients - entropy_worth * odds * surprisals)


def _slopes(
    notes: Notes, policy: Array, critic: Array, entropy: float, rng: np.random.Generator
) -> tuple[Array, Array]:
    """How to improve the policy's network and the critic's."""
    if not len(notes.rewards):
        return np.zeros_like(policy), np.zeros_like(critic)
    hands, advantages = as_matrix(notes.hands), np.empty_like(notes.rewards)
    expected, active = respond(critic, hands)
    _fill_advantages(notes.rewards, expected, advantages)
    advantages /= math.sqrt(advantages @ advantages / len(advantages) + _LEAST_SPREAD**2)
    gradients = _rating_gradients(notes, advantages, entropy)
    kept = np.flatnonzero(np.abs(gradients) > _SMALL_GRADIENT * rng.random(len(gradients)))
    gradients = np.copysign(np.maximum(np.abs(gradients[kept]), _SMALL_GRADIENT), gradients[kept])
    moves = as_matrix(notes.moves)[kept]
    return (
        slope(policy, moves, respond(policy, moves)[1], gradients),
        slope(critic, hands, active, advantages),
    )


class Progress(NamedTuple):
    """All that a run has to remember to go on."""

    step: int
    policy: Learner
    critic: Learner


class _Batches(NamedTuple):
    tables: Array
    styles: Array  # 0 for BRISK and 1 for PATIENT.
    rivals: Array
    seeds: Array
    prices: Array
    traits: Array
    critics_traits: Array  # It also knows how the rivals play.


class Trainer:
    def __init__(self, tables: list[Table], seed: int, decisions: int = _DECISIONS) -> None:
        self._seed, self._paces = seed, [pace_of(*table) for table in tables]
        self._records = np.array([tables_for(*table) for table in tables], dtype_of(RuleTables))
        self._traits = np.array([[traits_of(*table, p) for p in (False, True)] for table in tables])
        self._recorders = [Recorder(decisions) for _ in range(_BATCHES)]

    def start(self) -> Progress:
        """Random weights, scaled to the features that random play meets."""
        batches, moves, hands = self._draw(0, 20 * _BATCHES), [], []
        for number in range(len(batches.tables)):
            notes = self._practise(batches, number, np.zeros(1))
            moves += [as_matrix(notes.moves)[:200].copy()]
            hands += [as_matrix(notes.hands)[:100].copy()]
        rng = np.random.default_rng(self._seed)
        policy = Learner(batches.traits, np.vstack(moves), UNITS, rng)
        critic = Learner(batches.critics_traits, np.vstack(hands), _CRITICS_UNITS, rng)
        return Progress(0, policy, critic)

    def train(self, progress: Progress, steps: int, workers: int = 1) -> Iterator[Progress]:
        """The progress after each step. Steps shrink to nothing over the second half of the run."""
        done, policy, critic = progress
        with ThreadPoolExecutor(workers) as pool:
            for step in range(done, steps):
                left = min(2 * (1 - step / steps), 1)
                self._take_step(policy, critic, self._draw(step + 1, _BATCHES), left, pool)
                yield Progress(step + 1, policy, critic)

    def _take_step(
        self,
        policy: Learner,
        critic: Learner,
        batches: _Batches,
        left: float,
        pool: ThreadPoolExecutor,
    ) -> None:
        networks = policy.blends(self._traits[batches.tables])
        critics = critic.blends(batches.critics_traits)
        entropy = _ENTROPY_WORTH[1] + (_ENTROPY_WORTH[0] - _ENTROPY_WORTH[1]) * left

        def slopes(number: int) -> tuple[Array, Array]:
            notes = self._practise(batches, number, networks[number])
            own, rng = (
                networks[number, batches.styles[number]],
                np.random.default_rng(batches.seeds[number]),
            )
            return _slopes(notes, own, critics[number], entropy, rng)

        for_policy, for_critic = zip(*pool.map(slopes, range(_BATCHES)), strict=True)
        policy.learn(batches.traits, np.array(for_policy), _STEP_SIZE * left)
        critic.learn(
            batches.critics_traits, np.array(for_critic), _CRITICS_STEP_SIZE * (left + 0.1)
        )

    def _draw(self, step: int, size: int) -> _Batches:
        rng = np.random.default_rng([self._seed, step])
        tables, styles = rng.integers(len(self._paces), size=size), rng.integers(2, size=size)
        rivals, seeds = rng.choice(_RIVALS, size), rng.integers(2**60, 2**62, size=size)
        traits = self._traits[tables, styles]
        critics = np.column_stack([traits, rivals[:, None] == _MARKED_RIVALS])
        rise = (_BRISK_PRICE / _PATIENT_PRICE) ** min(step / _RISING_STEPS, 1)
        prices = _PATIENT_PRICE * np.where(styles, 1, rise)
        return _Batches(tables, styles, rivals, seeds, prices, traits, critics)

    def _practise(self, batches: _Batches, number: int, networks: Array) -> Notes:
        table, style, rival, seed, price = (column[number].item() for column in batches[:5])
        rules = self._records.take([table])[0]
        rules["networks"] = networks
        recorder = self._recorders[number % _BATCHES]
        return recorder.practise(rules, self._paces[table], BRISK + style, rival, price, seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=_STEPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=2, help="It does not change the result.")
    parser.add_argument("--checkpoint", type=Path, help="Save progress here, and go on from it.")
    options = parser.parse_args()
    seed, checkpoint = FIRST_SEED + options.seed, options.checkpoint
    trainer = Trainer(practice_tables(Random(seed), 1600), seed)
    if checkpoint and checkpoint.exists():
        progress = Progress(*pickle.loads(checkpoint.read_bytes()))
    else:
        progress = trainer.start()
    for reached in trainer.train(progress, options.steps, options.workers):
        if reached.step % _STEPS_PER_SAVE == 0:
            if checkpoint:
                unfinished = checkpoint.with_name(f"{checkpoint.name}.new")
                unfinished.write_bytes(pickle.dumps(tuple(reached)))
                unfinished.replace(checkpoint)
            print(f"{reached.step:,} of {options.steps:,} steps", flush=True)
    np.save(POLICY_FILE, progress.policy.weights.astype(np.float16))


if __name__ == "__main__":
    main()
