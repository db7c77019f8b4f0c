"""Rules as TOML: a whole file, or one KEY=VALUE."""

import re
import tomllib
from collections.abc import Iterable
from typing import Any, Final

import tomli_w

from eights import presets
from eights.catalogue import Message
from eights.catalogue.plain import printable
from eights.engine.cards import ALL_RANKS, Card
from eights.engine.errors import RulesError
from eights.engine.rules.rules import Rules
from eights.engine.rules.settings import CARD_KEYS, GAME_KEYS, HOUSE_RULES, NO_PRESET
from eights.engine.rules.spelling import respelled, word

MAX_RULES_BYTES: Final = 64 * 1024
# tomllib's work grows with the square of a dotted key's length.
_MAX_DOTS_IN_A_LINE = 200

_TEXT_OR_COMMENT = r""""(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#.*"""
_MISTYPED = re.compile(rf"{_TEXT_OR_COMMENT}|(\b(?:true|false)\b|\xa0)", re.IGNORECASE)
_RECORD = re.compile(rb'\W*\{.*"(?:format|players)"\s*:', re.DOTALL | re.IGNORECASE)


def parse_rules(data: bytes) -> Rules:
    return Rules.from_dict(parse_keys(data))


def parse_keys(data: bytes) -> dict[str, Any]:
    """The keys of a rules file in their standard spelling, with their values not yet checked."""
    if _RECORD.match(data[:1000]):
        raise RulesError(Message("rules.is_a_record"))
    if len(data) > MAX_RULES_BYTES:
        raise RulesError(Message("rules.too_large", limit=MAX_RULES_BYTES // 1024))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise RulesError(Message("error.not_utf8")) from None
    return {"name": HOUSE_RULES} | respelled(_parse_toml(text))


def format_rules(rules: Rules, preset: str) -> str:
    """A rules file that extends `preset` and lists only what differs."""
    return tomli_w.dumps(differences(rules, preset))


def differences(rules: Rules, preset: str) -> dict[str, Any]:
    """The fewest keys that make `rules` out of `preset`, which may be "none"."""
    base = Rules() if preset == NO_PRESET else Rules.preset(preset)
    ours, theirs = rules.to_dict(complete=True), base.to_dict(complete=True)
    our_cards, their_cards = ours.pop("cards"), theirs.pop("cards")
    keys = {"name": rules.name} | _differing(ours, theirs)
    keys["extends"] = presets.find(preset) or NO_PRESET
    if "hand" in keys:
        keys["hand_for_two"] = rules.hand_for_two
    # A file cannot unset a key that the preset gives a single card, only set it as its rank has it.
    for name in [name for name in their_cards if name not in ALL_RANKS]:
        of_rank = {key: our_cards[Card(name).rank][key] for key in their_cards[name]}
        our_cards[name] = of_rank | our_cards.get(name, {})
    cards = {name: _differing(rule, their_cards.get(name, {})) for name, rule in our_cards.items()}
    cards = {name: rule for name, rule in cards.items() if rule}
    return keys | {"cards": cards} if cards else keys


def nearest_preset(rules: Rules) -> str:
    """The preset from which the fewest keys differ."""

    def distance(preset: str) -> int:
        keys = differences(rules, preset)
        cards = keys.pop("cards", {})
        return len(keys) + sum(map(len, cards.values()))

    return min(presets.NAMES, key=distance)


def with_assignments(rules: Rules, assignments: Iterable[str]) -> Rules:
    """Apply `hand=7` and `cards.J.skip=true` together, so that their order cannot matter."""
    changes: dict[str, Any] = {}
    for assignment in assignments:
        path, equals, value = assignment.partition("=")
        match [word(part) for part in path.split(".")]:
            case [key] if equals and key not in ("", "cards"):
                changes[key] = _parse_value(key, value)
            case ["cards", card, key] if equals:
                rule = changes.setdefault("cards", {}).setdefault(card, {})
                rule[key] = _parse_value(key, value)
            case _:
                raise RulesError(Message("rules.not_an_assignment", text=assignment))
    return rules.changed(changes)


def _differing(ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in ours.items() if value != theirs.get(key)}


def _parse_value(name: str, text: str) -> Any:
    """A TOML value, or the bare text, since a shell takes the quotes away."""
    key = (GAME_KEYS | CARD_KEYS).get(name.replace("-", "_"))
    kind = key and key.kind
    if kind in ("ranks", "cards"):
        return re.findall(r"""[^\s,"'\[\]]+""", text)
    try:
        value = _parse_toml(f"value = {text}")["value"]
    except RulesError:
        return text
    return text if kind == "text" and not isinstance(value, str) else value


def _parse_toml(text: str) -> dict[str, Any]:
    lines = re.sub(_TEXT_OR_COMMENT, "", text).split("\n")
    if any(line.count(".") > _MAX_DOTS_IN_A_LINE for line in lines):
        raise RulesError(Message("rules.keys_nested"))
    # TOML takes true and false only in lower case, and not a web page's no-break spaces.
    text = _MISTYPED.sub(lambda m: m[0].lower().replace("\xa0", " ") if m[1] else m[0], text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise RulesError(Message("rules.values_nested")) from None
    except tomllib.TOMLDecodeError as error:
        raise RulesError(_toml_problem(str(error), text)) from None
    except ValueError:  # From int(), past Python's limit on digits.
        raise RulesError(Message("rules.long_number")) from None


def _toml_problem(error: str, text: str) -> Message:
    problem = printable(error[:200])
    place = re.search(r"\(at line (\d+), column \d+\)$", error)
    if not place:
        return Message("rules.toml", problem=problem)
    code = "rules.toml_value" if "Invalid value" in error else "rules.toml_in_line"
    return Message(code, problem=problem, line=text.split("\n")[int(place[1]) - 1].strip())
