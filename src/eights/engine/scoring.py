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

    out: tuple[int, ...]  # The seats that went out, in order.
    blocked: BlockReason | None
    hands: tuple[tuple[Card, ...], ...]
    held: tuple[int, ...]  # The points left in each hand.
    points: tuple[int, ...]  # What the round added to each total.
    totals: tuple[int, ...]
    eliminated: tuple[int, ...]  # The seats that this round put out.

    @property
    def went_out(self) -> int | None:
        """The first seat to go out."""
        return self.out[0] if self.out else None

    @classmethod
    def from_dict(cls, written: Mapping[str, Any]) -> Self:
        hands = tuple(tuple(map(Card, hand)) for hand in written["hands"])
        numbers = {key: tuple(written[key]) for key in ("held", "points", "totals", "eliminated")}
        first = () if written["went_out"] is None else (written["went_out"],)
        return cls(tuple(written.get("out", first)), written["blocked"], hands, **numbers)

    def to_dict(self) -> dict[str, Any]:
        return {
            "went_out": self.went_out,
            "out": list(self.out),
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
    times = multiplier(rules, bool(finished.out), finished.match.top)
    points = tuple(times * earned for earned in _earned(finished, held))
    totals = tuple(total + added for total, added in zip(totals_before, points, strict=True))
    eliminated = tuple(
        seat for seat in finished.active if rules.eliminate and totals[seat] >= rules.target
    )
    return Result(
        finished.out, finished.blocked, tuple(finished.hands), held, points, totals, eliminated
    )


def multiplier(rules: Rules, is_out: bool, top: Card) -> int:
    """What the last card multiplies a finished round's points by."""
    return rules.card(top).finish_times if is_out and rules.scoring != "places" else 1


def winners(rules: Rules, rounds: int, played: Sequence[int], last: Result) -> tuple[int, ...]:
    """The winners among the seats that `played` the last round, or none if play goes on."""
    if rules.eliminate:
        is_decided = len(played) - len(last.eliminated) < 2
    else:
        is_decided = 0 < rules.target <= max(last.totals)
    if not is_decided and rounds < (rules.rounds or MAX_ROUNDS):
        return ()
    best = (min if rules.lowest_wins else max)(last.totals[seat] for seat in played)
    return tuple(seat for seat in played if last.totals[seat] == best)


def _earned(finished: Round, held: tuple[int, ...]) -> tuple[int, ...]:
    rules, out = finished.rules, finished.out
    if rules.scoring == "places":
        earned = {seat: out.index(seat) if seat in out else len(out) for seat in finished.active}
    else:
        earned = {}
        for side, points in _earned_by_sides(finished, held).items():
            earned |= dict.fromkeys(side, points)
    return tuple(earned.get(seat, 0) for seat in range(len(held)))


def _earned_by_sides(finished: Round, held_by_seat: tuple[int, ...]) -> dict[tuple[int, ...], int]:
    """A side is one player, or two partners."""
    rules, seats = finished.rules, finished.active
    count = len(seats) // 2 if rules.partners else len(seats)
    sides = [seats[first::count] for first in range(count)]
    out = [side for side in sides if set(side) & set(finished.out)]
    held = {side: 0 if side in out else sum(held_by_seat[seat] for seat in side) for side in sides}
    if rules.scoring == "penalty":
        return held
    if rules.scoring == "wins":
        return dict.fromkeys(out, 1)
    fewest = min(held.values())
    collectors = out or [side for side in sides if held[side] == fewest]
    return dict.fromkeys(collectors, sum(points for points in held.values() if points > fewest))
