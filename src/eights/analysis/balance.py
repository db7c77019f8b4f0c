"""The balance report: some rules' measures beside their preset's, and warnings in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import Any, Final

import numpy as np

from eights.analysis.measures import Measures, measure
from eights.catalogue import Message, render
from eights.engine.rules import Rules
from eights.engine.rules.file import nearest_preset
from eights.kernel.records import Array

FIGURES: Final = ("moves_per_round", "rounds_per_game", "blocked_share", "largest_hand", "skill")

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
    def warning_messages(self) -> list[Message]:
        return [*_length_warnings(self.measures), *_fairness_warnings(self.measures)]

    @property
    def warnings(self) -> list[str]:
        return [render(message) for message in self.warning_messages]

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
            "warning_codes": [message.to_dict() for message in self.warning_messages],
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
    base = _measured_preset(preset or nearest_preset(rules), players, seed)
    return Report(rules, players, measure(rules, players, seed), *base)


@lru_cache(maxsize=32)  # Each is at most 100 KB.
def _measured_preset(name: str, players: int, seed: int) -> tuple[Rules, Measures]:
    preset = Rules.preset(name)
    if players > preset.max_players:
        preset = preset.changed({"max_players": players})
    return preset, measure(preset, players, seed)


def _length_warnings(measures: Measures) -> Iterator[Message]:
    blocked, moves, rounds = (
        measures.blocked_share,
        measures.moves_per_round,
        measures.rounds_per_game,
    )
    if blocked.value == 1:
        yield Message("balance.always_blocked")
    elif blocked.low > _MOST_BLOCKED:
        code = "balance.mostly_blocked" if blocked.value > 0.5 else "balance.often_blocked"
        yield Message(code, percent=min(_percent(blocked.value), 99))
    if moves.low > _LONGEST_ROUND:
        yield Message("balance.long_rounds", moves=round(moves.value))
    if not len(measures.game_lengths):
        yield Message("balance.no_game_finished", rounds=round(rounds.value))
    elif rounds.low * moves.low > _LONGEST_GAME:
        yield Message("balance.long_games", moves=round(rounds.value * moves.value))


def _fairness_warnings(measures: Measures) -> Iterator[Message]:
    positions = measures.positions
    best = max(range(len(positions)), key=lambda place: positions[place].value)
    worst = min(range(len(positions)), key=lambda place: positions[place].value)

    def share_at(odds_edge: float) -> float:
        return odds_edge / (odds_edge + len(positions) - 1)

    if positions[best].low > share_at(_LARGEST_ODDS_EDGE):
        place, code = best, "balance.edge"
    elif positions[worst].high < share_at(1 / _LARGEST_ODDS_EDGE):
        place, code = worst, "balance.disadvantage"
    else:
        return
    won, fair = _percent(positions[place].value), _percent(share_at(1))
    yield Message(code, place=place + 1, percent=won, fair=fair)


def _percent(share: float) -> int:
    return round(100 * share)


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
