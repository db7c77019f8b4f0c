"""A game in progress at this terminal: its people, its bots and its file.

The card table and the plain mode both play through this, and neither touches the game itself.
"""

import shlex
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import Self

from eights.analysis.hints import Hint, hint
from eights.bots import LEVELS, level_named, make_bot, warm_up
from eights.bots.outside import OutsideBot, is_outside
from eights.catalogue.plain import counted, printable
from eights.engine.errors import EightsError
from eights.engine.events import Event
from eights.engine.game import Game
from eights.engine.moves import Move
from eights.engine.record import from_record, to_record
from eights.engine.rules import Rules
from eights.engine.view import View
from eights.files import naming, read_record
from eights.terminal.background import in_background
from eights.terminal.saves import SaveFile
from eights.terminal.seating import DEFAULT_LEVEL, recorded_level, seat_names

_COMPILED_LEVELS = {"hard", "expert"}


class Session:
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
        self.save_error: str | None = None
        self.titles = {
            seat: "program" if is_outside(bot) else LEVELS[recorded_level(bot)]
            for seat, bot in enumerate(bots)
            if bot is not None
        }
        self._told = 0
        self._warning: str | None = None
        # Programs start before a file is claimed, so that a mistyped one leaves no game behind.
        with ExitStack() as programs:
            self._bots = {
                seat: programs.enter_context(OutsideBot(bot)) if is_outside(bot) else make_bot(bot)
                for seat, bot in enumerate(bots)
                if bot is not None
            }
            self._file = (
                SaveFile.claim(file, game) if isinstance(file, Path) else file or SaveFile()
            )
            self._programs = programs.pop_all()
        if not game.game_over:
            self._save()
        if _COMPILED_LEVELS.intersection(game.bots):
            in_background(warm_up)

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
    def you(self) -> int | None:
        """The seat of the only person, or None when several share the keyboard."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def path(self) -> Path | None:
        return self._file.path

    def view(self, seat: int | None) -> View:
        return self._game.view(seat)

    def shared_view(self) -> View:
        """What everyone at the keyboard may see."""
        return self.view(self.you)

    def news(self) -> tuple[Event, ...]:
        """This round's events since the last call, as everyone at the keyboard may see them."""
        events = self.shared_view().events
        fresh, self._told = events[self._told :], len(events)
        return fresh

    def take_warning(self) -> str | None:
        """Trouble with the file that the player has not been told of yet."""
        warning, self._warning = self._warning, None
        return warning

    def move(self, move: Move) -> None:
        self._game.move(move)
        self._save()

    def next_round(self) -> None:
        self._game.next_round()
        self._told = 0
        self._save()

    def rematch(self) -> None:
        """The same table again, in a new file, so that the last game's record is kept."""
        last = self._game
        self._seed = None if self._seed is None else self._seed + 1
        self._game = Game(last.rules, last.players, bots=last.bots, seed=self._seed)
        self._file, self._told = SaveFile(), 0
        self._save()

    def bot_move(self, seat: int) -> Future[Move]:
        view = self.view(seat)
        return in_background(partial(self._bots[seat], view, self._chance(view)))

    def hint(self, seat: int) -> Future[Hint]:
        view = self.view(seat)
        return in_background(partial(hint, view, self._chance(view)))

    def whereabouts(self, *, plain: bool = False) -> list[str]:
        """Where the game is kept, and the commands that open it."""
        if self.save_error or self.path is None:
            return [f"{self.save_error} The latest moves are not saved."]
        file = printable(shlex.quote(str(self.path)))
        if self._game.game_over:
            return [
                f"The record is in {file}",
                "Open it with eights replay FILE, or eights review FILE for better moves.",
            ]
        return [f"The game is saved. Continue it: eights play{' --plain' * plain} --resume {file}"]

    def close(self) -> None:
        if self.save_error:
            self._save()
        self._programs.close()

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
            if str(error) != self.save_error:
                self._warning = f"{error} The game goes on, and every move tries to save again."
            self.save_error = str(error)
        else:
            self.save_error = None
            if before and before != self.path:
                self._warning = printable(
                    f"Something else changed {before}, so this game is now saved in {self.path}."
                )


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
        raise EightsError(f"This game has {counted(len(places), 'bot')}, not {len(bots)}.")
    chosen = dict(zip(places, bots, strict=True))
    return [chosen.get(seat) for seat in range(len(seats))]
