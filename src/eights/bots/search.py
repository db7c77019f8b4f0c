"""`expert`, and the one measure that it shares with hints and review: the chance of winning."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Final, NamedTuple

import numpy as np

from eights.bots.hard import rule_of_thumb
from eights.bots.memory import Memory
from eights.engine.cards import Card, in_order
from eights.engine.errors import IllegalMoveError
from eights.engine.moves import DRAW, Move
from eights.engine.view import View
from eights.kernel.layout import CODES, NOBODY, Array
from eights.kernel.outlook import chances_between_rounds, pace_of
from eights.kernel.rollouts import STOCK, Hidden, roll_out
from eights.kernel.tables import CODE, card_sets, encode

# Effort 1 is this many simulated moves for a decision. It is a count, so a seed fixes the move.
MOVES_PER_DECISION: Final = 250_000
MOVES_PER_POSITION: Final = 20_000

# The shares of the effort. After each, a move drops out unless, given this many standard errors,
# it could beat the best by more than a negligible part of what is at stake in the round.
_STAGES: Final = (0.05, 0.05, 0.1, 0.1, 0.15, 0.15, 0.2, 0.2)
_SMALLEST_STAGE: Final = 8000
_ERRORS: Final = 2.0
_NEGLIGIBLE: Final = 0.01
_DOUBT: Final = 4.0
_MOST_CANDIDATES: Final = 48


class Estimate(NamedTuple):
    move: Move
    chance: float  # Of winning the game. A shared win counts as its share.
    error: float  # The standard error of the gap between this chance and the best.


def expert_move(view: View, rng: Random, effort: float = 1.0) -> Move:
    moves = view.legal_moves()
    return moves[0] if len(moves) == 1 else evaluate(view, rng, effort)[0].move


def evaluate(
    view: View, rng: Random, effort: float = 1.0, include: Iterable[Move] = ()
) -> list[Estimate]:
    """The moves of the seat to move, best first, judged from its view alone.

    Plays that leave the same position appear once. Moves in `include` always appear as written.
    """
    wanted = list(include)
    _check_legal(view, wanted if view.options else [DRAW])
    memory = Memory(view)
    moves = list(dict.fromkeys([*_candidates(memory), *wanted]))
    distinct = {_outcome(view, move): move for move in moves}
    results = dict(zip(distinct, _race(memory, list(distinct.values()), rng, effort), strict=True))
    estimates = [Estimate(move, *results[_outcome(view, move)]) for move in moves]
    return sorted(estimates, key=lambda estimate: -estimate.chance)


def compare(
    view: View, move: Move, rival: Move, rng: Random, effort: float = 1.0
) -> tuple[float, float]:
    """How much better one move is than another, and the standard error of that.

    The deals are fresh and nothing stops early, so this is free of the luck that picked a best.
    """
    _check_legal(view, [move, rival])
    memory, budget = Memory(view), MOVES_PER_DECISION * effort
    chances = _roll_out(memory, memory.hidden(), map(encode, (move, rival)), rng, budget)
    gaps = chances[:, 0, view.seat] - chances[:, 1, view.seat]
    return float(gaps.mean()), float(gaps.std(ddof=1) / np.sqrt(len(gaps)))


def open_chances(
    view: View, hands: Sequence[Sequence[Card]], stock: Sequence[Card], rng: Random
) -> list[float]:
    """Every seat's chance of winning the game, with all hands open but the stock unordered."""
    memory = Memory(view)
    if view.round_over:
        return _chances_after_round(memory)
    at = memory.positions[0]
    at["searcher"] = NOBODY
    for seat, hand in enumerate(hands):
        at["hand"][seat], at["twice"][seat] = card_sets(hand)
    cards = np.array([CODE[card] for card in in_order(stock)], np.int64)
    hidden = Hidden(cards, np.full_like(cards, STOCK), np.ones((len(cards), 2 * CODES)))
    chances = _roll_out(memory, hidden, [NOBODY], rng, MOVES_PER_POSITION)
    return list(map(float, chances[:, 0].mean(axis=0)))


def _chances_after_round(memory: Memory) -> list[float]:
    view = memory.view
    memory.positions["active"] -= sum(1 << seat for seat in view.results[-1].eliminated)
    winners, chances = sum(1 << seat for seat in view.winners), np.zeros(len(view.players))
    pace = pace_of(view.rules, len(view.players))
    chances_between_rounds(memory.tables, memory.positions, winners, pace, chances)
    return list(map(float, chances))


def _check_legal(view: View, moves: Iterable[Move]) -> None:
    for move in moves:
        if refusal := view.refusal(move):
            raise IllegalMoveError(refusal)


def _candidates(memory: Memory) -> list[Move]:
    """`hard`'s move comes first, and so wins a tie, as when the game is all but decided."""
    view = memory.view
    longest_first = sorted(view.legal_moves(), key=lambda move: -(len(move.cards) or CODES))
    distinct: dict[object, Move] = {}
    for move in (rule_of_thumb(memory), *longest_first):
        distinct.setdefault(_outcome(view, move), move)
    return list(distinct.values())[:_MOST_CANDIDATES]


def _outcome(view: View, move: Move) -> object:
    """The same for two moves that leave the same position."""
    calls = move.call and view.options is not None and view.options.call_would_stand(move.cards)
    return move.kind, in_order(move.cards), move.cards[-1:], move.suit, calls


def _race(
    memory: Memory, moves: list[Move], rng: Random, effort: float
) -> list[tuple[float, float]]:
    """Each move's chance and error. The effort goes to the moves that may still be best."""
    hidden, codes = memory.hidden(), np.array([encode(move) for move in moves])
    running = np.arange(len(moves))
    samples = np.empty((0, len(moves)))
    gaps, errors = np.zeros(len(moves)), np.zeros(len(moves))
    for budget in _stage_budgets(effort):
        fresh = _roll_out(memory, hidden, codes[running], rng, budget)
        samples = np.concatenate([samples, fresh[:, :, memory.view.seat]])
        leader, deals = samples.mean(axis=0).argmax(), len(samples)
        best = samples[:, leader]
        behind = best[:, None] - samples
        gaps[running] = behind.mean(axis=0)
        errors[running] = behind.std(axis=0, ddof=1) / np.sqrt(deals)
        # A few deals may have missed a rare outcome, so they earn a move some extra doubt.
        margin = best.std() * (_NEGLIGIBLE - _DOUBT / deals)
        stays = _ERRORS * errors[running] - gaps[running] > margin
        stays[leader] = True
        running, samples = running[stays], samples[:, stays]
        if len(running) == 1:
            break
    chances = np.maximum(best.mean() - gaps, 0)
    return list(zip(chances.tolist(), errors.tolist(), strict=True))


def _stage_budgets(effort: float) -> Iterator[float]:
    """Stages too small to be worth their fixed cost are merged, so low effort is cheap."""
    budget = 0.0
    for number, share in enumerate(_STAGES, 1):
        budget += MOVES_PER_DECISION * effort * share
        if budget >= _SMALLEST_STAGE or number == len(_STAGES):
            yield budget
            budget = 0.0


def _roll_out(
    memory: Memory, hidden: Hidden, moves: Iterable[int], rng: Random, budget: float
) -> Array:
    """chances[deal, move, seat], for as many deals as the budget of moves pays for."""
    players, codes = len(memory.view.players), np.fromiter(moves, np.int64)
    chances = np.empty((int(budget) // (20 * len(codes)) + 8, len(codes), players))
    positions, pace = memory.positions.repeat(3), pace_of(memory.view.rules, players)
    seed = rng.getrandbits(63)
    deals = roll_out(memory.tables, positions, hidden, codes, pace, seed, int(budget), chances)
    return chances[:deals]
