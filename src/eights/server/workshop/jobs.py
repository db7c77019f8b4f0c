"""The reports that run in a worker process. Only there is the kernel imported."""

from collections.abc import Callable
from typing import Any, Final

from eights.engine.record import to_record
from eights.engine.rules import Rules
from eights.server.workshop.replays import bounded_replay
from eights.text.narration import move_in_words

MAX_REVIEWED_STEPS: Final = 5000
_MISTAKES_FOR_EACH = 5


def balance_report(rules: Rules, players: int, preset: str) -> dict[str, Any]:
    from eights.analysis.balance import balance

    return balance(rules, players, preset).to_dict()


def game_review(data: bytes, progress: Callable[[int, int], None]) -> dict[str, Any]:
    """The chances through a game, and each player's costliest moves, worst first."""
    from eights.analysis.review import review

    def each_percent(done: int, total: int) -> None:
        if done % max(1, total // 100) == 0:
            progress(done, total)

    *_, game = bounded_replay(data, MAX_REVIEWED_STEPS, "review")
    found = review(to_record(game), progress=each_percent)
    costliest = [
        judged
        for seat in range(len(game.players))
        for judged in found.costliest(seat, _MISTAKES_FOR_EACH)
    ]
    return {
        "chances": found.to_dict()["chances"],
        "mistakes": [
            {
                "round": judged.round,
                "move": judged.move,
                "seat": judged.seat,
                "played": move_in_words(judged.played, game.rules),
                "best": move_in_words(judged.best, game.rules),
                "spoken": move_in_words(judged.best, game.rules, spoken=True),
                "cards": judged.best.cards,
                "loss": judged.loss,
                "reason": judged.reason,
            }
            for judged in sorted(costliest, key=lambda judged: -judged.loss)
        ],
    }
