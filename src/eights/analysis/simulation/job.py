"""What a simulation is asked to do, and what it has found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from operator import add
from typing import Any, Final, NamedTuple

from eights.analysis.intervals import share_interval
from eights.bots import level_named
from eights.bots.outside import BotError, is_outside
from eights.engine.rules import Rules

# A win counts this many parts, which up to ten tied winners share exactly.
WIN: Final = 2520


@dataclass(frozen=True, slots=True)
class Job:
    """Its games are numbered from 0, and each depends only on its number and on the job."""

    rules: Rules
    bots: tuple[str, ...]  # A level or a "cmd:" for each seat.
    games: int
    single_rounds: bool  # Each game is one round, the dealer rotates, and a win is going out.
    seed: int
    keeps_records: bool = False
    effort: float = 1.0

    @classmethod
    def checked(
        cls,
        rules: Rules,
        bots: Sequence[str],
        games: int,
        *,
        single_rounds: bool,
        seed: int,
        keeps_records: bool = False,
        effort: float = 1.0,
    ) -> Job:
        names = tuple(bot.strip() if is_outside(bot) else level_named(bot) for bot in bots)
        rules.check_table(len(names))
        played = rules.changed({"rounds": 1}) if single_rounds else rules
        return cls(played, names, games, single_rounds, seed, keeps_records, effort)

    @property
    def players(self) -> list[str]:
        return [f"Seat {seat}" for seat in range(len(self.bots))]


@dataclass(frozen=True, slots=True)
class Tally:
    """Whole numbers only, so that sums do not depend on how the games were shared out."""

    wins: tuple[int, ...]  # In parts of WIN.
    went_out: tuple[int, ...]
    points: tuple[int, ...]
    games: int = 0
    rounds: int = 0
    moves: int = 0
    blocked: int = 0

    @classmethod
    def empty(cls, job: Job) -> Tally:
        zeros = (0,) * len(job.bots)
        return cls(zeros, zeros, zeros)

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            tuple(map(add, self.wins, other.wins)),
            tuple(map(add, self.went_out, other.went_out)),
            tuple(map(add, self.points, other.points)),
            self.games + other.games,
            self.rounds + other.rounds,
            self.moves + other.moves,
            self.blocked + other.blocked,
        )

    def share(self, seat: int) -> float:
        return self.wins[seat] / WIN / max(self.games, 1)

    def interval(self, seat: int) -> tuple[float, float]:
        """The 95% interval of a seat's share of the wins."""
        found = share_interval(self.wins[seat] / WIN, self.games)
        return found.low, found.high


class Failure(NamedTuple):
    """What stopped a run, and the record of the game up to that move, as JSON."""

    error: BotError
    record: str


@dataclass(frozen=True, slots=True)
class Outcome:
    job: Job
    tally: Tally
    seconds: float  # Spent playing, without start-up or compilation.
    failure: Failure | None = None

    @property
    def is_partial(self) -> bool:
        return self.tally.games < self.job.games

    def to_dict(self) -> dict[str, Any]:
        tally = self.tally
        return {
            "games": tally.games,
            "rounds": tally.rounds,
            "moves": tally.moves,
            "blocked": tally.blocked,
            "seconds": self.seconds,
            "seed": self.job.seed,
            "interrupted": self.is_partial,
            "seats": [
                {
                    "bot": bot,
                    "wins": wins / WIN if wins % WIN else wins // WIN,
                    "points": tally.points[seat],
                    "share": tally.share(seat),
                    "interval": tally.interval(seat),
                }
                for seat, (bot, wins) in enumerate(zip(self.job.bots, tally.wins, strict=True))
            ],
        }
