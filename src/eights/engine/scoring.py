"""The points of a round, and the end of the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from eights.engine.cards import Card
from eights.engine.events import BlockReason
from eights.engine.round import Round
from eights.engine.rules import Rules
from eights.engine.rules.settings import MAX_ROUNDS


@dataclass(frozen=True, slots=True)
class Result:
    """A finished round, which is public. The tuples have an entry for each seat."""

    went_out: int | None
    blocked: BlockReason | None
    hands: tuple[tuple[Card, ...], ...]
    held: tuple[int, ...]  # The points left in each hand.
    points: tuple[int, ...]  # What the round added to each total.
    totals: tuple[int, ...]
    eliminated: tuple[int, ...]  # The seats that this round put out.

    @classmethod
    def from_dict(cls, written: Mapping[str, Any]) -> Self:
        hands = tuple(tuple(map(Card, hand)) for hand in written["hands"])
        numbers = {key: tuple(written[key]) for key in ("held", "points", "totals", "eliminated")}
        return cls(written["went_out"], written["blocked"], hands, **numbers)

    def to_dict(self) -> dict[str, Any]:
        return {
            "went_out": self.went_out,
            "blocked": self.blocked,
            "hands": [list(hand) for hand in self.hands],
            "held": list(self.held),
            "points": list(self.points),
            "totals": list(self.totals),
            "eliminated": list(self.eliminated),
        }


def score_round(finished: Round, totals_before: Sequence[int]) -> Result:
    rules = finished.rules
    held = tuple(rules.points(hand) for hand in finished.hands)
    times = 1 if finished.went_out is None else rules.card(finished.match.top).finish_times
    points = tuple(times * earned for earned in _earned(finished, held))
    totals = tuple(total + added for total, added in zip(totals_before, points, strict=True))
    eliminated = tuple(
        seat for seat in finished.active if rules.eliminate and totals[seat] >= rules.target
    )
    return Result(
        finished.went_out, finished.blocked, tuple(finished.hands), held, points, totals, eliminated
    )


def winners(rules: Rules, rounds: int, played: Sequence[int], last: Result) -> tuple[int, ...]:
    """The winners among the seats that `played` the last round, or none if play goes on."""
    if rules.eliminate:
        is_decided = len(played) - len(last.eliminated) < 2
    else:
        is_decided = 0 < rules.target <= max(last.totals)
    if not is_decided and rounds < (rules.rounds or MAX_ROUNDS):
        return ()
    best = (min if rules.scoring == "penalty" else max)(last.totals[seat] for seat in played)
    return tuple(seat for seat in played if last.totals[seat] == best)


def _earned(finished: Round, held: tuple[int, ...]) -> tuple[int, ...]:
    if finished.rules.scoring == "penalty":
        return held
    if finished.rules.scoring == "wins":
        return tuple(int(seat == finished.went_out) for seat in range(len(held)))
    fewest = min(held[seat] for seat in finished.active)
    if finished.went_out is None:
        collectors = [seat for seat in finished.active if held[seat] == fewest]
    else:
        collectors = [finished.went_out]
    prize = sum(points for points in held if points > fewest)
    return tuple(prize if seat in collectors else 0 for seat in range(len(held)))
