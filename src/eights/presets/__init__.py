"""The built-in games, as TOML in the form that users write."""

import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

# People's files extend these four, so they never change.
ORIGINAL = ("crazy-eights", "vandatta", "american-8", "vandatta-traditional")
NAMES = (
    *ORIGINAL,
    *("mau-mau", "tschau-sepp", "prsi", "pesten", "switch", "last-card", "huit-americain"),
    *("countdown", "vandatta-lappen", "crazy-eights-classic"),
    *("four-colours", "makao", "black-jack", "mau-mau-brasil"),
)
DEFAULT = NAMES[0]


def read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def switches(name: str) -> dict[str, dict[str, Any]]:
    """The house rules that are offered under a game, each with the keys that it sets."""
    return {each["name"]: each["keys"] for each in _switches() if name in each["games"]}


@cache
def _switches() -> list[dict[str, Any]]:
    return list(read("switches")["switch"])


def find(typed: str) -> str | None:
    """The preset that someone means by its name or its title, such as "Mau Mau" or "prší"."""
    if typed in NAMES:
        return typed
    titles = {read(name)["name"]: name for name in NAMES}
    # Accents count first, since they alone tell Vändåtta from Vandatta.
    for form in ("NFC", "NFD"):
        for known, name in (*zip(NAMES, NAMES, strict=True), *titles.items()):
            if _letters(known, form) == _letters(typed, form):
                return name
    return None


def _letters(text: str, form: Any) -> str:
    """Without case, spaces and dashes. NFD splits accents off, and so drops them too."""
    letters = unicodedata.normalize(form, text.casefold())
    return "".join(c for c in letters if c not in "-_" and unicodedata.category(c)[0] not in "MZC")
