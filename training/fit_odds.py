"""Fit what a rival's free choices say of its cards, and write it to src/eights/kernel/odds.json.

    python benchmarks/fit_odds.py [--positions 1000] [--only "free draws, two players"]

It takes positions from rounds against the search's styles of rival. Starting from the odds in the
file, it looks for those under which the hidden cards are most likely to be where they really were.
"""

import argparse
import json
from itertools import product
from random import Random

import numpy as np

from eights import Rules, presets
from eights.bots.memory import Memory
from eights.bots.search import AS_EXPERT
from eights.kernel.layout import CODES, ODDS
from eights.kernel.rules.tables import CODE, ODDS_FILE, kind_of_table, table_for
from eights.kernel.search.rollouts import STOCK
from eights.kernel.simulation.bulk import one_round
from eights.kernel.simulation.mirror import Mirror

FIRST_SEED = 10**12  # Far from the seeds of any published figure.
FACTORS = (2, 1.4)  # Each pass tries every number this much higher and lower.
LIMIT = 50  # No free choice is taken for proof.
WORTH_A_CHANGE = 2.0  # In log-likelihood, so that a choice that is rarely seen stays as it is.


def positions(settings, how_many, rng):
    """Views of a seat with a choice to make, each with the seat that holds every card."""
    found = []
    while len(found) < how_many:
        rules, players = rng.choice(settings)
        names = [f"Seat {seat}" for seat in range(players)]
        mirror = Mirror(rules, names, ["hard"] * players, FIRST_SEED + rng.getrandbits(60))
        mirror.at["level"] = rng.choice(AS_EXPERT.rivals)
        mirror.at["level"][0], turns = AS_EXPERT.own, []
        while (seat := mirror.game.turn) is not None:
            if seat == 0 and len(mirror.game.legal_moves()) > 1:
                owners = np.full(CODES, STOCK)
                for owner, hand in enumerate(mirror.hands()):
                    owners[[CODE[card] for card in hand]] = owner
                turns.append((mirror.game.view(seat), owners))
            mirror.move()
        # The same number from each round, or the styles that make rounds long would count most.
        found += rng.sample(turns, min(len(turns), 2))
    return found


def log_likelihood(view, true_owners):
    """Sinkhorn's scaling gives nearly the sampler's chances for each card, without its noise."""
    hidden = Memory(view).hidden()
    odds, by_card = hidden.odds[:, hidden.cards], np.ones(len(hidden.cards))
    for _ in range(12):
        by_place = 1 / (odds @ by_card)
        by_card = 1 / (by_place @ odds)
    is_true = hidden.owners[:, None] == true_owners[hidden.cards]
    return np.log(by_place @ (odds * is_true) * by_card + 1e-4).sum()


def fit(settings, sample, odds):
    def merit(numbers):
        for setting in settings:
            table_for(*setting)["odds"] = tuple(numbers[name] for name in ODDS.names)
        return sum(log_likelihood(*position) for position in sample)

    first = best = merit(odds)
    for factor, name in product(FACTORS, ODDS.names):
        for way in (factor, 1 / factor):
            before = odds
            while 1 / LIMIT <= odds[name] * way <= LIMIT:
                tried = odds | {name: round(odds[name] * way, 3)}
                if (found := merit(tried)) < best + WORTH_A_CHANGE:
                    break
                odds, best = tried, found
            if odds is not before:
                break
    return odds, (best - first) / len(sample)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--only", default="", help="Fit the kinds of table with this text.")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    kinds = {}
    for name, players in product(presets.NAMES, (2, 3, 4)):
        rules = Rules.preset(name)
        tables = kinds.setdefault(kind_of_table(rules, players), [])
        tables += [(rules, players), (one_round(rules), players)]

    fitted = json.loads(ODDS_FILE.read_bytes())
    for kind in (kind for kind in kinds if options.only in kind):
        sample = positions(kinds[kind], options.positions, Random(options.seed))
        fitted[kind], gain = fit(kinds[kind], sample, fitted[kind])
        ODDS_FILE.write_text(json.dumps(fitted, indent=2) + "\n")
        print(f"Fitted {kind}: the log-likelihood of a position rose by {gain:.3f}.", flush=True)


if __name__ == "__main__":
    main()
