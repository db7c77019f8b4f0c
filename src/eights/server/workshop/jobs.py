"""The reports that run in a worker process. Only there is the kernel imported."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from random import Random
from typing import TYPE_CHECKING, Any, Final

from eights.engine.moves import Move
from eights.engine.record import to_record
from eights.engine.rules import Rules
from eights.engine.view import View
from eights.server.workshop.replays import bounded_replay
from eights.text.narration import move_in_words

if TYPE_CHECKING:
    from eights.analysis.judging import Judgement

MAX_REVIEWED_STEPS: Final = 5000
_MISTAKES_FOR_EACH = 5
_MISTAKE_KEYS: Final = ("round", "move", "seat", "loss", "round_loss", "reason")


def balance_report(rules: Rules, players: int, preset: str) -> dict[str, Any]:
    from eights.analysis.balance import balance

    return balance(rules, players, preset).to_dict()


def game_review(data: bytes, progress: Callable[[int, int], None]) -> dict[str, Any]:
    """The chances through a game, and each player's accuracy and costliest moves, worst first."""
    from eights.analysis.review import review, views_before

    *_, game = bounded_replay(data, MAX_REVIEWED_STEPS, "review")
    record, seats = to_record(game), range(len(game.players))
    found = review(record, progress=_each_percent(progress))
    costliest = [judged for seat in seats for judged in found.costliest(seat, _MISTAKES_FOR_EACH)]
    costliest.sort(key=lambda judged: -judged.cost)
    views = views_before(record, costliest)
    return {
        "chances": [asdict(standing) for standing in found.chances],
        "accuracy": [found.accuracy(seat) for seat in seats],
        "mistakes": [_described(judged, views[judged]) for judged in costliest],
    }


def _each_percent(progress: Callable[[int, int], None]) -> Callable[[int, int], None]:
    def report(done: int, total: int) -> None:
        if done % max(1, total // 100) == 0:
            progress(done, total)

    return report


def _described(mistake: Judgement, view: View) -> dict[str, Any]:
    from eights.analysis.judging import retries
    from eights.bots.memory import Memory

    def words(move: Move, *, spoken: bool = False) -> str:
        return move_in_words(move, view.rules, view=view, spoken=spoken)

    return {key: getattr(mistake, key) for key in _MISTAKE_KEYS} | {
        "played": words(mistake.played),
        "best": words(mistake.best),
        "spoken": words(mistake.best, spoken=True),
        "cards": mistake.best.cards,
        "retries": [
            {"move": words(move), "spoken": words(move, spoken=True), "good": is_good}
            for move, is_good in retries(Memory(view), mistake, Random(0))
        ],
    }


def own_mistakes(
    record: dict[str, Any], seat: int, progress: Callable[[int, int], None]
) -> tuple[int, list[str]]:
    """How many choices a seat had, and the kind of each mistake. A game too long has none."""
    from eights.analysis.review import review

    if sum(len(played["moves"]) + 1 for played in record["rounds"]) > MAX_REVIEWED_STEPS:
        return 0, []
    moves = review(record, progress=_each_percent(progress), only_seat=seat).moves
    return len(moves), [judged.kind for judged in moves if judged.kind]
