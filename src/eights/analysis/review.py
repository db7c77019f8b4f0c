"""A game's moves, each judged on what its player could see, and the chances as it went."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from math import ceil
from random import Random
from typing import Any, Final

from eights.analysis.hints import reason_for
from eights.bots.search import AS_PEOPLE, compare, evaluate, open_chances
from eights.engine.game import Game, rounds_of
from eights.engine.moves import Move
from eights.engine.record import from_record, replay
from eights.engine.view import View

# A longer game gets less thought for each move, and a chart of fewer positions.
_MOVES_AT_FULL_EFFORT: Final = 70
_MOST_CHART_POSITIONS: Final = 130

# In standard errors. A gap that beats the first is measured again on fresh deals, because the best
# of several noisy estimates always looks better than it is.
_WORTH_A_SECOND_LOOK: Final = 1.5
_BEYOND_NOISE: Final = 3.0
_SMALLEST_MISTAKE: Final = 0.02


@dataclass(frozen=True, slots=True)
class Judgement:
    round: int
    move: int
    seat: int
    played: Move
    best: Move  # The move played, unless another is better beyond noise.
    loss: float  # The chance of winning the game that was given up.
    error: float  # The standard error of the loss.
    chance: float  # Of winning the game after the best move.
    mistake: bool
    reason: str  # What speaks for the best move, if it was not played.


@dataclass(frozen=True, slots=True)
class Standing:
    """Every seat's chance of winning after a move, with all hands open. Move 0 is the deal."""

    round: int
    move: int
    chances: list[float]


@dataclass(frozen=True, slots=True)
class Review:
    moves: list[Judgement]
    chances: list[Standing]

    def costliest(self, seat: int, most: int = 3) -> list[Judgement]:
        mistakes = [judged for judged in self.moves if judged.mistake and judged.seat == seat]
        return sorted(mistakes, key=lambda judged: -judged.loss)[:most]

    def to_dict(self) -> dict[str, Any]:
        return {
            "moves": [
                asdict(judged) | {"played": str(judged.played), "best": str(judged.best)}
                for judged in self.moves
            ],
            "chances": [asdict(standing) for standing in self.chances],
        }


def review(
    record: Any, seed: int = 0, progress: Callable[[int, int], None] | None = None
) -> Review:
    """Review a record. `progress(done, total)` may raise to stop the work."""
    total = sum(len(played.history) + 1 for played in rounds_of(from_record(record)))
    effort = min(1.0, _MOVES_AT_FULL_EFFORT / total)
    stride = ceil(total / _MOST_CHART_POSITIONS)
    found = Review([], [])
    before: View | None = None
    for done, game in enumerate(replay(record), 1):
        view = game.view(game.turn)
        # A generator for each move, so that no judgement depends on the hidden cards of another.
        place = f"{seed} {view.round} {len(view.history)}"
        if before and view.history and _had_a_choice(before, view):
            found.moves.append(_judge(before, view.history[-1][1], Random(place), effort))
        if len(view.history) % stride == 0 or view.round_over or done == total:
            found.chances.append(_standing(game, view, Random(place)))
        before = view
        if progress:
            progress(done, total)
    return found


def _had_a_choice(before: View, after: View) -> bool:
    missed_call = any(event.kind == "missed_call" for event in after.events[len(before.events) :])
    return missed_call or len(before.legal_moves()) > 1


def _judge(view: View, played: Move, rng: Random, effort: float) -> Judgement:
    assert view.seat is not None
    estimates = evaluate(view, rng, effort, include=[played], styles=AS_PEOPLE)
    best, own = estimates[0], next(found for found in estimates if found.move == played)
    loss, error = 0.0, own.error
    if best.chance - own.chance > _WORTH_A_SECOND_LOOK * own.error:
        loss, error = compare(view, best.move, played, rng, effort)
    is_worse = round(loss, 4) > _BEYOND_NOISE * error
    is_worse = is_worse and not _expert_prefers(view, played, best.move, rng, effort)
    return Judgement(
        round=view.round,
        move=len(view.history) + 1,
        seat=view.seat,
        played=played,
        best=best.move if is_worse else played,
        loss=round(loss, 4) if is_worse else 0.0,
        error=round(error, 4),
        chance=round(best.chance, 4),
        mistake=is_worse and loss >= _SMALLEST_MISTAKE,
        reason=_why(view, played, best.move) if is_worse else "",
    )


def _expert_prefers(view: View, played: Move, other: Move, rng: Random, effort: float) -> bool:
    """Some moves pay only if they are followed up well, and a hint may have advised one."""
    chances = {move: chance for move, chance, _ in evaluate(view, rng, effort, [played, other])}
    return chances[played] > chances[other]


def _why(view: View, played: Move, best: Move) -> str:
    is_same_play = (sorted(played.cards), played.suit) == (sorted(best.cards), best.suit)
    if is_same_play and best.call and not played.call:
        return 'The same play needed the call "last turn".'
    return reason_for(view, best)


def _standing(game: Game, view: View, rng: Random) -> Standing:
    current = rounds_of(game)[-1]
    chances = open_chances(view, current.hands, current.stock, rng)
    return Standing(view.round, len(view.history), [round(chance, 4) for chance in chances])
