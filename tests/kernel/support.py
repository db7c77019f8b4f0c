"""Kernel games on random house rules, with the engine following."""

from random import Random

import numpy as np

from eights.kernel.layout import INSTINCT, ROUND_FACTS
from eights.kernel.simulation.bulk import COMPILED_LEVELS, seated
from eights.kernel.simulation.loop import play_games
from eights.kernel.simulation.mirror import Mirror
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


def rounds_won_by_instinct(table, rival, rounds):
    """How often each seat goes out, with the instinct alone in the first."""
    players = table["players"][0]
    at, facts = seated([rival] * players), np.zeros(rounds, ROUND_FACTS)
    at["level"][0, 0] = INSTINCT
    play_games(table, at, facts, 3, (0, rounds), True, 10**9)
    return [np.sum(facts["went_out"] == seat) for seat in range(players)]
