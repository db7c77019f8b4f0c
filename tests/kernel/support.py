"""Kernel games on random house rules and the presets, with the engine following."""

from random import Random

import numpy as np

from eights import Rules, presets
from eights.kernel.simulation.bulk import COMPILED_LEVELS, batches
from eights.kernel.simulation.mirror import Mirror
from tests.support import NAMES, random_table


def random_mirror(seed, levels=tuple(COMPILED_LEVELS)):
    """Every tenth seed gives the next preset, in a game of two rounds."""
    rng = Random(seed)
    rules, players = random_table(rng)
    if seed % 10 == 0:
        preset = Rules.preset(presets.NAMES[seed // 10 % len(presets.NAMES)])
        rules = preset.changed({"rounds": 2, "max_moves": 400})
        players = min(players, rules.max_players)
    return Mirror(rules, NAMES[:players], rng.choices(levels, k=players), seed), rng


def turns(mirror):
    """Yield whenever a move is due, until the game is over."""
    while not mirror.game.game_over:
        if mirror.game.round_over:
            mirror.next_round()
        yield mirror.game


def rounds_between(tables, policies, rounds):
    return np.concatenate([*batches(tables, policies, range(rounds), 3, True)])
