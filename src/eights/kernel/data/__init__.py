"""The numbers that the bots have learned, for each kind of table. training/ writes the files."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Final

from eights.engine.rules import Rules

WEIGHTS_FILE: Final = Path(__file__).with_name("weights.json")
ODDS_FILE: Final = Path(__file__).with_name("odds.json")
NETWORKS_FILE: Final = Path(__file__).with_name("networks.json")
_FEW_DRAWS: Final = 5


def kind_of_table(rules: Rules, players: int) -> str:
    """Good play differs most with how freely one may draw, and with the number of rivals."""
    if not rules.draw_by_choice:
        drawing = "forced draws"
    elif rules.draw_limit == 1 or rules.after_draw == "none":
        drawing = "one free draw"
    else:
        drawing = "few free draws" if 0 < rules.draw_limit <= _FEW_DRAWS else "many free draws"
    return f"{drawing}, {'two players' if players == 2 else 'more players'}"


@cache
def learned(file: Path) -> dict[str, dict[str, Any]]:
    """A file's numbers, by kind of table and then by name."""
    return dict(json.loads(file.read_bytes()))
