"""Fit what a rival's free choices say of its cards, and write it to odds.json.

    python -m training.fit_odds [--steps 1000] [--only "few free draws, two players"]

It takes one position for each step, from rounds against the search's styles of rival. Starting from
the odds in the file, it looks for those under which the hidden cards are most likely to be where
they really were.
"""

from itertools import product
from random import Random
from typing import Any, Final

import numpy as np

from eights import View
from eights.bots.memory import Memory
from eights.bots.search import AS_EXPERT
from eights.kernel.data import ODDS_FILE
from eights.kernel.layout import CODES
from eights.kernel.parameters import Odds
from eights.kernel.records import Array
from eights.kernel.rules.codes import CODE
from eights.kernel.rules.tables import tables_for
from eights.kernel.search.rollouts import STOCK
from eights.kernel.simulation.mirror import Mirror
from training.common import Numbers, Table, train_each_kind

_FACTORS: Final = (2, 1.4)  # Each pass tries every number this much higher and lower.
_LIMIT: Final = 50  # No free choice is taken for proof.
_WORTH_A_CHANGE: Final = 2.0  # In log-likelihood, so that a rare choice stays as it is.
_MOVES: Final = 150  # Of each round.


def _positions(tables: list[Table], how_many: int, rng: Random) -> list[tuple[View, Array]]:
    """Views of a seat with a choice to make, each with the seat that holds every card."""
    found: list[tuple[View, Array]] = []
    while len(found) < how_many:
        rules, players = rng.choice(tables)
        names = [f"Seat {seat}" for seat in range(players)]
        mirror = Mirror(rules, names, ["hard"] * players, rng.getrandbits(60))
        mirror.position.policy[:players] = [
            AS_EXPERT.own,
            *[rng.choice(AS_EXPERT.rivals)] * (players - 1),
        ]
        turns = []
        while (seat := mirror.game.turn) is not None and mirror.position.moves < _MOVES:
            if seat == 0 and len(mirror.game.legal_moves()) > 1:
                owners = np.full(CODES, STOCK)
                for owner, hand in enumerate(mirror.hands()):
                    owners[[CODE[card] for card in hand]] = owner
                turns.append((mirror.game.view(seat), owners))
            mirror.move()
        # The same number from each round, or the styles that make rounds long would count most.
        found += rng.sample(turns, min(len(turns), 2))
    return found


def _log_likelihood(view: View, true_owners: Array, numbers: tuple[float, ...]) -> float:
    """Sinkhorn's scaling gives nearly the sampler's chances for each card, without its noise."""
    tables: Any = tables_for(view.rules, len(view.players))
    tables.odds = numbers
    hidden = Memory(view).hidden()
    odds, by_card = hidden.odds[:, hidden.cards], np.ones(len(hidden.cards))
    for _ in range(12):
        by_place = 1 / (odds @ by_card)
        by_card = 1 / (by_place @ odds)
    is_true = hidden.owners[:, None] == true_owners[hidden.cards]
    return float(np.log(by_place @ (odds * is_true) * by_card + 1e-4).sum())


def fit(tables: list[Table], odds: Numbers, steps: int, seed: int) -> Numbers:
    # Copies of a card may have several owners, which the likelihood does not allow for.
    tables = [
        (rules, players) for rules, players in tables if not tables_for(rules, players).deck.twice
    ]
    sample, names = _positions(tables, steps, Random(seed)), Odds.__annotations__

    def merit(tried: Numbers) -> float:
        numbers = tuple(tried[name] for name in names)
        return sum(_log_likelihood(view, owners, numbers) for view, owners in sample)

    odds = dict.fromkeys(names, 1.0) | odds
    best = merit(odds)
    for factor, name in product(_FACTORS, names):
        for way in (factor, 1 / factor):
            before = odds
            while 1 / _LIMIT <= odds[name] * way <= _LIMIT:
                tried = odds | {name: round(odds[name] * way, 3)}
                if (found := merit(tried)) < best + _WORTH_A_CHANGE:
                    break
                odds, best = tried, found
            if odds is not before:
                break
    return odds


if __name__ == "__main__":
    train_each_kind(__doc__, ODDS_FILE, 1000, fit)
