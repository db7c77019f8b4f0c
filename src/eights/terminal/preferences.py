"""The few choices that the card table remembers from one visit to the next."""

from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from eights.bots.pauses import Speed
from eights.catalogue import Message, render, tr
from eights.client.saves import data_folder
from eights.client.seating import DEFAULT_LEVEL, DEFAULT_NAME, DEFAULT_OPPONENTS
from eights.engine.errors import EightsError
from eights.files import write_atomically


class Preferences(BaseModel):
    name: str = DEFAULT_NAME
    game: str = Field(default_factory=lambda: render(Message("language.games")).split()[0])
    opponents: int = DEFAULT_OPPONENTS
    level: str = DEFAULT_LEVEL
    speed: Speed = "normal"
    auto_call: bool = False
    explained: list[str] = []  # The notes on special cards that have been shown.

    @classmethod
    def load(cls, **overrides: object) -> Self:
        """What was remembered, with any overrides that are not None."""
        try:
            stored = cls.model_validate_json(_file().read_bytes())
        except (OSError, ValidationError):
            stored = cls()
        return stored.model_copy(update={k: v for k, v in overrides.items() if v is not None})

    def remember(self, **changes: object) -> None:
        """Apply and store these changes alone, so that a flag for one game does not stick."""
        for key, value in changes.items():
            if value is not None:
                setattr(self, key, value)
        with suppress(OSError, EightsError):
            data_folder().mkdir(parents=True, exist_ok=True)
            write_atomically(_file(), self.load(**changes).model_dump_json())


def speed_label(speed: Speed) -> str:
    return {
        "slow": tr("terminal.slow"),
        "normal": tr("terminal.normal"),
        "fast": tr("terminal.fast"),
        "instant": tr("terminal.instant"),
    }[speed]


def _file() -> Path:
    return data_folder() / "preferences.json"
