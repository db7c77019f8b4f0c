"""A puzzle, and whether some moves solve it."""

from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple

from eights.analysis.puzzles import go_out
from eights.analysis.reasons import reasons_for
from eights.catalogue import Message
from eights.engine.game import Game, rounds_of
from eights.engine.moves import Move
from eights.engine.record import from_record
from eights.engine.view import View
from eights.text.narration import move_message

Kind = Literal["go-out", "best-move"]
Status = Literal["playing", "solved", "failed"]
LEVELS: Final = (1, 2, 3)


class Chance(NamedTuple):
    move: str
    chance: float  # Of winning the round.


@dataclass(frozen=True)
class Puzzle:
    """Its fields are its JSON."""

    kind: Kind
    record: dict[str, Any]  # It stops where the solver is to move.
    solution: list[str]
    level: int
    chances: list[Chance]  # Of the best move and the next best. Empty for going out.

    def explanation(self) -> list[Message]:
        game = from_record(self.record, seed=0)
        view = game.view(game.turn)
        if self.kind == "go-out":
            moves = []
            for move in map(Move.parse, self.solution):
                moves.append(move_message(move, view.rules, game.view(view.seat)))
                game.move(move)
            return [Message("puzzle.line", moves=tuple(moves))]
        (best, chance), (second, its_chance) = self.chances
        moves = [move_message(Move.parse(move), view.rules, view) for move in (best, second)]
        percents = {"percent": round(100 * chance), "other_percent": round(100 * its_chance)}
        compared = Message("puzzle.compared", move=moves[0], other=moves[1], **percents)
        return [compared, *reasons_for(view, Move.parse(best), Move.parse(second))]


class Attempt:
    """One try at a puzzle. Any line that goes out solves it, not only the solution's."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._game: Game = from_record(puzzle.record, seed=0)
        self._seat = self._game.turn
        self.status: Status = "playing"

    @property
    def view(self) -> View:
        return self._game.view(self._seat)

    def move(self, move: Move) -> None:
        """An illegal move raises, and does not count as a try."""
        assert self._seat is not None and self.status == "playing"
        view, current = self.view, rounds_of(self._game)[-1]
        told = len(current.events)
        self._game.move(move)
        if self._puzzle.kind == "best-move":
            is_best = _effect(move, view) == _effect(Move.parse(self._puzzle.solution[0]), view)
            self.status = "solved" if is_best else "failed"
        elif not go_out.is_sure(current, self._seat, told):
            self.status = "failed"
        elif self._seat in current.out:
            self.status = "solved"


def _effect(move: Move, view: View) -> object:
    """The order of a play's earlier cards is left out, and a call that would not count."""
    calls = move.call and view.options is not None and view.options.call_would_stand(move.cards)
    return move.kind, sorted(move.cards), move.cards[-1:], move.suit, move.demand, move.swap, calls
