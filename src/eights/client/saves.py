"""Where games are kept, and the care that one game never overwrites another."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self

import platformdirs

from eights.catalogue import Message
from eights.catalogue.plain import printable
from eights.engine.errors import EightsError, RecordError
from eights.engine.game import Game
from eights.engine.record import MAX_RECORD_BYTES, to_record
from eights.files import load, write_atomically


def data_folder() -> Path:
    return platformdirs.user_data_path("eights", appauthor=False)


def games_folder() -> Path:
    return data_folder() / "games"


class SavedGame(NamedTuple):
    path: Path
    time: datetime
    game: Game


def unfinished_games() -> Iterator[SavedGame]:
    return (saved for saved in saved_games() if not saved.game.game_over)


def saved_games() -> Iterator[SavedGame]:
    """The games in the folder, newest first. Damaged files are passed over."""
    times = {}
    with suppress(OSError):
        for path in games_folder().glob("*.json"):
            if path.is_file():
                times[path] = path.stat().st_mtime
    for path in sorted(times, key=times.__getitem__, reverse=True):
        with suppress(RecordError):
            yield SavedGame(path, datetime.fromtimestamp(times[path]), load(path))


class SaveFile:
    """One game's file. Without a path, the first write picks a new one in the games folder."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._expected = _content(path) if path else None

    @classmethod
    def claim(cls, path: Path, game: Game) -> Self:
        """Write a game to a file that the user chose, unless that would destroy something."""
        text = _text(game)
        try:
            with _starting_in(path):
                _check_replaceable(path)
                write_atomically(path, text)
        except OSError as error:
            raise _failure(path, error) from None
        claimed = cls()
        claimed.path, claimed._expected = path, text.encode()
        return claimed

    def write(self, game: Game) -> None:
        """Save. If another program has written to the file meanwhile, move to a new one."""
        text = _text(game)
        if self.path and _content(self.path) in (self._expected, None):
            write_atomically(self.path, text)
        else:
            self.path = _create_in_folder(text)
        self._expected = text.encode()


def _text(game: Game) -> str:
    return json.dumps(to_record(game), ensure_ascii=False)


def _content(path: Path) -> bytes | None:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(MAX_RECORD_BYTES + 1)
    return None


def _create(path: Path, text: str) -> bool:
    """Make a new file. Of two games that want one name at once, only one gets it."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(text.encode())
    except OSError:
        path.unlink()
        raise
    return True


def _create_in_folder(text: str) -> Path:
    folder, stamp = games_folder(), f"{datetime.now():%Y-%m-%d-%H%M}"
    paths = (folder / f"{stamp}{f'-{number}' * (number > 1)}.json" for number in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return next(path for path in paths if _create(path, text))
    except OSError as error:
        raise _failure(folder, error) from None


def _starting_in(path: Path) -> AbstractContextManager[object]:
    """Lets one game at a time look at a file and take it. The system frees it after a kill."""
    from filelock import FileLock  # It imports asyncio, which the line mode does without.

    name = sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]
    return FileLock(Path(tempfile.gettempdir(), f"eights-{name}.lock"))


def _check_replaceable(path: Path) -> None:
    """Only a finished game, or an empty file such as mktemp makes, may give way."""
    name = printable(str(path))
    if not path.is_file() or not path.stat().st_size:
        return
    try:
        is_finished = load(path).game_over
    except RecordError:
        raise EightsError(Message("local.not_a_record", path=name)) from None
    if not is_finished:
        raise EightsError(Message("local.unfinished", path=name))


def _failure(path: Path, error: OSError) -> EightsError:
    shown = printable(str(path))
    return EightsError(Message("error.cannot_save", path=shown, reason=error.strerror))
