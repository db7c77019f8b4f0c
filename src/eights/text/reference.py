"""The manual's tables of keys, made from their declarations. `make reference` rewrites them."""

import re
import sys
from pathlib import Path

from eights.engine.rules import Rules
from eights.engine.rules.keys import Key
from eights.engine.rules.settings import CARD_KEYS, GAME_KEYS
from eights.text.settings import meaning

_TABLE = re.compile(r"(<!-- (settings|cards): made by `make reference` -->\n)(?:\|.*\n)*")


def with_tables(page: str) -> str:
    tables = {"settings": _settings_table(), "cards": _cards_table()}
    return _TABLE.sub(lambda found: found[1] + tables[found[2]], page)


def _settings_table() -> str:
    games = [Rules.preset(name) for name in ("crazy-eights", "vandatta")]
    return _table(
        ["Key", "What it sets", "Values", *(game.name for game in games)],
        [
            [*_described(key), *(_shown(key, getattr(game, key.name)) for game in games)]
            for key in GAME_KEYS.values()
        ],
    )


def _cards_table() -> str:
    rows = [[*_described(key), _shown(key, key.default)] for key in CARD_KEYS.values()]
    return _table(["Key", "What it sets", "Values", "An ordinary card"], rows)


def _described(key: Key) -> list[str]:
    values = {
        "number": f"{key.least} to {key.most:,}",
        "switch": "true, false",
        "choice": ", ".join(f"`{choice}`" for choice in key.choices),
        "text": f"Up to {key.most} characters",
        "ranks": f"A list of {f'up to {key.most} ' * bool(key.most)}ranks",
        "cards": "A list of ranks and cards",
    }
    return [f"`{key.name}`", meaning(key.name), values[key.kind]]


def _shown(key: Key, value: object) -> str:
    if key.kind in ("ranks", "cards"):
        return f"`{value}`" if value else "None"
    if key.kind == "choice":
        return f"`{value}`"
    return str(value).lower() if key.kind == "switch" else str(value)


def _table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


if __name__ == "__main__":
    file = Path(sys.argv[1])
    file.write_text(with_tables(file.read_text(encoding="utf-8")), encoding="utf-8")
