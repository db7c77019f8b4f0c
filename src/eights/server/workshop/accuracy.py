"""A player's accuracy. Their games are reviewed when they ask for it, and each only once."""

import json
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Final

from sqlalchemy import select, update

from eights.catalogue import Message, render
from eights.server.players import history
from eights.server.storage import Store
from eights.server.storage.schema import game_seats, games

LATEST_GAMES: Final = 12
_KINDS_SHOWN: Final = 3

# Takes a record and a seat, and gives what `jobs.own_mistakes` does.
Reviewer = Callable[[dict[str, Any], int], Awaitable[tuple[int, list[str]]]]


async def review_next(store: Store, player: str, review: Reviewer) -> dict[str, Any]:
    """Review the newest game that still needs it, and report on the latest games."""
    latest = await _latest(store, player)
    if due := next((row for row in latest if row.choices is None), None):
        choices, kinds = await review(await history.record_of(store, player, due.game), due.seat)
        is_own = (game_seats.c.game == due.game, game_seats.c.player == player)
        found = {"choices": choices, "mistakes": json.dumps(kinds)}
        await store.execute(update(game_seats).where(*is_own).values(found))
        latest = await _latest(store, player)
    reviewed = [(row, json.loads(row.mistakes)) for row in reversed(latest) if row.choices]
    commonest = Counter(kind for _, kinds in reviewed for kind in kinds).most_common(_KINDS_SHOWN)
    return {
        "games": [
            {
                "id": row.game,
                "name": render(Message("game.title", name=row.name)),
                "finished_at": row.finished_at,
                "accuracy": round(1 - len(kinds) / row.choices, 4),
            }
            for row, kinds in reviewed
        ],
        "mistakes": [
            {"kind": kind, "words": render(Message(f"mistake.{kind}")), "count": count}
            for kind, count in commonest
        ],
        "unreviewed": sum(row.choices is None for row in latest),
    }


async def _latest(store: Store, player: str) -> Sequence[Any]:
    """Not those that the player left, since another finished them."""
    query = (
        select(
            *game_seats.c["game", "seat", "choices", "mistakes"], *games.c["name", "finished_at"]
        )
        .join_from(game_seats, games)
        .where(game_seats.c.player == player, ~game_seats.c.has_left)
        .order_by(game_seats.c.game.desc())
        .limit(LATEST_GAMES)
    )
    return await store.read(query)
