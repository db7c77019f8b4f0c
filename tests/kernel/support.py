"""Kernel games on random house rules and the presets, with the engine following."""

from contextlib import suppress
from random import Random

import numpy as np

from eights import Rules, RulesError, presets
from eights.kernel.simulation.bulk import COMPILED_LEVELS, batches
from eights.kernel.simulation.mirror import Mirror
from tests.support import NAMES, random_table


def random_mirror(seed, levels=tuple(COMPILED_LEVELS)):
    """Every fifth seed gives a preset with some of its switches, in a game of two rounds."""
    rng = Random(seed)
    rules, players = random_table(rng)
    if seed % 5 == 0:
        # The newest first, since they have the rules that random tables reach least often.
        name = presets.NAMES[-1 - seed // 5 % len(presets.NAMES)]
        rules = Rules.preset(name).changed({"rounds": 2, "max_moves": 400})
        players = min(players, rules.max_players)
        for keys in presets.switches(name).values():
            with suppress(RulesError):
                changed = rules.changed(keys if rng.random() < 0.5 else {})
                changed.check_table(players)
                rules = changed
    return Mirror(rules, NAMES[:players], rng.choices(levels, k=players), seed), rng


def turns(mirror):
    """Yield whenever a move is due, until the game is over."""
    while not mirror.game.game_over:
        if mirror.game.round_over:
            mirror.next_round()
        yield mirror.game


def rounds_between(tables, policies, rounds):
    return np.concatenate([*batches(tables, policies, range(rounds), 3, True)])
