"""Kernel games on random house rules, with the engine following."""

from random import Random

from eights.kernel.bulk import COMPILED_LEVELS
from eights.kernel.mirror import Mirror
from tests.support import NAMES, random_table


def random_mirror(seed, levels=tuple(COMPILED_LEVELS)):
    rng = Random(seed)
    rules, players = random_table(rng)
    return Mirror(rules, NAMES[:players], rng.choices(levels, k=players), seed), rng


def turns(mirror):
    """Yield whenever a move is due, until the game is over."""
    while not mirror.game.game_over:
        if mirror.game.round_over:
            mirror.next_round()
        yield mirror.game
