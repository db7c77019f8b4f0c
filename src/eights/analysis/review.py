"""A game's moves, each judged on what its player could see, and the chances as it went."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, fields
from math import ceil
from random import Random
from typing import Any, Final

from eights.analysis.reasons import in_words, reasons_for
from eights.bots.memory import Memory
from eights.bots.search import AS_PEOPLE, chances_after_round, compare, evaluate, open_chances
from eights.catalogue import Message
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
    reasons: tuple[Message, ...]  # What the best move has over the one played.

    @property
    def reason(self) -> str:
        return in_words(self.reasons)

    def to_dict(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)} | {
            "played": str(self.played),
            "best": str(self.best),
            "reason": self.reason,
            "reasons": [reason.to_dict() for reason in self.reasons],
        }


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
            "moves": [judged.to_dict() for judged in self.moves],
            "chances": [asdict(standing) for standing in self.chances],
        }


def review(
    record: Any, seed: int = 0, progress: Callable[[int, int], None] | None = None
) -> Review:
    """Review a record. `progress(done, total)` may raise to stop the work."""
    total = sum(len(played.history) + 1 for played in rounds_of(from_record(record)))
    effort = min(1.0, _MOVES_AT_FULL_EFFORT / total)
    stride = ceil(total / _MOST_CHART_POSITIONS)
    found, memories = Review([], []), _Memories()
    before: View | None = None
    for done, game in enumerate(replay(record), 1):
        view = game.view(game.turn)
        # A generator for each move, so that no judgement depends on the hidden cards of another.
        place = f"{seed} {view.round} {len(view.history)}"
        if before and view.history and _had_a_choice(before, view):
            played = view.history[-1][1]
            found.moves.append(_judge(memories.of(before), played, Random(place), effort))
        if len(view.history) % stride == 0 or view.round_over or done == total:
            found.chances.append(_standing(game, view, memories, Random(place)))
        before = view
        if progress:
            progress(done, total)
    return found


class _Memories:
    """Each seat's memory, kept from move to move so that no event is read twice."""

    def __init__(self) -> None:
        self._by_seat: dict[int | None, Memory] = {}

    def of(self, view: View) -> Memory:
        memory = self._by_seat.get(view.seat)
        if memory and memory.view.round == view.round:
            memory.update(view)
        else:
            memory = self._by_seat[view.seat] = Memory(view)
        return memory


def _had_a_choice(before: View, after: View) -> bool:
    missed_call = any(event.kind == "missed_call" for event in after.events[len(before.events) :])
    return missed_call or len(before.legal_moves()) > 1


def _judge(memory: Memory, played: Move, rng: Random, effort: float) -> Judgement:
    view = memory.view
    assert view.seat is not None
    estimates = evaluate(memory, rng, effort, include=[played], styles=AS_PEOPLE).estimates
    best, own = estimates[0], next(found for found in estimates if found.move == played)
    loss, error = 0.0, own.error
    if best.chance - own.chance > _WORTH_A_SECOND_LOOK * own.error:
        loss, error = compare(memory, best.move, played, rng, effort)
    is_worse = round(loss, 4) > _BEYOND_NOISE * error
    is_worse = is_worse and not _expert_might_play(memory, played, best.move, rng, effort)
    reasons = reasons_for(view, best.move, instead_of=played) if is_worse else ()
    return Judgement(
        round=view.round,
        move=len(view.history) + 1,
        seat=view.seat,
        played=played,
        best=best.move if is_worse else played,
        loss=round(loss, 4) if is_worse else 0.0,
        error=round(error, 4),
        chance=round(max(best.chance, 0.0), 4),
        mistake=is_worse and loss >= _SMALLEST_MISTAKE,
        reasons=reasons,
    )


def _expert_might_play(
    memory: Memory, played: Move, other: Move, rng: Random, effort: float
) -> bool:
    """Some moves pay only if they are followed up well, and a hint may have advised one."""
    estimates = evaluate(memory, rng, effort, [played, other]).estimates
    own, others = (next(e for e in estimates if e.move == move) for move in (played, other))
    return own.chance + own.error > others.chance


def _standing(game: Game, view: View, memories: _Memories, rng: Random) -> Standing:
    current = rounds_of(game)[-1]
    if view.round_over:
        chances = chances_after_round(view)
    else:
        chances = open_chances(memories.of(view), current.hands, current.stock, rng)
    return Standing(view.round, len(view.history), [round(chance, 4) for chance in chances])
