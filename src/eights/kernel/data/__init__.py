"""The numbers that the bots have learned. training/ writes the files."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Final

import numpy as np

from eights.engine.rules import Rules
from eights.kernel.records import Array

WEIGHTS_FILE: Final = Path(__file__).with_name("weights.json")
ODDS_FILE: Final = Path(__file__).with_name("odds.json")
POLICY_FILE: Final = Path(__file__).with_name("policy.npy")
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


def traits_of(rules: Rules, players: int, is_patient: bool) -> Array:
    """How far a table has each of the traits that change good play, from 0 to 1."""
    is_free, is_duel = rules.draw_by_choice, players == 2
    draws = 1 if rules.after_draw == "none" else min(rules.draw_limit or 9, 9)
    traits = (
        True,
        is_duel,
        is_free,
        is_free and is_duel,
        is_free and is_duel and rules.stacking,
        is_free and is_patient,
        is_free and is_patient and is_duel and rules.stacking,
        draws > 1,
        (draws - 1) / 8,
        rules.after_draw == "drawn",
        rules.after_draw == "none",
        rules.stacking,
        rules.reshuffle,
        rules.countdown > 1,
        rules.rounds == 1 or not rules.counts_points,
        max(52 - len(rules.deck), 0) / 36,
    )
    return np.array(traits, np.float32)


def network_for(rules: Rules, players: int, is_patient: bool) -> Array:
    """The file has a set of weights for each trait, and a table's network is their blend."""
    # Not a matrix product, whose rounding would depend on the processor.
    traits = traits_of(rules, players, is_patient)
    return np.asarray((traits[:, None, None] * _weights_by_trait()).sum(axis=0))


@cache
def _weights_by_trait() -> Array:
    return np.asarray(np.load(POLICY_FILE), np.float32)
