"""What the training scripts share: their options, the tables to learn on, and the files."""

import argparse
import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, Final

from eights import Rules, presets
from eights.engine.rules.samples import random_table
from eights.kernel.data import kind_of_table
from eights.kernel.simulation.bulk import one_round, play_bulk

Table = tuple[Rules, int]  # Rules, and a number of players.
Numbers = dict[str, Any]  # One kind of table's part of a data file.

FIRST_SEED: Final = 10**12  # Far from the seeds of any published figure.
_HOUSE_RULES: Final = 120  # For each kind of table.
_TABLE_SIZES: Final = (2, 3, 4, 4, 6)


def house_rules(rng: Random, wanted: Callable[[Rules, int], bool]) -> Iterator[Table]:
    """Random tables that are fit to play: most rounds end, and take neither no time nor ages."""
    while True:
        rules, players = random_table(rng)
        if wanted(rules, players):
            rules = rules.changed({"max_moves": 2000})
            rounds = play_bulk(rules, ["greedy"] * players, 50, single_rounds=True)
            if rounds["blocked"].mean() < 0.25 and 5 < rounds["moves"].mean() / players < 200:
                yield rules, players


def tables_of_kind(kind: str, rng: Random) -> list[Table]:
    """The presets, as whole games and as single rounds, twice as often as random house rules."""
    usual = [(Rules.preset(name), players) for name in presets.NAMES for players in _TABLE_SIZES]
    usual = [table for table in usual if kind_of_table(*table) == kind]
    usual += [(one_round(rules), players) for rules, players in usual]
    house = house_rules(rng, lambda *table: kind_of_table(*table) == kind)
    return [*usual * (2 * _HOUSE_RULES // len(usual)), *islice(house, _HOUSE_RULES)]


def train_each_kind(
    description: str,
    file: Path,
    steps: int,
    learn: Callable[[list[Table], Numbers, int, int], Numbers],
) -> None:
    """A script's main function. `learn(tables, numbers, steps, seed)` gives new numbers."""
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("--steps", type=int, default=steps, help="For each kind of table.")
    parser.add_argument("--only", default="", help="Only the kinds of table with this text.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fresh", action="store_true", help="Ignore the numbers in the file.")
    options = parser.parse_args()
    for kind, numbers in json.loads(file.read_bytes()).items():
        if options.only in kind:
            seed, numbers = FIRST_SEED + options.seed, {} if options.fresh else numbers
            found = learn(tables_of_kind(kind, Random(seed)), numbers, options.steps, seed)
            # Read again, since another run may have saved its own kind meanwhile.
            text = json.dumps(json.loads(file.read_bytes()) | {kind: found}, indent=2)
            file.write_text(re.sub(r"\n {6}|\n {4}(?=])", "", text) + "\n")  # A list on one line.
            print(f"Saved {kind}.", flush=True)
