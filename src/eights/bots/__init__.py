"""Computer players. A bot gets a seat's view and gives a move; it never sees the game."""

from eights.bots.levels import (
    LEVELS,
    Bot,
    Decision,
    decide,
    level_named,
    make_bot,
    needs_kernel,
    out_of_turn,
)
from eights.bots.warming import is_ready, warm_up, warm_up_in_background

__all__ = [
    "LEVELS",
    "Bot",
    "Decision",
    "decide",
    "is_ready",
    "level_named",
    "make_bot",
    "needs_kernel",
    "out_of_turn",
    "warm_up",
    "warm_up_in_background",
]
