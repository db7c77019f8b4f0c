"""Rules as people write them, brought to the one spelling that `Settings` checks."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from pydantic_core import ErrorDetails

from eights.catalogue import Message
from eights.catalogue.plain import printable, quoted
from eights.engine.cards import standard_spelling
from eights.engine.errors import RulesError, suggestion
from eights.engine.rules.keys import Key
from eights.engine.rules.settings import CARD_KEYS, GAME_KEYS, RANKS_AND_CARDS

_TOP_KEYS = ("extends", *GAME_KEYS, "cards")
_BRITISH = {"color": "colour", "colors": "colours", "penalized": "penalised"}


def respelled(written: object) -> dict[str, Any]:
    """A copy with standard keys and words. Unknown and repeated keys are refused."""
    settings = _table(written, "", lambda key, at: _known_key(key, at, _TOP_KEYS))
    for name, value in settings.items():
        if name == "cards":
            cards = _table(value, "cards", _rank_or_card)
            settings[name] = {card: _card(rule, f"cards.{card}") for card, rule in cards.items()}
        else:
            settings[name] = word(value) if name == "extends" else _value(GAME_KEYS[name], value)
    return settings


def word(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    standard = value.strip().lower().replace("_", "-").replace(" ", "-")
    return _BRITISH.get(standard, standard)


def explained(error: ErrorDetails) -> RulesError:
    """One of pydantic's findings as a key and a reason."""
    path = [part for part in error["loc"] if isinstance(part, str)]
    key = (CARD_KEYS if path[0] == "cards" else GAME_KEYS)[path[-1]]
    value = error["input"]
    kind = "few_ranks" if key.kind == "ranks" and key.most else key.kind
    limits = {"least": key.least, "most": key.most, "choices": ", ".join(key.choices)}
    expected = Message(f"rules.expected.{kind}", **limits)
    if not isinstance(value, str):
        reason = Message("rules.wrong_value", expected=expected)
    elif key.kind == "choice":
        reason = Message("rules.not_a_choice", text=value, advice=suggestion(value, key.choices))
    else:
        reason = Message("rules.wrong_text", expected=expected, text=value)
    return RulesError(reason, ".".join(path))


def _value(key: Key, value: Any) -> Any:
    if key.kind == "text" and isinstance(value, str):
        return printable(value.strip()) or key.default
    if isinstance(value, list | tuple) and all(isinstance(name, str | int) for name in value):
        return list(dict.fromkeys(standard_spelling(str(name)) for name in value))
    return word(value)


def _table(written: object, at: str, standard_key: Callable[[str, str], str]) -> dict[str, Any]:
    if not isinstance(written, Mapping):
        raise RulesError(Message("rules.not_a_table"), at or "rules")
    table = {}
    for key, value in written.items():
        standard = standard_key(str(key), at)
        if standard in table:
            raise RulesError(Message("rules.set_twice"), _path(at, standard))
        table[standard] = value
    return table


def _known_key(key: str, at: str, known: Collection[str]) -> str:
    standard: str = word(key).replace("-", "_")
    if standard in known:
        return standard
    if standard in _TOP_KEYS:
        advice = Message("rules.game_key")
    elif standard in CARD_KEYS:
        advice = Message("rules.card_key")
    else:
        advice = suggestion(standard, known)
    raise RulesError(Message("rules.unknown_key", advice=advice), _path(at, key))


def _rank_or_card(key: str, at: str) -> str:
    standard = standard_spelling(key)
    if standard not in RANKS_AND_CARDS:
        raise RulesError(Message("rules.not_a_rank_or_card"), _path(at, key))
    return standard


def _card(written: object, at: str) -> dict[str, Any]:
    table = _table(written, at, lambda key, at: _known_key(key, at, CARD_KEYS))
    return {name: _value(CARD_KEYS[name], value) for name, value in table.items()}


def _path(at: str, key: str) -> str:
    shown = quoted(key)[1:-1]
    return f"{at}.{shown}" if at else shown
