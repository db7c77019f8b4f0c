"""Points by place, the order of players, and that order as a spreadsheet."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Final, NamedTuple, TypedDict

MOST_POINTS: Final = 10  # For beating everyone at a table, of any size.


class Finish(NamedTuple):
    """How one seat ended a game."""

    player: str | None  # None for a bot, or a deleted profile.
    has_left: bool
    won: bool
    score: int  # Signed so that the lowest is the best.

    @property
    def rank(self) -> tuple[bool, bool, int]:
        return self.has_left, not self.won, self.score


class Standing(TypedDict):
    place: int
    player: str
    name: str
    points: float
    games: int
    wins: int
    opponents: float  # Their mean points.


def points_of(own: Finish, table: Sequence[Finish]) -> float:
    """By the share of the others that were beaten, so the mean is the same at every size."""
    if own.has_left:
        return 0
    beaten = sum(own.rank < other.rank for other in table)
    tied = sum(own.rank == other.rank for other in table) - 1
    return MOST_POINTS * (beaten + tied / 2) / (len(table) - 1)


def standings(names: Mapping[str, str], tables: Iterable[Sequence[Finish]]) -> list[Standing]:
    """By points, then wins, then the opponents' points. Those still level share a place."""
    earned: defaultdict[str, list[float]] = defaultdict(list)
    met: defaultdict[str, list[str]] = defaultdict(list)
    wins = dict.fromkeys(names, 0)
    for table in tables:
        people = {seat.player: seat for seat in table if seat.player and seat.player in names}
        for player, seat in people.items():
            earned[player].append(points_of(seat, table))
            met[player] += [other for other in people if other != player]
            wins[player] += seat.won
    points = {player: round(sum(earned[player]), 2) for player in names}
    strength = {
        each: round(fmean([points[them] for them in met[each]] or [0]), 2) for each in names
    }
    merit = {player: (points[player], wins[player], strength[player]) for player in names}
    places: dict[tuple[float, int, float], int] = {}
    return [
        Standing(
            place=places.setdefault(merit[player], place),
            player=player,
            name=names[player],
            points=points[player],
            games=len(earned[player]),
            wins=wins[player],
            opponents=strength[player],
        )
        for place, player in enumerate(sorted(names, key=merit.__getitem__, reverse=True), 1)
    ]


def as_csv(rows: Iterable[Standing]) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    columns = ("place", "name", "points", "games", "wins", "opponents")
    writer = csv.DictWriter(text, columns, extrasaction="ignore")
    writer.writeheader()
    for row in rows:
        # A spreadsheet would read any other as a formula, a number or a date.
        name = row["name"] if row["name"][0].isalpha() else f"'{row['name']}"
        # Where semicolons part the columns, a formula could also start after one.
        writer.writerow({**row, "name": name.replace(";", ";'")})
    return text.getvalue().encode("utf-8-sig")
