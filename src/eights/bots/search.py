"""The search of `expert` and `master`, and its measure, which review shares: the chance to win."""

import math
import time
from collections.abc import Iterable, Sequence
from itertools import takewhile
from random import Random
from typing import Final, NamedTuple

import numpy as np

from eights.bots.memory import Memory
from eights.bots.positions import uncompiled_position
from eights.bots.race import race
from eights.bots.without_search import policy_move
from eights.engine.cards import Card, in_order
from eights.engine.errors import IllegalMoveError
from eights.engine.moves import DRAW, Move
from eights.engine.view import View
from eights.kernel.layout import BRISK, CASUAL, CODES, GREEDY, HARD, NOBODY, PATIENT, Position
from eights.kernel.policies.policy_network import rate_moves
from eights.kernel.records import Array, copied, dtype_of
from eights.kernel.rules.codes import CODE, encode, set_cards
from eights.kernel.rules.tables import uncompiled_tables_for
from eights.kernel.search.pace import pace_of
from eights.kernel.search.policy_trial import best_policy
from eights.kernel.search.rollouts import STOCK, Hidden, Styles, roll_out
from eights.kernel.search.win_probability import fill_chances

# Effort 1 is this much work for a decision, in simulated moves. A count lets a seed fix the move.
WORK_PER_DECISION: Final = 900_000
WORK_PER_POSITION: Final = 70_000
_LEAST_WORK_PER_ROLLOUT: Final = 40

_MOST_CANDIDATES: Final = 16
# A move rated one point lower does this much worse in long searches, in `race`'s stakes.
_GAP_PER_RATING: Final = 0.014
_LARGEST_PRIOR_GAP: Final = 0.3
_GAP_TO_HARD: Final = 0.03

# Nobody knows how a rival plays, so a move has to do well against several styles.
_RIVALS: Final = np.repeat([GREEDY, HARD, BRISK], [3, 2, 1])
AS_MASTER: Final = Styles(PATIENT, _RIVALS)
AS_EXPERT: Final = Styles(BRISK, _RIVALS, overtime_cost=0.6)
# Few people go on as `expert` does. These rollouts are also many times quicker.
AS_PEOPLE: Final = Styles(HARD, np.repeat([GREEDY, HARD], [2, 1]))
# With every hand open, fixed policies would follow one line of play and call its end certain.
_AS_ANYONE: Final = Styles(CASUAL, np.repeat([CASUAL, GREEDY, HARD, BRISK], [4, 2, 1, 1]))
# Each level's styles, and the effort that it makes.
SEARCHES: Final = {"expert": (AS_EXPERT, 0.6), "master": (AS_MASTER, 1.2)}


class Estimate(NamedTuple):
    move: Move
    chance: float  # Of winning the game, less any overtime cost. A shared win counts as its share.
    error: float  # The standard error of the gap between this chance and the best.


class Findings(NamedTuple):
    estimates: list[Estimate]  # Best first.
    is_complete: bool  # The deadline did not cut the search short.


class Trials(NamedTuple):
    """The mover's chance of winning, for each [deal, move]."""

    game: Array
    round: Array


def search_as(
    level: str, view: View, rng: Random, effort: float = 1.0, deadline: float = math.inf
) -> Findings:
    """The search by which a level moves."""
    styles, usual_effort = SEARCHES[level]
    return evaluate(Memory(view), rng, effort * usual_effort, styles=styles, deadline=deadline)


def evaluate(
    memory: Memory,
    rng: Random,
    effort: float = 1.0,
    include: Iterable[Move] = (),
    styles: Styles = AS_EXPERT,
    deadline: float = math.inf,
    round_weight: float = 0.0,
) -> Findings:
    """The moves of the seat to move, judged from its view alone. `deadline` is a `time.time()`.

    Plays that leave the same position appear once, and the least promising of very many not at all.
    Moves in `include` always appear as written. `round_weight` adds that much of the chance of
    winning the round to each estimate.
    """
    view, wanted = memory.view, list(include)
    _check_legal(view, wanted if view.options else [DRAW])
    own = best_policy(view.rules, len(view.players), styles.own)
    priors = _priors(memory, wanted, PATIENT if own == PATIENT else BRISK)
    if own == HARD != styles.own:
        priors = _without_network(view, priors)
    styles = styles._replace(own=own)
    outcomes, seeds = [_outcome(view, m) for m in priors], {_outcome(view, m) for m in wanted}
    hidden, moves = memory.hidden(), _encoded(memory, priors)
    if len(next(iter(priors)).cards) == len(view.hand):
        # Later rounds count as even, so the network's edge in this one would flatter any delay.
        styles = AS_PEOPLE._replace(overtime_cost=styles.overtime_cost)

    def trial(running: Array, work: float) -> Array:
        chances = _roll_out(memory, memory.position, hidden, moves[running], styles, rng, work)
        return np.asarray(chances[:, :, view.seat] + round_weight * chances[:, :, -1])

    chances, errors, is_complete = race(
        np.array([*priors.values()]),
        np.array([outcome in seeds for outcome in outcomes]),
        trial,
        WORK_PER_DECISION * effort,
        lambda: time.time() > deadline,
    )
    places = {move: outcomes.index(_outcome(view, move)) for move in (*priors, *wanted)}
    estimates = [Estimate(move, float(chances[n]), float(errors[n])) for move, n in places.items()]
    return Findings(sorted(estimates, key=lambda estimate: -estimate.chance), is_complete)


def distinct_moves(
    memory: Memory, include: Iterable[Move] = (), most: int = _MOST_CANDIDATES
) -> list[Move]:
    """The most promising moves that leave different positions, after those in `include`."""
    view, wanted = memory.view, list(include)
    _check_legal(view, wanted if view.options else [DRAW])
    moves: dict[object, Move] = {}
    for move in (*wanted, *_priors(memory, wanted, BRISK, most)):
        moves.setdefault(_outcome(view, move), move)
    return list(moves.values())


def try_out(
    memory: Memory, moves: Sequence[Move], rng: Random, effort: float, styles: Styles = AS_PEOPLE
) -> Trials:
    """Every move on the same fresh deals. None drops out, so there is no luck of picking a best."""
    _check_legal(memory.view, moves)
    codes, budget = _encoded(memory, moves), WORK_PER_DECISION * effort
    chances = _roll_out(memory, memory.position, memory.hidden(), codes, styles, rng, budget)
    return Trials(chances[:, :, memory.view.seat], chances[:, :, -1])


def estimates_from(moves: Sequence[Move], outcomes: Array) -> list[Estimate]:
    """Best first, from outcomes[deal, move]."""
    means = outcomes.mean(axis=0)
    errors = (outcomes - outcomes[:, [means.argmax()]]).std(axis=0, ddof=1) / len(outcomes) ** 0.5
    found = map(Estimate, moves, means.tolist(), errors.tolist())
    return sorted(found, key=lambda estimate: -estimate.chance)


def open_chances(
    memory: Memory,
    hands: Sequence[Sequence[Card]],
    stock: Sequence[Card],
    rng: Random,
    effort: float = 1.0,
) -> list[float]:
    """Every seat's chance of winning the game, with all hands open but the stock unordered.

    The memory is that of the seat to move.
    """
    position, budget = copied(memory.position), WORK_PER_POSITION * effort
    position.searcher, position.holds_back = NOBODY, 0
    for seat, hand in enumerate(hands):
        set_cards(position.hands[seat].cards, hand)
    cards = np.array([CODE[card] for card in in_order(stock)], np.int64)
    hidden = Hidden(cards, np.full_like(cards, STOCK), np.ones((len(cards), CODES)))
    chances = _roll_out(memory, position, hidden, _encoded(memory, []), _AS_ANYONE, rng, budget)
    return list(map(float, chances[:, 0, :-1].mean(axis=0)))


def chances_after_round(view: View) -> list[float]:
    """Every seat's chance of winning the game, from the totals."""
    players = len(view.players)
    tables, chances = uncompiled_tables_for(view.rules, players), np.zeros(players)
    position = uncompiled_position(view, tables)
    position.active -= sum(1 << seat for seat in view.results[-1].eliminated)
    winners = sum(1 << seat for seat in view.winners)
    fill_chances(tables, position, winners, pace_of(view.rules, players), chances)
    return list(map(float, chances))


def _check_legal(view: View, moves: Iterable[Move]) -> None:
    for move in moves:
        if refusal := view.refusal_message(move):
            raise IllegalMoveError(refusal)


def _priors(
    memory: Memory, wanted: list[Move], policy: int, most: int = _MOST_CANDIDATES
) -> dict[Move, float]:
    """The moves to race, each with how much worse the network thinks it than its favourite.

    The favourite is first, and so wins a tie, as when the game is all but decided.
    """
    view, position = memory.view, copied(memory.position)
    assert view.options
    moves = [*view.options.legal_moves(), *wanted]
    if view.options.allows_runs:
        # The engine lists only some of very many runs, and this one is among the longest.
        moves.append(policy_move("hard", view))
    position.policy[position.seat], ratings = policy, np.empty(len(moves))
    rate_moves(memory.tables, position, _encoded(memory, moves), ratings)
    gaps = np.minimum(_GAP_PER_RATING * (ratings.max() - ratings), _LARGEST_PRIOR_GAP)
    distinct: dict[object, int] = {}
    for place in np.argsort(-ratings, kind="stable"):
        if len(distinct) < most or moves[place] in wanted:
            distinct.setdefault(_outcome(view, moves[place]), place)
    return {moves[place]: gaps[place] for place in distinct.values()}


def _without_network(view: View, priors: dict[Move, float]) -> dict[Move, float]:
    """`hard`'s move first, and the others all a little behind."""
    first = policy_move("hard", view)
    others = (move for move in priors if _outcome(view, move) != _outcome(view, first))
    return {first: 0.0, **dict.fromkeys(others, _GAP_TO_HARD)}


def _outcome(view: View, move: Move) -> object:
    """The same for two moves that leave the same position."""
    calls = move.call and view.options is not None and view.options.call_would_stand(move.cards)
    acting = takewhile(lambda card: card.rank == move.cards[-1].rank, reversed(move.cards))
    ending = in_order(acting), move.cards[-1:], move.suit, move.demand, move.swap
    return move.kind, in_order(move.cards), ending, calls


def _encoded(memory: Memory, moves: Iterable[Move]) -> Array:
    return encode(moves, memory.position.seat)


def _roll_out(
    memory: Memory,
    position: Position,
    hidden: Hidden,
    moves: Array,
    styles: Styles,
    rng: Random,
    budget: float,
) -> Array:
    """What `roll_out` fills in, for as many deals as the budget of work pays for."""
    players, columns, work = len(memory.view.players), max(len(moves), 1), int(budget)
    chances = np.empty((work // (_LEAST_WORK_PER_ROLLOUT * columns) + 8, columns, players + 1))
    positions, pace = np.empty(3, dtype_of(Position)), pace_of(memory.view.rules, players)
    positions[0], seed = position, rng.getrandbits(63)
    deals = roll_out(memory.tables, positions, hidden, moves, styles, pace, seed, work, chances)
    return chances[:deals]
