"""Who sits with whom in a tournament's next game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Final

_TABLES_TO_CHOOSE_FROM: Final = 3  # How far down the standings a new opponent is looked for.


def tables_for(
    ranked: Sequence[str], size: int, earlier: Iterable[Sequence[str]]
) -> list[list[str]]:
    """As few tables as will do, as equal as may be, of neighbours who have met least."""
    meetings = Counter(pair for table in earlier for pair in permutations(table, 2))

    def repeats(player: str, table: Sequence[str]) -> int:
        return sum(meetings[player, other] for other in table)

    count = -(-len(ranked) // size)
    waiting, tables = list(ranked), []
    for number in range(count):
        table = [waiting.pop(0)]
        while len(table) < len(range(number, len(ranked), count)):
            nearby = waiting[: _TABLES_TO_CHOOSE_FROM * size]
            table.append(min(nearby, key=lambda player: repeats(player, table)))
            waiting.remove(table[-1])
        tables.append(table)
    # The last tables got whoever was left, so exchanges with those above can still help.
    for number, lower in reversed(list(enumerate(tables))):
        for upper in reversed(tables[max(0, number - _TABLES_TO_CHOOSE_FROM) : number]):
            for low, high in (
                (low, high) for low in range(len(lower)) for high in range(len(upper))
            ):
                one, other = lower[low], upper[high]
                below, above = lower[:low] + lower[low + 1 :], upper[:high] + upper[high + 1 :]
                before = repeats(one, below) + repeats(other, above)
                if before and repeats(one, above) + repeats(other, below) < before:
                    lower[low], upper[high] = other, one
    return tables
