"""The guided first game. A lesson is an ordinary record: seat 0's moves are the ones to learn."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Final

from eights.catalogue import Message, render
from eights.engine.game import Game
from eights.engine.moves import Move
from eights.engine.record import from_record, replay
from eights.engine.rules import Rules
from eights.server.display import game_state, log
from eights.server.errors import RefusedError
from eights.text.games import summary
from eights.text.narration import move_message

COURSES: Final = {
    "crazy-eights": ("matching", "drawing", "eights"),
    "vandatta": ("three-draws", "stacks", "aces", "vandatta-eights", "last-turn"),
}
_LEARNER = 0


def courses() -> list[dict[str, Any]]:
    return [
        {"preset": preset, "name": summary(preset).title, "lessons": list(map(_outline, names))}
        for preset, names in COURSES.items()
    ]


def take_step(name: str, step: int, move: str | None) -> dict[str, Any]:
    """The position at a step, counted from 0, or else what follows the learner's move there."""
    record = _record(name)
    script = record["rounds"][0]["moves"]
    prompts = [_words(name, f"step{at + 1}") for at in range(record["lesson"]["steps"])]
    turns = [at for at, game in enumerate(replay(record)) if game.turn == _LEARNER][: len(prompts)]
    if step >= len(turns):
        raise RefusedError(404, Message("table.no_such_step"))
    game = _game_after(record, turns[step])
    if move is None:
        return _coached(
            game.rules, [_frame(game, None)], "playing", prompts[step], script[turns[step]]
        )

    frames = [_moved(game, move)]
    if _gist(game) != _gist(_game_after(record, turns[step] + 1)):
        taught = move_message(Move.parse(script[turns[step]]), game.rules)
        advice = render(Message("lesson.strayed", move=taught), spoken=True)
        return _coached(game.rules, frames, "strayed", advice)
    until = [*turns, len(script)][step + 1]
    frames += [_moved(game, reply) for reply in script[turns[step] + 1 : until]]
    if step + 1 == len(turns):
        return _coached(game.rules, frames, "done", _words(name, "moral"))
    return _coached(game.rules, frames, "playing", prompts[step + 1], script[until])


@cache
def _record(name: str) -> Any:
    if not any(name in names for names in COURSES.values()):
        raise RefusedError(404, Message("table.no_such_lesson"))
    return json.loads((Path(__file__).with_name("records") / f"{name}.json").read_bytes())


def _outline(name: str) -> dict[str, Any]:
    words = {part: _words(name, part) for part in ("title", "summary")}
    return {"id": name, **words, **_record(name)["lesson"]}


def _words(name: str, part: str) -> str:
    return render(Message(f"lesson.{name}.{part}"))


def _game_after(record: Any, moves: int) -> Game:
    [played] = record["rounds"]
    return from_record(record | {"rounds": [played | {"moves": played["moves"][:moves]}]})


def _gist(game: Game) -> object:
    """What a move achieved, so that another way to the same end counts as well."""
    view = game.view(_LEARNER)
    return view.results if view.round_over else view.position()


def _moved(game: Game, move: str) -> dict[str, Any]:
    told = len(game.view(_LEARNER).events)
    game.move(move)
    return _frame(game, told)


def _frame(game: Game, told: int | None) -> dict[str, Any]:
    view = game.view(_LEARNER)
    news = () if told is None else view.events[told:]
    return {"state": game_state(view), "news": log(view, news, view.seat)}


def _coached(
    rules: Rules, frames: list[dict[str, Any]], status: str, advice: str, move: str | None = None
) -> dict[str, Any]:
    hint = None
    if move:
        words = render(Message("lesson.hint", move=move_message(Move.parse(move), rules)))
        hint = {"move": move, "words": words}
    return {"frames": frames, "status": status, "advice": advice, "hint": hint}
