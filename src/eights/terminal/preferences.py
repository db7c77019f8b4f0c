"""The few choices that the card table remembers from one visit to the next."""

from contextlib import suppress
from pathlib import Path
from typing import Final, Literal, Self

from pydantic import BaseModel, ValidationError

from eights import presets
from eights.engine.errors import EightsError
from eights.files import write_atomically
from eights.terminal.saves import data_folder
from eights.terminal.seating import DEFAULT_LEVEL, DEFAULT_NAME, DEFAULT_OPPONENTS

Speed = Literal["slow", "normal", "fast", "instant"]
SECONDS_PER_MOVE: Final[dict[Speed, float]] = {
    "slow": 2.0,
    "normal": 1.1,
    "fast": 0.45,
    "instant": 0.0,
}


class Preferences(BaseModel):
    name: str = DEFAULT_NAME
    game: str = presets.DEFAULT
    opponents: int = DEFAULT_OPPONENTS
    level: str = DEFAULT_LEVEL
    speed: Speed = "normal"
    auto_call: bool = False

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


def _file() -> Path:
    return data_folder() / "preferences.json"
