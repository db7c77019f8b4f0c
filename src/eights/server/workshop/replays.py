"""A record as the steps of a replay, with every hand open."""

import json
from collections.abc import Iterator
from typing import Any, Final

from eights.catalogue import Message
from eights.engine.errors import RecordError
from eights.engine.game import Game, recent_view, rounds_of
from eights.engine.record import parse_record, replay, to_record
from eights.server.display import rules_state
from eights.server.workshop import links
from eights.text.narration import narrate, reckoning, verdict

MAX_STEPS: Final = 100_000
PAGE: Final = 1000
_POSITION_KEYS: Final = (
    *("round", "active", "called", "top", "named", "stock", "turn", "direction", "debt"),
    *("anything", "halted", "levels", "scores", "demand", "waits", "out"),
)
_MOST_LINES = 40  # More than any move causes, but a record may list any number of cuts.


def page(data: bytes, start: int) -> str:
    """As JSON, an outline of the game and up to `PAGE` of its steps: each deal and each move."""
    steps = []
    told = 0
    for index, game in enumerate(bounded_replay(data, MAX_STEPS, "replay")):
        current = rounds_of(game)[-1]
        if start <= index < start + PAGE:
            steps.append(_step(game, told if current.history else 0))
        told = len(current.events)
    outline = {
        "rules": rules_state(game.rules),
        "players": game.players,
        "bots": [bot is not None for bot in game.bots],
        "moves": [len(played.history) for played in rounds_of(game)],
        "verdict": verdict(game.view(None)) if game.game_over else None,
        "code": links.pack(to_record(game)),
    }
    return json.dumps(outline | {"steps": steps}, separators=(",", ":"), ensure_ascii=False)


def bounded_replay(data: bytes, limit: int, command: str) -> Iterator[Game]:
    """Replay a record file. Past `limit` steps, point to the command that takes any length."""
    count = 0
    for count, game in enumerate(replay(parse_record(data)), 1):
        if count > limit:
            raise RecordError(Message(f"record.too_long_to_{command}", limit=limit))
        yield game
    if not count:
        raise RecordError(Message("record.no_rounds"))


def _step(game: Game, told: int) -> dict[str, Any]:
    current = rounds_of(game)[-1]
    news = current.events[told:][-_MOST_LINES:]
    view = recent_view(game, None)
    ended = view if view.round_over else None
    return {key: getattr(view, key) for key in _POSITION_KEYS} | {
        "move": len(current.history),
        "hands": list(current.hands),
        "lines": [narrate(event, game.rules, game.players) for event in news],
        "spoken": [narrate(event, game.rules, game.players, spoken=True) for event in news]
        + (reckoning(ended, spoken=True) if ended else []),
        "reckoning": reckoning(ended) if ended else [],
    }
