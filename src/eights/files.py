"""Rules and games on disk."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any

from eights import presets
from eights.engine.errors import EightsError, RecordError, RulesError
from eights.engine.game import Game
from eights.engine.record import MAX_RECORD_BYTES, from_record, parse_record, to_record
from eights.engine.rules import Rules
from eights.engine.rules_file import MAX_RULES_BYTES, parse_rules
from eights.engine.spelling import word
from eights.engine.text import printable, quoted, suggestion


def load_rules(source: str | os.PathLike[str]) -> Rules:
    """The rules that a preset's name or a TOML file's path stands for."""
    if isinstance(source, str):
        if word(source) in presets.NAMES:
            return Rules.preset(source)
        if source.replace("-", "").replace(" ", "").isalnum() and not os.access(source, os.F_OK):
            advice = suggestion(word(source), presets.NAMES)
            raise RulesError(f"There is no preset or file called {quoted(source)}. {advice}")
    try:
        return parse_rules(_read(source, MAX_RULES_BYTES, RulesError))
    except RulesError as error:
        raise naming(source, error) from None


def load(path: str | os.PathLike[str], *, seed: int | None = None) -> Game:
    """The game in a record file. The seed serves the shuffles still to come."""
    record = read_record(path)
    try:
        return from_record(record, seed)
    except RecordError as error:
        raise naming(path, error) from None


def read_record(path: str | os.PathLike[str]) -> Any:
    """A record file's JSON, for `replay`."""
    try:
        return parse_record(_read(path, MAX_RECORD_BYTES, RecordError))
    except RecordError as error:
        raise naming(path, error) from None


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write the game's record. A crash leaves the old file or the new one, never a part."""
    write_atomically(path, json.dumps(to_record(game), ensure_ascii=False) + "\n")


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise EightsError(f"Cannot save to {printable(str(path))}: it is not a plain file.")
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".eights-") as folder:
            draft = Path(folder, "draft")
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise EightsError(f"Cannot save to {printable(str(path))}: {error.strerror}.") from None


def _read(path: str | os.PathLike[str], limit: int, failure: type[EightsError]) -> bytes:
    """At most one byte over the limit, so that a huge file is refused without being read."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise failure(f"Cannot read the file: {error.strerror}.") from None


def naming(path: str | os.PathLike[str], error: EightsError) -> EightsError:
    """The error, with the file's name before its message."""
    error.args = (f"{printable(str(path))}: {error}",)
    return error
