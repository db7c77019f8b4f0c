"""About how much memory the tables take, and whose share that is."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from eights.engine.rules import Rules
from eights.server.display.wording import languages_of
from eights.server.live.table import LiveTable
from eights.server.ops.shares import Share

# Rounded up from what tracemalloc shows. Rules go by the length of their spelled-out JSON.
_TABLE_BYTES: Final = 30_000
_BYTES_PER_MOVE: Final = 500
_BYTES_PER_ROUND: Final = 5000
_RULES_TIMES: Final = 25
_WORDS_TIMES: Final = 7  # For each language that they have been explained in.


def add(table: LiveTable) -> None:
    """A new table counts at once, as if it shared its rules with no other."""
    table.share.held_bytes += _game_bytes(table) + _rules_bytes(table)


def recount(tables: Iterable[LiveTable]) -> None:
    totals: Counter[Share] = Counter()
    counted: set[tuple[Share, Rules]] = set()
    for table in tables:
        totals[table.share] += 0 if table.closed else _game_bytes(table)
        if not table.closed and (table.share, table.state.rules) not in counted:
            counted.add((table.share, table.state.rules))
            totals[table.share] += _rules_bytes(table)
    for share, total in totals.items():
        share.held_bytes = total


def _game_bytes(table: LiveTable) -> int:
    state = table.state
    rounds = len(state.round_players)
    return _TABLE_BYTES + _BYTES_PER_MOVE * state.steps_in_game + _BYTES_PER_ROUND * rounds


def _rules_bytes(table: LiveTable) -> int:
    languages = max(1, languages_of(table.state.rules))
    return table.state.rules_length * (_RULES_TIMES + _WORDS_TIMES * languages)
