"""Valid rules that take as much work and memory as any: each card has lists of its own."""

from random import Random

from eights.engine.cards import RANKS, STANDARD_DECK


def costly_rules(seed, answers=40):
    rng, names = Random(seed), list(map(str, STANDARD_DECK))
    cards = {
        name: {
            "next_draws": rng.randint(1, 9),
            "answered_by": rng.sample(names, answers),
            "not_on": rng.sample(list(RANKS), 6),
        }
        for name in names
    }
    return {"name": f"Costly {seed}", "cards": cards}
