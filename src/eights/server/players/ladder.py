"""Rated games against the bots, whose own ratings are measured for each game and then fixed.

A player's rating there is kept apart from the one against people, so no bot can lift that.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any, Final

from sqlalchemy import select

from eights.bots import LEVELS
from eights.server.players.ratings import Rating, described, from_shown
from eights.server.storage import Store
from eights.server.storage.schema import ratings, tallies

RATINGS_FILE: Final = Path(__file__).with_name("bot_ratings.json")
_SUFFIX: Final = "/bots"
_BOT_SIGMA: Final = 1.0


def rated_as(preset: str) -> str:
    """The name under which ratings against a game's bots are stored."""
    return preset + _SUFFIX


def preset_of(rated_as: str) -> str | None:
    """The other way round. None for a rating against people."""
    return rated_as.removesuffix(_SUFFIX) if rated_as.endswith(_SUFFIX) else None


def bot_rating(preset: str, level: str) -> Rating:
    return Rating(from_shown(_measured()[preset][level]), _BOT_SIGMA)


async def standing(store: Store, preset: str, player: str | None) -> dict[str, Any]:
    """A game's ladder from the bottom, and how far up it a player has come."""
    name = rated_as(preset)
    is_theirs = (tallies.c.player == player, tallies.c.kind == name)
    played = {row.subject: row for row in await store.read(select(tallies).where(*is_theirs))}
    own = await store.read(
        select(ratings).where(ratings.c.player == player, ratings.c.preset == name)
    )
    bots = [
        {
            "level": level,
            "rating": _measured()[preset][level],
            "games": played[level].games if level in played else 0,
            "wins": played[level].wins if level in played else 0,
        }
        for level in LEVELS
    ]
    beaten = max((place for place, bot in enumerate(bots) if bot["wins"]), default=-1)
    return {
        "bots": bots,
        "next": bots[beaten + 1]["level"] if beaten + 1 < len(bots) else None,
        "you": described(own[0]) if own else None,
    }


@cache
def _measured() -> dict[str, dict[str, int]]:
    return dict(json.loads(RATINGS_FILE.read_bytes()))
