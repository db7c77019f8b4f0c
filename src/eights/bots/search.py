"""`expert`, and the one measure that it shares with hints and review: the chance of winning."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Final, NamedTuple

import numpy as np

from eights.bots.memory import Memory
from eights.bots.race import race
from eights.engine.cards import Card, in_order
from eights.engine.errors import IllegalMoveError
from eights.engine.moves import DRAW, Move
from eights.engine.view import View
from eights.kernel.layout import CODES, GREEDY, HARD, INSTINCT, NOBODY, Array
from eights.kernel.policies.policy_network import rate_moves
from eights.kernel.rules.tables import CODE, card_sets, encode
from eights.kernel.search.rollouts import STOCK, Hidden, Styles, roll_out
from eights.kernel.search.win_probability import chances_between_rounds, pace_of

# Effort 1 is this much work for a decision, in simulated moves. A count lets a seed fix the move.
WORK_PER_DECISION: Final = 900_000
WORK_PER_POSITION: Final = 70_000
_LEAST_WORK_PER_ROLLOUT: Final = 40

_MOST_CANDIDATES: Final = 16
# A move rated one point lower does this much worse in long searches, in `race`'s stakes.
_GAP_PER_RATING: Final = 0.011
_LARGEST_HUNCH: Final = 0.3

# Nobody knows how a rival plays, so a move has to do well against several styles.
AS_EXPERT: Final = Styles(INSTINCT, np.repeat([GREEDY, HARD, INSTINCT], [3, 2, 1]))
# Few people go on as `expert` does. These rollouts are also many times quicker.
AS_PEOPLE: Final = Styles(HARD, np.repeat([GREEDY, HARD], [2, 1]))


class Estimate(NamedTuple):
    move: Move
    chance: float  # Of winning the game. A shared win counts as its share.
    error: float  # The standard error of the gap between this chance and the best.


def expert_move(view: View, rng: Random, effort: float = 1.0) -> Move:
    moves = view.legal_moves()
    return moves[0] if len(moves) == 1 else evaluate(view, rng, effort)[0].move


def evaluate(
    view: View,
    rng: Random,
    effort: float = 1.0,
    include: Iterable[Move] = (),
    styles: Styles = AS_EXPERT,
) -> list[Estimate]:
    """The moves of the seat to move, best first, judged from its view alone.

    Plays that leave the same position appear once, and the least promising of very many not at all.
    Moves in `include` always appear as written.
    """
    wanted = list(include)
    _check_legal(view, wanted if view.options else [DRAW])
    memory = Memory(view)
    hunches = _hunches(memory, wanted)
    outcomes, seeds = [_outcome(view, m) for m in hunches], {_outcome(view, m) for m in wanted}
    hidden, codes = memory.hidden(), np.array([*map(encode, hunches)])
    if len(next(iter(hunches)).cards) == len(view.hand):
        # Later rounds count as even, so the instinct's edge in this one would flatter any delay.
        styles = AS_PEOPLE

    def trial(running: Array, budget: float) -> Array:
        return _roll_out(memory, hidden, codes[running], styles, rng, budget)[:, :, view.seat]

    seeded = np.array([outcome in seeds for outcome in outcomes])
    chances, errors = race(np.array([*hunches.values()]), seeded, trial, WORK_PER_DECISION * effort)
    places = {move: outcomes.index(_outcome(view, move)) for move in (*hunches, *wanted)}
    estimates = [Estimate(move, float(chances[n]), float(errors[n])) for move, n in places.items()]
    return sorted(estimates, key=lambda estimate: -estimate.chance)


def compare(
    view: View, move: Move, rival: Move, rng: Random, effort: float = 1.0
) -> tuple[float, float]:
    """How much better one move is than another as people play, and the standard error of that.

    The deals are fresh and nothing stops early, so this is free of the luck that picked a best.
    """
    _check_legal(view, [move, rival])
    memory, budget = Memory(view), WORK_PER_DECISION * effort
    chances = _roll_out(memory, memory.hidden(), map(encode, (move, rival)), AS_PEOPLE, rng, budget)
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
    chances = _roll_out(memory, hidden, [NOBODY], AS_PEOPLE, rng, WORK_PER_POSITION)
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


def _hunches(memory: Memory, wanted: list[Move]) -> dict[Move, float]:
    """The moves to race, each with how much worse the instinct thinks it than its favourite.

    The favourite is first, and so wins a tie, as when the game is all but decided.
    """
    moves = [*memory.view.legal_moves(), *wanted]
    ratings = np.empty(len(moves))
    rate_moves(memory.tables, memory.positions, np.array([*map(encode, moves)]), ratings)
    gaps = np.minimum(_GAP_PER_RATING * (ratings.max() - ratings), _LARGEST_HUNCH)
    distinct: dict[object, int] = {}
    for place in np.argsort(-ratings, kind="stable"):
        if len(distinct) < _MOST_CANDIDATES or moves[place] in wanted:
            distinct.setdefault(_outcome(memory.view, moves[place]), place)
    return {moves[place]: gaps[place] for place in distinct.values()}


def _outcome(view: View, move: Move) -> object:
    """The same for two moves that leave the same position."""
    calls = move.call and view.options is not None and view.options.call_would_stand(move.cards)
    return move.kind, in_order(move.cards), move.cards[-1:], move.suit, calls


def _roll_out(
    memory: Memory, hidden: Hidden, moves: Iterable[int], styles: Styles, rng: Random, budget: float
) -> Array:
    """chances[deal, move, seat], for as many deals as the budget of work pays for."""
    players, codes = len(memory.view.players), np.fromiter(moves, np.int64)
    room = int(budget) // (_LEAST_WORK_PER_ROLLOUT * len(codes)) + 8
    chances, tables = np.empty((room, len(codes), players)), memory.tables
    positions, pace = memory.positions.repeat(3), pace_of(memory.view.rules, players)
    seed = rng.getrandbits(63)
    deals = roll_out(tables, positions, hidden, codes, styles, pace, seed, int(budget), chances)
    return chances[:deals]
