"""Who sits where at a local table: people first, then the bots."""

from collections.abc import Sequence
from typing import Final

from eights.bots import level_named
from eights.bots.outside import is_outside
from eights.catalogue import Message
from eights.engine import game
from eights.engine.errors import EightsError
from eights.engine.names import bot_name, player_name, reads_alike
from eights.engine.rules import Rules

MAX_NAME_LENGTH: Final = game.MAX_NAME_LENGTH
DEFAULT_NAME: Final = "South"
DEFAULT_LEVEL: Final = "greedy"
DEFAULT_OPPONENTS: Final = 2


def default_bots(rules: Rules, people: int) -> list[str]:
    players = 4 if rules.partners else min(DEFAULT_OPPONENTS + 1, rules.max_players)
    return [DEFAULT_LEVEL] * (players - 1) if people < 2 else []


def recorded_level(bot: str) -> str:
    """A record never names a program, so a built-in level stands in for one."""
    return DEFAULT_LEVEL if is_outside(bot) else level_named(bot)


def seat_names(people: Sequence[str], bots: int) -> list[str]:
    names: list[str] = []
    for name in map(player_name, people):
        if any(reads_alike(name, other) for other in names):
            raise EightsError(Message("local.same_name", name=name))
        names.append(name)
    for _ in range(bots):
        names.append(bot_name(names))
    return names
