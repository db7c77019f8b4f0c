"""Crazy Eights, Vandatta and anyone's house rules.

The names below are the public API. Subpackages are internal, except where the manual names one.
"""

from eights.engine.cards import Card
from eights.engine.errors import (
    EightsError,
    IllegalMoveError,
    NotationError,
    RecordError,
    RulesError,
)
from eights.engine.events import Event
from eights.engine.game import Game
from eights.engine.moves import Move
from eights.engine.rules import Rules
from eights.engine.view import View
from eights.files import load, load_rules, save

__version__ = "0.4.0"

__all__ = [
    "Card",
    "EightsError",
    "Event",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "RecordError",
    "Rules",
    "RulesError",
    "View",
    "load",
    "load_rules",
    "save",
]
