"""The balance report: some rules' measures beside their preset's, and warnings in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Any, Final

import numpy as np

from eights.analysis.measures import Measures, measure
from eights.engine.rules import Rules
from eights.engine.rules.file import nearest_preset
from eights.kernel.layout import Array

FIGURES: Final = ("moves_per_round", "rounds_per_game", "blocked_share", "largest_hand", "skill")
ORDINALS: Final = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
)

# A warning needs the whole interval beyond its threshold. The presets stay inside all of them.
_MOST_BLOCKED: Final = 0.25
_LONGEST_ROUND: Final = 500
_LONGEST_GAME: Final = 10_000
_LARGEST_ODDS_EDGE: Final = 1.75  # A position's odds of winning against fair odds, either way.

_BINS: Final = 12


@dataclass(frozen=True, slots=True)
class Histogram:
    """A bin runs from its edge to just under the next. The last also holds all that is longer."""

    edges: list[int]
    shares: list[float]
    preset_shares: list[float]


@dataclass(frozen=True, slots=True)
class Report:
    rules: Rules
    players: int
    measures: Measures
    preset: Rules
    preset_measures: Measures

    @property
    def warnings(self) -> list[str]:
        return [*_length_warnings(self.measures), *_fairness_warnings(self.measures)]

    @property
    def histograms(self) -> dict[str, Histogram]:
        ours, theirs = self.measures, self.preset_measures
        return {
            "moves_per_round": _histogram(ours.round_lengths, theirs.round_lengths),
            "rounds_per_game": _histogram(ours.game_lengths, theirs.game_lengths),
        }

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.rules.name,
            "players": self.players,
            **{name: getattr(self.measures, name).value for name in FIGURES},
            "win_share_by_position": [share.value for share in self.measures.positions],
            "warnings": self.warnings,
            **_with_intervals(self.measures),
            "histograms": {
                name: {"edges": h.edges, "shares": h.shares, "preset_shares": h.preset_shares}
                for name, h in self.histograms.items()
            },
            "preset": {"name": self.preset.name, **_with_intervals(self.preset_measures)},
        }


def balance(rules: Rules, players: int, preset: str | None = None, seed: int = 0) -> Report:
    """Compare rules with a preset: the one named, or else the one most like them."""
    rules.check_table(players)
    base = Rules.preset(preset or nearest_preset(rules))
    if players > base.max_players:
        base = base.changed({"max_players": players})
    return Report(rules, players, measure(rules, players, seed), base, measure(base, players, seed))


def _length_warnings(measures: Measures) -> Iterator[str]:
    blocked, moves, rounds = (
        measures.blocked_share,
        measures.moves_per_round,
        measures.rounds_per_game,
    )
    if blocked.low > _MOST_BLOCKED:
        how_often = "rarely end" if blocked.value > 0.5 else "often do not end"
        yield f"Rounds {how_often} with someone going out: {blocked.value:.0%} are blocked."
    if moves.low > _LONGEST_ROUND:
        yield f"Rounds drag on, for {moves.value:,.0f} moves on average."
    if not len(measures.game_lengths):
        yield f"No game finished: the first was still going after {rounds.value:,.0f} rounds."
    elif rounds.low * moves.low > _LONGEST_GAME:
        yield f"Games are very long, at about {rounds.value * moves.value:,.0f} moves."


def _fairness_warnings(measures: Measures) -> Iterator[str]:
    positions = measures.positions
    best = max(range(len(positions)), key=lambda place: positions[place].value)
    worst = min(range(len(positions)), key=lambda place: positions[place].value)

    def share_at(odds_edge: float) -> float:
        return odds_edge / (odds_edge + len(positions) - 1)

    if positions[best].low > share_at(_LARGEST_ODDS_EDGE):
        place, verdict = best, "has a large edge"
    elif positions[worst].high < share_at(1 / _LARGEST_ODDS_EDGE):
        place, verdict = worst, "is at a large disadvantage"
    else:
        return
    yield (
        f"The player who moves {ORDINALS[place]} {verdict}, winning {positions[place].value:.0%} "
        f"of rounds where {share_at(1):.0%} would be fair."
    )


def _histogram(ours: Array, theirs: Array) -> Histogram:
    samples = [lengths for lengths in (ours, theirs) if len(lengths)]
    shortest = min(int(lengths.min()) for lengths in samples)
    longest = max(int(np.quantile(lengths, 0.99)) for lengths in samples)
    width = ceil((longest - shortest + 1) / _BINS)
    edges = list(range(shortest, longest + width + 1, width))

    def shares(lengths: Array) -> list[float]:
        counts, _ = np.histogram(np.minimum(lengths, longest), edges)
        return [count / max(len(lengths), 1) for count in counts.tolist()]

    return Histogram(edges, shares(ours), shares(theirs))


def _with_intervals(measures: Measures) -> dict[str, Any]:
    return {
        "figures": {name: getattr(measures, name)._asdict() for name in FIGURES},
        "positions": [share._asdict() for share in measures.positions],
        "largest_hand_seen": measures.largest_hand_seen,
        "rounds_played": len(measures.round_lengths),
        "games_played": len(measures.game_lengths),
    }
