"""A game's moves, each judged on what its player could see, and the chances as it went."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from math import ceil
from random import Random
from typing import Any, Final, NamedTuple

from eights.analysis.judging import Judgement, judge
from eights.bots.memory import Memory
from eights.bots.search import chances_after_round, open_chances
from eights.engine.cards import Card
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


class _Step(NamedTuple):
    """A position in the game: the view of the seat to move, and the cards that it cannot see."""

    view: View
    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]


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
    moves, memories = list[Judgement](), _Memories()
    chances: dict[tuple[int, int], Standing] = {}

    def dice(view: View) -> Random:
        """One for each move, so that no judgement depends on the hidden cards of another."""
        return Random(f"{seed} {view.round} {len(view.history)}")

    def chart(step: _Step) -> None:
        place = step.view.round, len(step.view.history)
        if only_seat is None and place not in chances:
            chances[place] = Standing(*place, _chances(step, memories, dice(step.view)))

    before: _Step | None = None
    for done, game in enumerate(replay(record), 1):
        current, view = rounds_of(game)[-1], game.view(game.turn)
        step, is_mistake = _Step(view, tuple(current.hands), tuple(current.stock)), False
        if before and only_seat in (None, before.view.seat) and _was_a_choice(before.view, game):
            moves.append(judge(memories.of(before.view), current.moves[-1], dice(view), effort))
            # The chart has both sides of a mistake, however few other positions it has.
            if is_mistake := moves[-1].mistake and len(chances) < 2 * _MOST_CHART_POSITIONS:
                chart(before)
        if is_mistake or len(view.history) % stride == 0 or view.round_over or done == total:
            chart(step)
        before = step
        if progress:
            progress(done, total)
    return Review(moves, list(chances.values()))


def views_before(record: Any, moves: Iterable[Judgement]) -> dict[Judgement, View]:
    """What the player of each of these moves could see."""
    by_place = {(judged.round, judged.move - 1): judged for judged in moves}
    return {
        judged: game.view(judged.seat)
        for game in replay(record)
        if (judged := by_place.get((len(rounds := rounds_of(game)), len(rounds[-1].history))))
    }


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


def _was_a_choice(before: View, game: Game) -> bool:
    """Whether the last move was. One out of turn is a race, and has its seat in a record."""
    current = rounds_of(game)[-1]
    if not before.options or current.moves[-1].seat is not None:
        return False
    missed_call = any(event.kind == "missed_call" for event in current.events[len(before.events) :])
    return missed_call or len(before.options.legal_moves()) > 1


def _chances(step: _Step, memories: _Memories, rng: Random) -> list[float]:
    if step.view.round_over:
        chances = chances_after_round(step.view)
    else:
        chances = open_chances(memories.of(step.view), step.hands, step.stock, rng)
    return [round(chance, 4) for chance in chances]
