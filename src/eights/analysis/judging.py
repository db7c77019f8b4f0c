"""One move, judged on what its player could see, both for the game and for its own round."""

from dataclasses import dataclass, field, fields
from random import Random
from typing import Any, Final, Literal, NamedTuple

import numpy as np

from eights.analysis.reasons import in_words, reasons_for
from eights.bots.memory import Memory
from eights.bots.search import AS_EXPERT, AS_PEOPLE, Trials, distinct_moves, evaluate, try_out
from eights.catalogue import Message
from eights.engine.moves import Move
from eights.engine.view import View
from eights.kernel.records import Array

Kind = Literal[
    "not_going_out",
    "missed_call",
    "challenge",
    "needless_draw",
    "too_soon",
    "wrong_naming",
    "wild_wasted",
    "too_few_cards",
    "wrong_card",
]

# A move's worth is its chance of winning the game plus this much of that of winning the round.
# The game's alone would excuse any slip by a player who is far ahead or behind.
_ROUND_WEIGHT: Final = 0.4
_SMALLEST_LOSS, _SMALLEST_ROUND_LOSS = 0.02, 0.05

# Every choice gets a first look. The best of several noisy estimates always looks better than it
# is, so a gap is then measured on fresh deals, a batch at a time until it is clear.
_FIRST_LOOK, _BATCH, _EXPERTS_LOOK, _RETRY_LOOK = 0.1, 0.1, 0.4, 1.5
_MOST_BATCHES: Final = 8
_WORTH_A_SECOND_LOOK, _EXPERTS_DOUBT, _BEYOND_NOISE = 1.0, 1.5, 3.0  # In standard errors.
_RETRY_OPTIONS: Final = 8


@dataclass(frozen=True, slots=True)
class Judgement:
    round: int
    move: int
    seat: int
    played: Move
    best: Move  # The move played, unless another is better beyond noise.
    chance: float  # Of winning the game after the best move.
    error: float  # The standard error of the loss.
    loss: float = 0.0  # The chance of winning the game that was given up,
    round_loss: float = 0.0  # and of winning the round.
    mistake: bool = False
    kind: Kind | None = None  # Of a mistake.
    # What the best move has over the one played.
    reasons: tuple[Message, ...] = field(default=(), hash=False)

    @property
    def cost(self) -> float:
        return self.loss + _ROUND_WEIGHT * self.round_loss

    @property
    def reason(self) -> str:
        return in_words(self.reasons)

    def to_dict(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)} | {
            "played": str(self.played),
            "best": str(self.best),
            "reason": self.reason,
            "reasons": [reason.to_dict() for reason in self.reasons],
        }


class Retry(NamedTuple):
    """A move to offer someone who tries a mistake again."""

    move: Move
    is_good: bool


def judge(memory: Memory, played: Move, rng: Random, effort: float = 1.0) -> Judgement:
    view = memory.view
    assert view.seat is not None and view.options
    place = view.round, len(view.history) + 1, view.seat
    first_look = evaluate(
        memory, rng, effort * _FIRST_LOOK, [played], AS_PEOPLE, round_weight=_ROUND_WEIGHT
    ).estimates
    best, own = first_look[0], next(found for found in first_look if found.move == played)
    # A forgotten call is never what `expert` would play.
    forgets = bool(played.cards) and not played.call
    forgets = forgets and view.options.call_would_stand(played.cards) and not view.called[view.seat]
    is_doubted = best.chance - own.chance > _WORTH_A_SECOND_LOOK * own.error
    if is_doubted:
        trials = _until_clear(memory, [best.move, played], rng, effort)
    else:
        trials = try_out(memory, [played, played], rng, effort * _FIRST_LOOK / 4)
    (loss, error), (round_loss, _) = _gap(trials.game), _gap(trials.round)
    chance, (gap, noise) = round(float(trials.game[:, 0].mean()), 4), _gap(_worth(trials))
    # Giving up the round for the sake of the game is no slip.
    is_worse = round(gap, 4) > _BEYOND_NOISE * noise and loss >= -error
    if not is_worse or (not forgets and _expert_might_play(memory, played, best.move, rng, effort)):
        return Judgement(*place, played, played, chance, round(error, 4))
    is_mistake = loss >= _SMALLEST_LOSS or round_loss >= _SMALLEST_ROUND_LOSS
    return Judgement(
        *place,
        played=played,
        best=best.move,
        chance=chance,
        error=round(error, 4),
        loss=round(max(loss, 0.0), 4),
        round_loss=round(max(round_loss, 0.0), 4),
        mistake=is_mistake,
        kind=_kind_of(view, played, best.move) if is_mistake else None,
        reasons=reasons_for(view, best.move, instead_of=played),
    )


def retries(memory: Memory, mistake: Judgement, rng: Random) -> list[Retry]:
    """The likeliest moves. A good one wins back most of what the mistake gave up."""
    moves = distinct_moves(memory, [mistake.best, mistake.played], _RETRY_OPTIONS)
    worths = _worth(try_out(memory, moves, rng, _RETRY_LOOK)).mean(axis=0)
    found = [
        Retry(move, move != mistake.played and bool(worths[0] - worth < mistake.cost / 3))
        for move, worth in zip(moves, worths, strict=True)
    ]
    # The order must not give the answer away.
    return sorted(found, key=lambda retry: (not retry.move.cards, str(retry.move)))


def _until_clear(memory: Memory, moves: list[Move], rng: Random, effort: float) -> Trials:
    """Trials of two moves, until the first is surely better or surely not better by much."""
    batches: list[Trials] = []
    for _ in range(_MOST_BATCHES):
        batches.append(try_out(memory, moves, rng, effort * _BATCH))
        trials = Trials(*map(np.concatenate, zip(*batches, strict=True)))
        gap, noise = _gap(_worth(trials))
        if gap >= 2 * _BEYOND_NOISE * noise or gap + 2 * noise < _SMALLEST_LOSS:
            break
    return trials


def _worth(trials: Trials) -> Array:
    return np.asarray(trials.game + _ROUND_WEIGHT * trials.round)


def _gap(outcomes: Array) -> tuple[float, float]:
    """How much better the first move did than the second, and the standard error of that."""
    gaps = outcomes[:, 0] - outcomes[:, 1]
    return float(gaps.mean()), float(gaps.std(ddof=1) / np.sqrt(len(gaps)))


def _expert_might_play(
    memory: Memory, played: Move, other: Move, rng: Random, effort: float
) -> bool:
    """Some moves pay only if they are followed up well, and a hint may have advised one."""
    trials = try_out(memory, [other, played], rng, effort * _EXPERTS_LOOK, AS_EXPERT)
    gap, noise = _gap(_worth(trials))
    return gap - _EXPERTS_DOUBT * noise < _SMALLEST_LOSS


def _kind_of(view: View, played: Move, best: Move) -> Kind:
    is_same_play = (
        sorted(played.cards) == sorted(best.cards) and played.cards[-1:] == best.cards[-1:]
    )
    if "challenge" in (played.kind, best.kind):
        return "challenge"
    if played.cards and is_same_play:
        return "missed_call" if best.call and not played.call else "wrong_naming"
    if len(best.cards) == len(view.hand):
        return "not_going_out"
    if not played.cards:
        return "needless_draw"
    if played.cards[0] in view.wild and not set(best.cards) & set(view.wild):
        return "wild_wasted"
    if not best.cards:
        return "too_soon"
    return "too_few_cards" if len(best.cards) > len(played.cards) else "wrong_card"
