"""Rules and games on disk."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any

from eights import presets
from eights.catalogue import Message
from eights.catalogue.plain import printable
from eights.engine.errors import EightsError, RecordError, RulesError, suggestion
from eights.engine.game import Game
from eights.engine.record import MAX_RECORD_BYTES, from_record, has_rounds, parse_record, to_record
from eights.engine.rules import Rules
from eights.engine.rules.file import MAX_RULES_BYTES, parse_keys
from eights.engine.rules.spelling import word


def load_rules(source: str | os.PathLike[str]) -> Rules:
    """The rules that a preset's name or title, or a TOML file's path, stands for."""
    return load_rules_and_preset(source)[0]


def load_rules_and_preset(source: str | os.PathLike[str]) -> tuple[Rules, str]:
    """The rules, and the preset that they are or extend."""
    # A file keeps its name when a later release adds a game of that name.
    if isinstance(source, str) and (word(source) in presets.ORIGINAL or not os.path.isfile(source)):  # noqa: PTH113
        if preset := presets.find(source):
            return Rules.preset(preset), preset
        if source.replace("-", "").replace(" ", "").isalnum() and not os.access(source, os.F_OK):
            advice = suggestion(word(source), presets.NAMES)
            raise RulesError(Message("rules.no_preset_or_file", name=source, advice=advice))
    try:
        keys = parse_keys(_read(source, MAX_RULES_BYTES, RulesError))
        return Rules.from_dict(keys), keys.get("extends", presets.DEFAULT)
    except RulesError as error:
        raise naming(source, error) from None


def load(path: str | os.PathLike[str], *, seed: int | None = None) -> Game:
    """The game in a record file. The seed serves the shuffles still to come."""
    record = read_record(path)
    try:
        return from_record(record, seed)
    except RecordError as error:
        raise naming(path, error) from None


def load_played(path: str | os.PathLike[str]) -> Game:
    """The game in a record file, for looking back on: there must be something to look at."""
    game = load(path)
    view = game.view(None)
    if view.round == 1 and not view.history and not has_rounds(read_record(path)):
        raise naming(path, RecordError(Message("record.no_rounds")))
    return game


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
    shown = printable(str(path))
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise EightsError(Message("error.not_a_plain_file", path=shown))
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".eights-") as folder:
            draft = Path(folder, "draft")
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise EightsError(Message("error.cannot_save", path=shown, reason=error.strerror)) from None


def _read(path: str | os.PathLike[str], limit: int, failure: type[EightsError]) -> bytes:
    """At most one byte over the limit, so that a huge file is refused without being read."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise failure(Message("error.cannot_read", reason=error.strerror)) from None


def naming(path: str | os.PathLike[str], error: EightsError) -> EightsError:
    """The error, with the file's name before its message."""
    error.locate("error.at", place=printable(str(path)))
    return error
