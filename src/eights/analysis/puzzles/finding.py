"""Looking for puzzles: in simulated games, or where a player went wrong in their own."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from random import Random
from typing import Any, Final

from eights.analysis.puzzles import best_move, go_out
from eights.analysis.puzzles.puzzle import Attempt, Chance, Kind, Puzzle
from eights.bots import make_bot
from eights.engine.game import Game, rounds_of
from eights.engine.moves import Move
from eights.engine.names import bot_name
from eights.engine.record import from_record, replay, to_record
from eights.engine.rules import Rules
from eights.engine.view import View

KINDS: Final[tuple[Kind, ...]] = ("go-out", "best-move")
# How many positions are looked at for one puzzle, before its kind is given up.
_POSITIONS: Final = {"go-out": 12_000, "best-move": 4000}
_POSITIONS_FOR_A_LEVEL: Final = 0.5  # The share of those after which any level will do.
_MOVES_OF_A_ROUND: Final = 150
_NAMES: Final = ("South", "West", "North", "East")


def find(
    rules: Rules, rng: Random, kinds: Iterable[Kind] = KINDS, level: int | None = None
) -> Puzzle | None:
    """A puzzle of the first kind that these rules turn out to have, near that level."""
    for kind in kinds:
        found: list[Puzzle] = []
        for count, game in enumerate(islice(_simulated(rules, rng), _POSITIONS[kind])):
            is_early = count < _POSITIONS_FOR_A_LEVEL * _POSITIONS[kind]
            if puzzle := _puzzle_at(game, kind, rng, is_early and (level or 0) > 1):
                if level in (None, puzzle.level):
                    return puzzle
                found.append(puzzle)
            if found and (len(found) > 2 or not is_early):
                break
        if found:
            return min(found, key=lambda puzzle: abs(puzzle.level - (level or 0)))
    return None


def several(rules: Rules, rng: Random) -> Iterator[Puzzle]:
    """Puzzles of each kind in turn, for as long as any can be found."""
    kinds = list(KINDS)
    while kinds:
        kind = kinds.pop(0)
        if puzzle := find(rules, rng, [kind]):
            kinds.append(kind)
            yield puzzle


def from_mistakes(record: Any, seats: Collection[int], rng: Random) -> Puzzle | None:
    """A position of a finished game in which one of these seats missed the solution."""
    played = [each.history for each in rounds_of(from_record(record))]
    found = []
    for game in islice(replay(record), _POSITIONS["best-move"]):
        history = played[len(rounds_of(game)) - 1][len(rounds_of(game)[-1].history) :]
        if game.turn in seats and history and history[0][0] == game.turn:
            own = [move for seat, move in history[: go_out.MOST_CARDS] if seat == game.turn]
            puzzle = _puzzle_at(game, "go-out", rng) or _puzzle_at(game, "best-move", rng)
            if puzzle and not _solves(own, puzzle):
                found.append(puzzle)
    return rng.choice(found) if found else None


def _solves(moves: Iterable[Move], puzzle: Puzzle) -> bool:
    attempt = Attempt(puzzle)
    for move in moves:
        if attempt.status == "playing" and not attempt.view.refusal(move):
            attempt.move(move)
    return attempt.status == "solved"


def _simulated(rules: Rules, rng: Random) -> Iterator[Game]:
    """First rounds at small tables."""
    rules.check_table(min(rules.table_sizes(), default=2))
    while True:
        players = _NAMES[: rng.choice(rules.table_sizes()[: 1 if rules.partners else 2])]
        game = Game(rules, players, seed=rng.getrandbits(64))
        bots = [rng.choice([_hoarding_move, make_bot("greedy")]) for _ in players]
        for _ in range(_MOVES_OF_A_ROUND):
            if (seat := game.turn) is None:
                break
            yield game
            game.move(bots[seat](game.view(seat), rng))


def _hoarding_move(view: View, rng: Random) -> Move:
    """Keeps the cards that give another turn, and pairs, which is what makes for puzzles."""

    def worth(move: Move) -> int:
        rules = [view.rules.card(card) for card in move.cards]
        pairs = sum(held.rank == card.rank for card in move.cards for held in view.hand)
        return pairs + 3 * sum(rule.again or rule.skip or rule.reverse for rule in rules)

    moves = view.legal_moves()
    rng.shuffle(moves)
    return min([move for move in moves if move.cards] or moves, key=worth)


def _puzzle_at(game: Game, kind: Kind, rng: Random, not_obvious: bool = False) -> Puzzle | None:
    if kind == "go-out":
        line = go_out.puzzle_line(game)
        if line is None:
            return None
        cards = sum(len(move.cards) for move in line)
        return Puzzle(kind, _record(game), list(map(str, line)), min(3, max(1, cards - 1)), [])
    view = game.view(game.turn)
    obvious = make_bot("greedy")(view, rng) if not_obvious else None
    options = best_move.best_two(view, rng, but_not=obvious)
    if options is None or len(options[0].move.cards) == len(view.hand):
        return None
    chances = [Chance(str(option.move), round(option.chance, 3)) for option in options]
    # The level is that of the weakest bot that finds the move.
    finders = (make_bot(level)(view, rng) == options[0].move for level in ("greedy", "hard"))
    level = next((level for level, finds in enumerate(finders, 1) if finds), 3)
    return Puzzle(kind, _record(game), [chances[0].move], level, chances)


def _record(game: Game) -> dict[str, Any]:
    """It names nobody, since a puzzle is kept and shared."""
    names: list[str] = []
    for seat in range(len(game.players)):
        names.append(_NAMES[0] if seat == game.turn else bot_name(names))
    return to_record(game) | {"players": names, "bots": None}
