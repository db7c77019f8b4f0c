"""Rules as people write them, brought to the one spelling that `Settings` checks."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from pydantic_core import ErrorDetails

from eights.engine.cards import DECK, RANKS, standard_spelling
from eights.engine.errors import RulesError
from eights.engine.settings import CardRule, Settings
from eights.engine.text import printable, quoted, suggestion

_KEYS = ("extends", *Settings.model_fields)
_CARD_KEYS = tuple(CardRule.model_fields)


def respelled(written: object) -> dict[str, Any]:
    """A copy with standard keys and words. Unknown and repeated keys are refused."""
    settings = _table(written, "", lambda key, at: _known_key(key, at, _KEYS))
    for key, value in settings.items():
        if key == "cards":
            cards = _table(value, "cards", _rank_or_card)
            settings[key] = {name: _card(rule, f"cards.{name}") for name, rule in cards.items()}
        elif key == "name":
            settings[key] = printable(value.strip()) if isinstance(value, str) else value
        else:
            settings[key] = word(value)
    return settings


def word(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    standard = value.strip().lower().replace("_", "-").replace(" ", "-")
    return "colour" if standard == "color" else standard


def explained(error: ErrorDetails) -> RulesError:
    """One of pydantic's findings as a key and a reason."""
    path = [part for part in error["loc"] if isinstance(part, str)]
    schema = (CardRule if path[0] == "cards" else Settings).model_json_schema()
    allowed = schema["properties"][path[-1]]
    value = error["input"]
    if "minimum" in allowed:
        reason = f"must be a whole number from {allowed['minimum']} to {allowed['maximum']:,}"
    elif "enum" in allowed and isinstance(value, str):
        reason = f"{quoted(value)} is not a choice. {suggestion(value, allowed['enum'])}"
        return RulesError(reason, ".".join(path))
    elif "enum" in allowed:
        reason = f"must be one of {', '.join(allowed['enum'])}"
    elif "maxLength" in allowed:
        reason = f"must be text of at most {allowed['maxLength']} characters"
    elif "items" in allowed:
        reason = 'must be a list of ranks, such as ["A", "8"]'
    else:
        reason = "must be true or false"
    if isinstance(value, str):
        reason += f", not the text {quoted(value)}"
    return RulesError(f"{reason}.", ".".join(path))


def _table(written: object, at: str, standard_key: Callable[[str, str], str]) -> dict[str, Any]:
    if not isinstance(written, Mapping):
        raise RulesError("must be a table of keys and values.", at or "rules")
    table = {}
    for key, value in written.items():
        standard = standard_key(str(key), at)
        if standard in table:
            raise RulesError("is set twice, in different spellings.", _path(at, standard))
        table[standard] = value
    return table


def _known_key(key: str, at: str, known: Collection[str]) -> str:
    standard: str = word(key).replace("-", "_")
    if standard in known:
        return standard
    if standard in _KEYS:
        advice = "It is a setting of the whole game: move it above the first [cards] heading."
    elif standard in _CARD_KEYS:
        advice = "It belongs to a card: put it under a heading such as [cards.8]."
    else:
        advice = suggestion(standard, known)
    raise RulesError(f"unknown key. {advice}", _path(at, key))


def _rank_or_card(key: str, at: str) -> str:
    standard = standard_spelling(key)
    if standard not in RANKS and standard not in DECK:
        raise RulesError("is not a rank (A, 2 to 10, J, Q, K) or a card (QS).", _path(at, key))
    return standard


def _card(written: object, at: str) -> dict[str, Any]:
    table = _table(written, at, lambda key, at: _known_key(key, at, _CARD_KEYS))
    rule = {key: word(value) for key, value in table.items()}
    ranks = rule.get("not_on")
    if isinstance(ranks, list | tuple) and all(isinstance(rank, str | int) for rank in ranks):
        rule["not_on"] = list(dict.fromkeys(standard_spelling(str(rank)) for rank in ranks))
    return rule


def _path(at: str, key: str) -> str:
    shown = quoted(key)[1:-1]
    return f"{at}.{shown}" if at else shown
