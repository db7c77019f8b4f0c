"""One change to a table, as it is stored in one row."""

import json
from dataclasses import dataclass
from typing import Any, Final

from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config

from eights.protocol.messages import Proxy
from eights.server.tables.room import Room

# Raise this when an entry may hold something that the last release would misread: a new value,
# rule or level of bot. Rows without a format are the first release's.
FORMAT: Final = 3


class NewerEntryError(Exception):
    """A newer server wrote the row. Nothing is wrong with the table."""


@with_config(ConfigDict(extra="forbid"))
@dataclass(slots=True, kw_only=True)
class Entry:
    """Every later version must be able to read it.

    The first entry of each game has `version`, `room` and `rules`, so that a game is loaded
    without those before it.
    """

    format: int = FORMAT
    version: int | None = None
    room: Room | None = None
    rules: dict[str, Any] | None = None
    deal: dict[str, Any] | None = None
    shuffle_key: str | None = None  # With a deal that has no proof: fixes its reshuffles.
    move: str | None = None
    by: Proxy | None = None
    reaction: tuple[int, str] | None = None
    winners: tuple[int, ...] | None = None  # The others have forfeited, which ends the game.
    reload: bool | None = None  # Earlier rows were rewritten, so copies in memory are stale.

    def to_json(self) -> str:
        return _ENTRY.serializer.to_json(self, exclude_none=True).decode()

    @staticmethod
    def from_json(text: str) -> "Entry":
        try:
            entry = _ENTRY.validate_json(text)
        except ValidationError as error:
            unknown = ("unexpected_keyword_argument", "extra_forbidden")
            has_new_keys = all(finding["type"] in unknown for finding in error.errors())
            if has_new_keys or json.loads(text).get("format", FORMAT) > FORMAT:
                raise NewerEntryError from None
            raise
        if entry.format > FORMAT:
            raise NewerEntryError
        return entry


_ENTRY = TypeAdapter(Entry)
