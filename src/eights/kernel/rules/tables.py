"""The rules as tables of numbers. A key or a value that is not listed here is refused."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Final

import numpy as np

from eights.catalogue import Message
from eights.engine.cards import ALL_RANKS, COLOURS, JOKER, SUITS, Card
from eights.engine.errors import RulesError
from eights.engine.round import MAX_IDLE_RESHUFFLES
from eights.engine.rules import Rules
from eights.engine.rules.settings import MAX_ROUNDS, CardRule
from eights.kernel.data import (
    ODDS_FILE,
    POLICY_FILE,
    WEIGHTS_FILE,
    kind_of_table,
    learned,
    network_for,
)
from eights.kernel.layout import (
    ANY_SUIT,
    CLUBS,
    ODDS,
    RULE_TABLES,
    WEIGHTS,
    RuleTables,
    blank,
    uncompiled,
)
from eights.kernel.rules.codes import CODE, card_set

_Choices = Mapping[str, Mapping[str, tuple[str, ...]]]

# The game's keys: those copied as they are, and the flags that each choice sets.
_GAME_NUMBERS: Final = (
    *("hand", "hand_for_two", "countdown", "stacking", "reshuffle", "reverse_for_two"),
    *("draw_limit", "draw_by_choice", "pass_early", "call_at", "call_penalty", "finish_penalty"),
    *("target", "rounds", "eliminate", "max_moves"),
)
_GAME_CHOICES: Final[_Choices] = {
    "match_by": {"suit": (), "colour": ("by_colour",)},
    "after_draw": {"any": (), "drawn": ("only_drawn",), "none": ("draw_ends_turn",)},
    "after_debt": {"none": (), "turn": ("debt_keeps_turn",)},
    "call_when": {"leaving": (), "reaching": ("call_on_reaching",)},
    "scoring": {
        "penalty": (),
        "winner-collects": ("winner_collects", "highest_wins"),
        "wins": ("counts_wins", "highest_wins"),
    },
}
# These arrive through `rules.deck`, `rules.decks` and `rules.card`, or do not bear on play.
_OTHER_GAME_KEYS: Final = (
    *("without", "jokers", "two_decks_from", "cards"),
    *("name", "max_players", "call_word"),
)

# A card's keys: numbers, switches that put it in a set, and the sets that each choice puts it in.
_CARD_NUMBERS: Final = ("points", "finish_times", "others_draw", "next_draws")
_CARD_SWITCHES: Final = ("anywhere", "stack", "skip", "reverse", "again")
_CARD_CHOICES: Final[_Choices] = {
    "follow": {"card": (), "suit": ("names_suit",), "anything": ("frees_next",)},
    "finish": {"allowed": (), "blocked": ("blocked",), "draws": ("draws",)},
    "starter": {
        "plain": (),
        "returned": ("returned",),
        "all-draw": ("all_draw",),
        "acts": ("acts",),
    },
}
# `rules.card` has worked in `wild`, and `_fill_matches` reads the rest.
_OTHER_CARD_KEYS: Final = ("wild", "not_on", "answerable", "answered_by")

_DERIVED_SETS: Final[dict[str, Callable[[CardRule], object]]] = {
    "attacks": lambda card: card.others_draw or card.next_draws,
    "debts": lambda card: card.next_draws,
    "halts": lambda card: card.skip and card.answered_by,
    "multiplies": lambda card: card.finish_times > 1,
    "plain": lambda card: (
        not (card.next_draws or card.skip or card.reverse or card.again) and not card.others_draw
    ),
}

# A round between `hard` players mostly takes under this many moves for each card to be shed.
_USUAL_MOVES_PER_CARD: Final = 5
_FEWEST_USUAL_MOVES: Final = 75  # Nobody finds a shorter round long.


@lru_cache(maxsize=256)
def tables_for(rules: Rules, players: int) -> RuleTables:
    """The record is shared, so copy it before changing it."""
    tables = blank(RULE_TABLES)
    _fill_game(tables, rules, players)
    _fill_cards(tables, rules)
    _fill_matches(tables, rules)
    kind = kind_of_table(rules, players)
    weights, odds = learned(WEIGHTS_FILE)[kind], learned(ODDS_FILE)[kind]
    tables["odds"] = tuple(odds[name] for name in ODDS.names or ())
    tables["networks"] = [
        network_for(POLICY_FILE, rules, players, is_patient) for is_patient in (False, True)
    ]
    tables["weights"] = tuple(weights[name] for name in WEIGHTS.names or ())
    return tables


@lru_cache(maxsize=128)
def uncompiled_tables_for(rules: Rules, players: int) -> RuleTables:
    return uncompiled(tables_for(rules, players))


def _fill_game(tables: RuleTables, rules: Rules, players: int) -> None:
    for flag in _flags(rules, (*_GAME_NUMBERS, *_OTHER_GAME_KEYS), _GAME_CHOICES):
        tables[flag] = 1
    for key in _GAME_NUMBERS:
        tables[key] = getattr(rules, key)
    tables["players"], tables["decks"] = players, rules.decks(players)
    tables["rounds"], tables["max_idle_reshuffles"] = (
        rules.rounds or MAX_ROUNDS,
        MAX_IDLE_RESHUFFLES,
    )
    to_shed = rules.hand_size(players) + sum(range(rules.countdown))
    tables["usual_moves"] = max(_USUAL_MOVES_PER_CARD * players * to_shed, _FEWEST_USUAL_MOVES)
    # In a game of one round, whoever goes out wins whatever the points.
    if rules.rounds != 1 and not tables["counts_wins"] and (points := rules.points(rules.deck)):
        tables["point_worth"] = len(rules.deck) / points


def _fill_cards(tables: RuleTables, rules: Rules) -> None:
    tables["cards"][: 2 * len(rules.deck)] = [CODE[card] for card in rules.deck] * 2
    for card in rules.deck:
        rule = rules.card(card)
        sets = _flags(rule, (*_CARD_NUMBERS, *_CARD_SWITCHES, *_OTHER_CARD_KEYS), _CARD_CHOICES)
        sets += [key for key in _CARD_SWITCHES if getattr(rule, key)]
        sets += [name for name, belongs in _DERIVED_SETS.items() if belongs(rule)]
        for name in ("deck", *sets):
            tables[name] |= 1 << CODE[card]
        for key in _CARD_NUMBERS:
            tables[key][CODE[card]] = getattr(rule, key)
    suited = card_set(card for card in rules.deck if card.suit)
    tables["frees_extra_turn"] = tables["frees_next"] & tables["again"] & suited


def _flags(settings: Any, others: tuple[str, ...], choices: _Choices) -> list[str]:
    """What the settings' choices set. Playing on without a key would give false figures."""
    flags: list[str] = []
    for key in type(settings).model_fields:
        if key not in others:
            value = getattr(settings, key)
            if key not in choices or value not in choices[key]:
                raise RulesError(Message("bots.unknown_setting", value=str(value)), key)
            flags += choices[key][value]
    return flags


def _fill_matches(tables: RuleTables, rules: Rules) -> None:
    deck, anywhere = int(tables["deck"]), int(tables["anywhere"])
    of_suit = {suit: deck & CLUBS << 16 * number for number, suit in enumerate(SUITS)}
    tables["suit_cards"] = [*of_suit.values(), deck]

    def by_suit(top: Card) -> int:
        suits = [suit for suit in SUITS if COLOURS[suit] == top.colour]
        return sum(of_suit[suit] for suit in suits if suit == top.suit or tables["by_colour"])

    for rank in ALL_RANKS:
        tops = [card for card in rules.deck if card.rank == rank]
        may_cover = card_set(card for card in rules.deck if rank not in rules.card(card).not_on)
        for top in tops:
            code, rule, freed = CODE[top], rules.card(top), (deck, ANY_SUIT)
            turned_up = freed if rank == JOKER else (card_set(tops) | by_suit(top), code >> 4)
            named = zip(of_suit.values(), range(len(SUITS)), strict=True)
            ways = [*named, freed if rule.follow == "anything" else turned_up, turned_up]
            tables["follows"][code] = [may_cover & (anywhere | cards) for cards, _ in ways]
            tables["suit_after"][code] = [suit for _, suit in ways]
            tables["may_cover"][code] = may_cover
            tables["answers"][code] = may_cover & card_set(rules.answers(top))
            tables["answers_if_matching"][code] = tables["debts"] * (
                rule.answerable and not rule.answered_by
            )
    tables["defences"] = np.bitwise_or.reduce(tables["answers"] | tables["answers_if_matching"])
