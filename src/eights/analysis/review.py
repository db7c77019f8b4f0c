"""A game's moves, each judged on what its player could see, and the chances as it went."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from math import ceil
from random import Random
from typing import Any, Final

from eights.analysis.judging import Judgement, judge
from eights.bots.memory import Memory
from eights.bots.search import chances_after_round, open_chances
from eights.engine.game import Game, rounds_of
from eights.engine.record import from_record, replay
from eights.engine.view import View

# A game that is longer still gets less thought for each move, so that the wait stays bounded.
_MOVES_AT_FULL_EFFORT: Final = 1000
_MOST_CHART_POSITIONS: Final = 130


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
        return sorted(mistakes, key=lambda judged: -judged.cost)[:most]

    def accuracy(self, seat: int) -> float | None:
        """The share of a seat's choices that were no mistake, if it had any."""
        sound = [not judged.mistake for judged in self.moves if judged.seat == seat]
        return round(sum(sound) / len(sound), 4) if sound else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "moves": [judged.to_dict() for judged in self.moves],
            "chances": [asdict(standing) for standing in self.chances],
            "accuracy": [self.accuracy(seat) for seat in range(len(self.chances[0].chances))],
        }


def review(
    record: Any,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
    *,
    only_seat: int | None = None,
) -> Review:
    """Review a record. `progress(done, total)` may raise to stop the work.

    With `only_seat`, it judges the moves of that seat and makes no chart.
    """
    total = sum(len(played.history) + 1 for played in rounds_of(from_record(record)))
    effort = min(1.0, _MOVES_AT_FULL_EFFORT / total)
    stride = ceil(total / _MOST_CHART_POSITIONS)
    found, memories = Review([], []), _Memories()
    before: View | None = None
    for done, game in enumerate(replay(record), 1):
        view = game.view(game.turn)
        # A generator for each move, so that no judgement depends on the hidden cards of another.
        place = f"{seed} {view.round} {len(view.history)}"
        # A move out of turn has its seat in a record. It is a race, and not a choice.
        played = rounds_of(game)[-1].moves[-1] if view.history else None
        is_wanted = before is not None and only_seat in (None, before.seat)
        if before and played and played.seat is None and is_wanted and _had_a_choice(before, view):
            found.moves.append(judge(memories.of(before), played, Random(place), effort))
        is_charted = len(view.history) % stride == 0 or view.round_over or done == total
        if is_charted and only_seat is None:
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
    return missed_call or (before.options is not None and len(before.options.legal_moves()) > 1)


def _standing(game: Game, view: View, memories: _Memories, rng: Random) -> Standing:
    current = rounds_of(game)[-1]
    if view.round_over:
        chances = chances_after_round(view)
    else:
        chances = open_chances(memories.of(view), current.hands, current.stock, rng)
    return Standing(view.round, len(view.history), [round(chance, 4) for chance in chances])
