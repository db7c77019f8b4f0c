"""Who sits where: people first, then the bots, named for their places round the table."""

from collections.abc import Sequence
from typing import Final

from eights.bots import level_named
from eights.bots.outside import is_outside
from eights.catalogue.plain import quoted
from eights.engine.errors import EightsError
from eights.engine.game import player_name
from eights.engine.rules import Rules

DEFAULT_NAME: Final = "South"
# It needs no compiled code, so a first game starts at once.
DEFAULT_LEVEL: Final = "greedy"
DEFAULT_OPPONENTS: Final = 2

_CLOCKWISE = (
    *("South", "Southwest", "West", "Northwest", "Zenith"),
    *("North", "Nadir", "Northeast", "East", "Southeast"),
)
_FIRST_TAKEN = (
    *("North", "West", "East", "Northwest", "Northeast"),
    *("Southwest", "Southeast", "Zenith", "Nadir", "South"),
)


def default_bots(rules: Rules, people: int) -> list[str]:
    return [DEFAULT_LEVEL] * min(DEFAULT_OPPONENTS, rules.max_players - 1) if people < 2 else []


def recorded_level(bot: str) -> str:
    """A record never names a program, so a built-in level stands in for one."""
    return DEFAULT_LEVEL if is_outside(bot) else level_named(bot)


def seat_names(people: Sequence[str], bots: int) -> list[str]:
    names = [player_name(name) for name in people]
    taken = [name.casefold() for name in names]
    for name in names:
        if taken.count(name.casefold()) > 1:
            raise EightsError(f"Two players are called {quoted(name)}. Give each their own name.")
    free = [name for name in _FIRST_TAKEN if name.casefold() not in taken]
    return names + sorted(free[:bots], key=_CLOCKWISE.index)
