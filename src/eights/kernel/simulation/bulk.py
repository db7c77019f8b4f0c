"""Many games between policies, on the calling thread and with the GIL released."""

from collections.abc import Iterator, Sequence
from typing import Final

import numpy as np

from eights.engine.rules import Rules
from eights.kernel.caching import kept_with_rules
from eights.kernel.layout import GREEDY, HARD, RANDOM, Position, RoundFacts, RuleTables
from eights.kernel.records import Array, blank, dtype_of
from eights.kernel.rules.tables import tables_for
from eights.kernel.simulation.loop import play_games

# The levels that are a policy and nothing more.
COMPILED_LEVELS: Final = {"random": RANDOM, "greedy": GREEDY, "hard": HARD}

_BATCH_ROUNDS: Final = 8192
_UNLIMITED: Final = 1 << 62


def play_bulk(
    rules: Rules,
    levels: Sequence[str | int],
    games: int,
    *,
    seed: int = 0,
    single_rounds: bool = False,
    move_budget: int = _UNLIMITED,
) -> Array:
    """A `RoundFacts` row for each round played, with one seat for each of `levels`.

    With `single_rounds` each game has one round, and the dealer rotates. No round starts once
    `move_budget` moves are made, so the last game may be unfinished, and then has no `winners`.
    """
    rules.check_table(len(levels))
    tables = tables_for(one_round(rules) if single_rounds else rules, len(levels))
    found = batches(tables, levels, range(games), seed, single_rounds, move_budget)
    return np.concatenate([np.empty(0, dtype_of(RoundFacts)), *found])


@kept_with_rules
def one_round(rules: Rules) -> Rules:
    return rules.changed({"rounds": 1})


def batches(
    tables: RuleTables,
    levels: Sequence[str | int],
    games: range,
    seed: int,
    rotate_dealer: bool,
    move_budget: int = _UNLIMITED,
) -> Iterator[Array]:
    """The facts of these games of a run, a few thousand rounds at a time."""
    position, game, seed = seated(levels), games.start, short_seed(seed)
    while game < games.stop and move_budget > 0:
        facts = np.zeros(min(_BATCH_ROUNDS, len(games) * tables.last_round), dtype_of(RoundFacts))
        rounds, game = play_games(
            tables, position, facts, seed, (game, games.stop), rotate_dealer, move_budget
        )
        move_budget -= int(facts["moves"].sum())
        yield facts[:rounds]


def seated(levels: Sequence[str | int]) -> Position:
    """A position with no cards yet. Each seat has a level's name or a policy's number."""
    position = blank(Position)
    position.policy[: len(levels)] = [
        COMPILED_LEVELS[level] if isinstance(level, str) else level for level in levels
    ]
    return position


def short_seed(seed: int) -> int:
    """Any whole number as a seed that fits the kernel's 64 bits."""
    return seed % (1 << 63)
