"""The built-in games, as TOML in the form that users write."""

import tomllib
from pathlib import Path
from typing import Any

NAMES = ("crazy-eights", "vandatta", "american-8", "vandatta-traditional")
DEFAULT = NAMES[0]


def read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
