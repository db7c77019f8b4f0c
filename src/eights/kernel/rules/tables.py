"""From the engine's rules, cards and moves to the kernel's numbers, and back."""

import json
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Final

import numpy as np

from eights.engine import moves
from eights.engine.cards import COLOURS, RANKS, STANDARD_DECK, SUITS, Card
from eights.engine.moves import Move
from eights.engine.rules import Rules
from eights.engine.rules.settings import CardRule
from eights.kernel.layout import (
    CARD_BITS,
    CARD_WIDTH,
    CARDS_SHIFT,
    DRAW,
    NETWORK_ROWS,
    NO_CALL,
    ODDS,
    PASS,
    SETTINGS,
    SUIT_BITS,
    TABLE,
    WEIGHTS,
    Array,
)

CODE: Final = {
    card: 16 * SUITS.index(card.suit) + RANKS.index(card.rank) + 1 for card in STANDARD_DECK
}
CARD: Final = {code: card for card, code in CODE.items()}
WEIGHTS_FILE: Final = Path(__file__).parents[1] / "data" / "weights.json"
ODDS_FILE: Final = Path(__file__).parents[1] / "data" / "odds.json"
NETWORKS_FILE: Final = Path(__file__).parents[1] / "data" / "networks.json"

_CARD_SETS: Final[dict[str, Callable[[CardRule], object]]] = {
    "deck": lambda rule: True,
    "plain": lambda rule: (
        not (rule.others_draw or rule.next_draws or rule.skip or rule.reverse or rule.again)
    ),
    "attacks": lambda rule: rule.others_draw or rule.next_draws,
    "wild": lambda rule: rule.wild,
    "stack": lambda rule: rule.stack,
    "blocked": lambda rule: rule.finish == "blocked",
    "draws": lambda rule: rule.finish == "draws",
    "returned": lambda rule: rule.starter == "returned",
    "all_draw": lambda rule: rule.starter == "all-draw",
    "skip": lambda rule: rule.skip,
    "reverse": lambda rule: rule.reverse,
    "again": lambda rule: rule.again,
}


@lru_cache(maxsize=128)
def table_for(rules: Rules, players: int) -> Array:
    """The rules as an array of one TABLE. It is shared, so copy it before changing it."""
    tables = np.zeros(1, TABLE)
    table = tables[0]
    for name in SETTINGS.split():
        table[name] = getattr(rules, name)
    table["players"], table["decks"] = players, rules.decks(players)
    table["winner_collects"] = rules.scoring == "winner-collects"
    for name, belongs in _CARD_SETS.items():
        table[name] = card_set(card for card in STANDARD_DECK if belongs(rules.card(card)))
    for name in ("points", "others_draw", "next_draws"):
        table[name][list(CARD)] = [getattr(rules.card(card), name) for card in STANDARD_DECK]
    _fill_matches(table, rules)
    table["cards"] = list(CARD) * 2
    # In a game of one round, whoever goes out wins whatever the points.
    if rules.rounds != 1 and rules.points(STANDARD_DECK):
        table["point_worth"] = len(STANDARD_DECK) / rules.points(STANDARD_DECK)
    kind = kind_of_table(rules, players)
    weights, odds, network = (_tuned(f)[kind] for f in (WEIGHTS_FILE, ODDS_FILE, NETWORKS_FILE))
    table["odds"] = tuple(odds[name] for name in ODDS.names or ())
    table["network"] = [network[row] for row in NETWORK_ROWS]
    table["weights"] = tuple(weights[name] for name in WEIGHTS.names or ())
    return tables


def kind_of_table(rules: Rules, players: int) -> str:
    """Whatever the bots have learned, they have learned for each kind."""
    drawing = "free draws" if rules.draw_by_choice else "forced draws"
    return f"{drawing}, {'two players' if players == 2 else 'more players'}"


@cache
def _tuned(file: Path) -> dict[str, dict[str, Any]]:
    return dict(json.loads(file.read_bytes()))


def _fill_matches(table: np.void, rules: Rules) -> None:
    wild = int(table["wild"])
    of_suit = {
        suit: card_set(card for card in STANDARD_DECK if card.suit == suit) for suit in SUITS
    }
    debtors = card_set(card for card in STANDARD_DECK if rules.card(card).next_draws)
    for rank in RANKS:
        tops = [card for card in STANDARD_DECK if card.rank == rank]
        allowed = card_set(card for card in STANDARD_DECK if rank not in rules.card(card).not_on)
        for top in tops:
            matches = wild | card_set(tops) | of_suit[top.suit]
            if rules.match_by == "colour":
                matches |= sum(of_suit[s] for s in SUITS if COLOURS[s] == COLOURS[top.suit])
            table["follows"][CODE[top]] = allowed & matches
            table["follows_play"][CODE[top]] = [
                allowed & (wild | of_suit[suit] if rules.card(top).wild else matches)
                for suit in SUITS
            ]
            table["answers"][CODE[top]] = debtors if rules.card(top).answerable else 0


def card_set(cards: Iterable[Card]) -> int:
    return sum({1 << CODE[card] for card in cards})


def card_sets(cards: Iterable[Card]) -> tuple[int, int]:
    """The cards that are there at all, and those that are there twice."""
    once = twice = 0
    for card in cards:
        twice |= once & 1 << CODE[card]
        once |= 1 << CODE[card]
    return once, twice


def cards_in(*sets: int) -> list[Card]:
    return [card for code, card in CARD.items() for cards in sets if cards >> code & 1]


def encode(move: Move) -> int:
    if move.kind != "play":
        return DRAW if move.kind == "draw" else PASS
    cards = 0
    for card in move.cards:
        cards = cards << CARD_WIDTH | CODE[card]
    suit = SUITS.index(move.suit) if move.suit else 0
    return cards << CARDS_SHIFT | suit | (0 if move.call else NO_CALL)


def decode(move: int, rules: Rules, held: int) -> Move:
    """A compiled bot's move from a hand of `held` cards. Those bots never forget a call."""
    if move <= PASS:
        return moves.DRAW if move == DRAW else moves.PASS
    shifts = range(CARDS_SHIFT, move.bit_length(), CARD_WIDTH)
    cards = tuple(CARD[move >> shift & CARD_BITS] for shift in reversed(shifts))
    suit = SUITS[move & SUIT_BITS] if rules.card(cards[-1]).wild else None
    return Move("play", cards, suit, bool(rules.call_at) and held - len(cards) <= rules.call_at)
