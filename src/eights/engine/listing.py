"""The plays of several cards that a list of legal moves shows."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING, Final

from eights.engine.cards import Card, in_order

if TYPE_CHECKING:
    from eights.engine.turn import Turn

# Runs are too many to list in a big hand, and so are stacks of more cards than two decks have.
MAX_LISTED_RUNS: Final = 500
_MAX_LISTED_STACK: Final = 8

Cards = tuple[Card, ...]


def can_list_all(turn: Turn, first: Card) -> bool:
    of_rank = sum(card.rank == first.rank for card in turn.hand)
    return not turn.allows_runs and of_rank <= _MAX_LISTED_STACK


def stacks_from(turn: Turn, first: Card) -> Iterator[Cards]:
    """Every stack that begins with this card. Different middle orders count once."""
    others = [card for card in turn.hand if card.rank == first.rank]
    others.remove(first)
    for last in dict.fromkeys(others):
        rest = others.copy()
        rest.remove(last)
        for size in range(len(others)):
            for middle in dict.fromkeys(combinations(rest, size)):
                if turn.cards_refusal(cards := (first, *middle, last)) is None:
                    yield cards


def runs_from(turn: Turn, first: Card) -> Iterator[Cards]:
    """The same for runs, depth first, so that the first few include a long one."""
    seen: set[tuple[Cards, Card]] = set()

    def longer(cards: Cards) -> Iterator[Cards]:
        for card in turn.followers(cards):
            if (outline := (in_order(cards), card)) not in seen:
                seen.add(outline)
                yield (*cards, card)
                yield from longer((*cards, card))

    return longer((first,))
