"""Rules as TOML: a whole file, or one KEY=VALUE."""

import re
import tomllib
from collections.abc import Iterable
from typing import Any, Final

import tomli_w

from eights import presets
from eights.engine.errors import RulesError
from eights.engine.rules import Rules
from eights.engine.settings import HOUSE_RULES
from eights.engine.spelling import respelled, word
from eights.engine.text import printable, quoted

MAX_RULES_BYTES: Final = 64 * 1024
# tomllib's work grows with the square of a dotted key's length.
_MAX_DOTS_IN_A_LINE = 200

_TEXT_OR_COMMENT = r""""(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#.*"""
_BOOLEAN = re.compile(rf"{_TEXT_OR_COMMENT}|\b(true|false)\b", re.IGNORECASE)


def parse_rules(data: bytes) -> Rules:
    return Rules.from_dict(parse_keys(data))


def parse_keys(data: bytes) -> dict[str, Any]:
    """The keys of a rules file in their standard spelling, with their values not yet checked."""
    if len(data) > MAX_RULES_BYTES:
        raise RulesError(f"A rules file may hold at most {MAX_RULES_BYTES // 1024} KB.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise RulesError("This is not UTF-8 text. Save it with the UTF-8 encoding.") from None
    return {"name": HOUSE_RULES} | respelled(_parse_toml(text))


def format_rules(rules: Rules, preset: str) -> str:
    """A rules file that extends `preset` and lists only what differs."""
    return tomli_w.dumps(differences(rules, preset))


def differences(rules: Rules, preset: str) -> dict[str, Any]:
    """The fewest keys that make `rules` out of `preset`."""
    ours, theirs = rules.to_dict(), Rules.preset(preset).to_dict()
    our_cards, their_cards = ours.pop("cards"), theirs.pop("cards")
    keys = {"name": rules.name} | _differing(ours, theirs) | {"extends": word(preset)}
    if "hand" in keys:
        keys["hand_for_two"] = rules.hand_for_two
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
                raise RulesError(
                    f"{quoted(assignment)} is not KEY=VALUE, such as hand=7 or cards.J.skip=true."
                )
    return rules.changed(changes)


def _differing(ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in ours.items() if value != theirs.get(key)}


def _parse_value(key: str, text: str) -> Any:
    """A TOML value, or the bare text, since a shell takes the quotes away."""
    if key == "not-on":
        return re.findall(r"\w+", text)
    try:
        value = _parse_toml(f"value = {text}")["value"]
    except RulesError:
        return text
    return text if key == "name" and not isinstance(value, str) else value


def _parse_toml(text: str) -> dict[str, Any]:
    lines = re.sub(_TEXT_OR_COMMENT, "", text).split("\n")
    if any(line.count(".") > _MAX_DOTS_IN_A_LINE for line in lines):
        raise RulesError("The keys are nested too deeply.")
    # TOML itself takes true and false only in lower case.
    text = _BOOLEAN.sub(lambda found: found[0].lower() if found[1] else found[0], text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise RulesError("The values are nested too deeply.") from None
    except ValueError as error:
        raise RulesError(_toml_problem(str(error), text)) from None


def _toml_problem(message: str, text: str) -> str:
    problem = f"This is not valid TOML: {printable(message[:200])}"
    if place := re.search(r"\(at line (\d+), column \d+\)$", message):
        problem += ", in " + quoted(text.split("\n")[int(place[1]) - 1].strip())
    advice = ' Words go in straight quotes: match_by = "colour".' * ("Invalid value" in message)
    return f"{problem}.{advice}"
