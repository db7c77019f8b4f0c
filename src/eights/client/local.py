"""A table in this process: its game, its bots and its file."""

import os
import shlex
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from threading import Lock
from typing import Any, Self

from eights.analysis.hints import Hint, hint
from eights.bots import is_ready, level_named, make_bot, needs_kernel, warm_up_in_background
from eights.bots.outside import OutsideBot, is_outside
from eights.bots.pauses import Speed
from eights.bots.reactions import Reaction, first_reaction, forgetting, reaction_seconds
from eights.catalogue import Message, render, tr
from eights.catalogue.plain import printable
from eights.client.background import finished, in_background
from eights.client.saves import SaveFile
from eights.client.seating import DEFAULT_LEVEL, recorded_level, seat_names
from eights.client.table import Table
from eights.engine.errors import EightsError
from eights.engine.game import Game
from eights.engine.moves import Move
from eights.engine.record import from_record, to_record
from eights.engine.rules import Rules
from eights.engine.view import View
from eights.files import naming, read_record


class LocalTable(Table):
    """Make one with `new` or `resume`, and close it to end any outside programs."""

    def __init__(
        self,
        game: Game,
        bots: Sequence[str | None],
        seed: int | None,
        file: SaveFile | Path | None,
    ) -> None:
        self._game, self._seed = game, seed
        self.people = tuple(seat for seat, bot in enumerate(bots) if bot is None)
        self.hints_allowed = len(self.people) == 1
        self._seats = {seat: bot for seat, bot in enumerate(bots) if bot is not None}
        self._thought: Future[Move] | None = None
        self._asking = Lock()  # A program answers one view at a time.
        self._weakened: set[int] = set()  # Their last move was made without search.
        # Programs start before a file is claimed, so that a mistyped one leaves no game behind.
        with ExitStack() as programs:
            self._outside = {
                seat: programs.enter_context(OutsideBot(bot))
                for seat, bot in self._seats.items()
                if is_outside(bot)
            }
            self._file = (
                SaveFile.claim(file, game) if isinstance(file, Path) else file or SaveFile()
            )
            self._programs = programs.pop_all()
        if not game.game_over:
            self._save()
        if any(needs_kernel(level) for level in game.bots if level):
            warm_up_in_background()

    @classmethod
    def new(
        cls,
        rules: Rules,
        people: Sequence[str],
        bots: Sequence[str],
        *,
        seed: int | None = None,
        save: Path | None = None,
    ) -> Self:
        seats = [None] * len(people) + list(bots)
        levels = _levels(seats)
        rules.check_table(len(seats))
        game = Game(rules, seat_names(people, len(bots)), bots=levels, seed=seed)
        return cls(game, seats, seed, save)

    @classmethod
    def resume(
        cls,
        path: Path,
        bots: Sequence[str] | None = None,
        *,
        seed: int | None = None,
        save: Path | None = None,
    ) -> Self:
        """Continue a record. `bots` takes over its bots' seats, in order."""
        file = SaveFile(path)
        written = read_record(path)
        try:
            record = to_record(from_record(written))
            says_who_plays = any(key.lower() == "bots" and written[key] for key in written)
            seats = _saved_seats(record["bots"], says_who_plays)
        except EightsError as error:
            raise naming(path, error) from None
        seats = _reseated(seats, bots)
        # The same seed at another point of the game must not repeat a deal.
        shuffles = None if seed is None else Random(f"{seed} {record}").getrandbits(64)
        game = from_record(record | {"bots": _levels(seats)}, shuffles)
        is_elsewhere = save is not None and save.resolve() != path.resolve()
        return cls(game, seats, seed, save if is_elsewhere else file)

    @property
    def titles(self) -> Mapping[int, str]:
        return {seat: self._title(seat) for seat in self._seats}

    @property
    def problem(self) -> str | None:
        return self.save_error and tr("client.not_saved")

    @property
    def path(self) -> Path | None:
        return self._file.path

    def view(self, seat: int | None) -> View:
        return self._game.view(seat)

    def move(self, move: Move) -> Future[None]:
        self._make(move)
        return finished()

    def next_change(self) -> Future[Any]:
        seat = self._game.turn
        if seat is None:
            return finished()
        self._thought = in_background(partial(self._think, seat, self.view(seat)))
        return self._thought

    def reaction(self, speed: Speed) -> Future[Reaction | None]:
        views = {seat: self.view(seat) for seat in self._game.movers.may if seat in self._seats}
        return in_background(partial(self._react, views, speed)) if views else finished()

    def advance(self) -> None:
        last = self._game
        if not last.round_over:
            assert self._thought
            self._make(self._thought.result())
            return
        if not last.game_over:
            last.next_round()
            self._told = 0
        else:
            # A rematch gets a new file, so that the last game's record is kept.
            self._seed = None if self._seed is None else self._seed + 1
            self._game = Game(last.rules, last.players, bots=last.bots, seed=self._seed)
            self._file, self._told = SaveFile(), 0
        self._save()

    def hint(self, seat: int) -> Future[Hint]:
        view = self.view(seat)
        return in_background(lambda: hint(view, self._chance(view), float(is_ready())))

    def whereabouts(self, *, plain: bool = False) -> list[str]:
        if self.save_error or self.path is None:
            return [tr("client.problem_latest_moves_not", problem=self.save_error)]
        file = printable(quoted_for_shell(str(self.path)))
        if self._game.game_over:
            return [
                tr("client.record_in_file", file=file),
                tr("client.open_with_eights_replay"),
            ]
        command = f"eights play{' --plain' * plain} --resume {file}"
        return [tr("client.game_saved", command=command)]

    def close(self) -> None:
        if self.save_error:
            self._save()
        self._programs.close()

    def _make(self, move: Move) -> None:
        self._game.move(move)
        self._save()
        if self._game.round_over:
            for seat, program in self._outside.items():
                program.round_ended(self.view(seat))

    def _title(self, seat: int) -> str:
        if seat in self._outside:
            return tr("client.program")
        level = level_label(level_named(self._seats[seat]))
        return tr("client.level_warming_up", level=level) if seat in self._weakened else level

    def _think(self, seat: int, view: View) -> Move:
        if seat in self._outside:
            with self._asking:
                return self._outside[seat](view, self._chance(view))
        level = level_named(self._seats[seat])
        effort = float(is_ready()) if needs_kernel(level) else 1
        if not effort and not self._weakened:
            self._warning = tr("client.strong_bots_being_prepared")
        self._weakened = self._weakened - {seat} if effort else self._weakened | {seat}
        rng = self._chance(view)
        return forgetting(level, view, make_bot(level, effort)(view, rng), rng)

    def _react(self, views: Mapping[int, View], speed: Speed) -> Reaction | None:
        built_in = []
        for seat, view in views.items():
            rng = self._chance(view)
            if seat not in self._outside:
                built_in.append((level_named(self._seats[seat]), view))
                continue
            with self._asking:
                if move := self._outside[seat].out_of_turn(view, rng):
                    return Reaction(reaction_seconds(DEFAULT_LEVEL, move, speed, rng), move)
        return first_reaction(built_in, speed, rng)

    def _chance(self, view: View) -> Random:
        """Each decision has its own generator, so that a hint cannot disturb a seeded game."""
        if self._seed is None:
            return Random(SystemRandom().getrandbits(64))
        return Random(f"{self._seed} {view.round} {len(view.history)}")

    def _save(self) -> None:
        """A failure does not stop the game: every later move tries again."""
        before = self.path
        try:
            self._file.write(self._game)
        except EightsError as error:
            problem = render(error.message)
            if problem != self.save_error:
                self._warning = tr("client.problem_game_goes", problem=problem)
            self.save_error = problem
        else:
            self.save_error = None
            if before and before != self.path:
                self._warning = tr(
                    "client.something_else_changed_old",
                    old=printable(str(before)),
                    new=printable(str(self.path)),
                )


def level_label(level: str) -> str:
    return render(Message(f"words.level.{level}"))


def quoted_for_shell(argument: str, system: str = os.name) -> str:
    return subprocess.list2cmdline([argument]) if system == "nt" else shlex.quote(argument)


def _levels(seats: Iterable[str | None]) -> list[str | None]:
    return [None if bot is None else recorded_level(bot) for bot in seats]


def _saved_seats(levels: Sequence[str | None], says_who_plays: bool) -> list[str | None]:
    """A record that seats no person, or does not say, gives the first seat to one."""
    if not says_who_plays:
        return [None, *[DEFAULT_LEVEL] * (len(levels) - 1)]
    seats = [None if level is None else level_named(level) for level in levels]
    return seats if None in seats else [None, *seats[1:]]


def _reseated(seats: list[str | None], bots: Sequence[str] | None) -> list[str | None]:
    if bots is None:
        return seats
    places = [seat for seat, level in enumerate(seats) if level]
    if len(bots) != len(places):
        raise EightsError(Message("local.bots", count=len(places), given=len(bots)))
    chosen = dict(zip(places, bots, strict=True))
    return [chosen.get(seat) for seat in range(len(seats))]
