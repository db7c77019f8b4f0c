"""The keys of a rules file with their words: the JSON Schema, and the editor's controls."""

from collections.abc import Iterable
from typing import Any

from eights import presets
from eights.catalogue import Message, has_message, render
from eights.engine.rules.keys import Key
from eights.engine.rules.settings import CARD_KEYS, GAME_KEYS, NO_PRESET, RANKS_AND_CARDS


def meaning(name: str) -> str:
    return str(Message(f"setting.{name}.meaning"))


def json_schema() -> dict[str, Any]:
    """The JSON Schema of a rules file. It gives no defaults, since those come from the preset."""
    schema = _table("eights rules", GAME_KEYS.values())
    schema["properties"] |= {
        "cards": {
            "description": meaning("cards"),
            "type": "object",
            "propertyNames": {"enum": list(RANKS_AND_CARDS)},
            "additionalProperties": {"$ref": "#/$defs/CardRule"},
        },
        "extends": {
            "description": meaning("extends"),
            "enum": [*presets.NAMES, NO_PRESET],
            "default": presets.DEFAULT,
        },
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$defs": {"CardRule": _table("CardRule", CARD_KEYS.values())},
        **schema,
    }


def controls() -> dict[str, Any]:
    """Each group of the editor, with a title and its controls in order."""
    groups: dict[str, Any] = {}
    for key in (*GAME_KEYS.values(), *CARD_KEYS.values()):
        if key.group:
            title = render(Message(f"group.{key.group}"))
            group = groups.setdefault(key.group, {"title": title, "controls": []})
            group["controls"].append(_control(key))
    return groups


def _control(key: Key) -> dict[str, Any]:
    def words(part: str) -> str | None:
        code = f"setting.{key.name}.{part}"
        return render(Message(code)) if has_message(code) else None

    return {
        "key": key.name,
        "kind": key.kind,
        "label": words("label"),
        "help": words("help"),
        "choices": [[choice, words(f"choice.{choice}")] for choice in key.choices],
        "least": key.least,
        "most": key.most,
        "step": key.step,
        "rare": key.rare,
    }


def _table(title: str, keys: Iterable[Key]) -> dict[str, Any]:
    properties = {key.name: {"description": meaning(key.name), **_values(key)} for key in keys}
    return {
        "title": title,
        "type": "object",
        "additionalProperties": False,
        "properties": properties,
    }


def _values(key: Key) -> dict[str, Any]:
    match key.kind:
        case "number":
            return {"type": "integer", "minimum": key.least, "maximum": key.most}
        case "switch":
            return {"type": "boolean"}
        case "choice":
            return {"type": "string", "enum": list(key.choices)}
        case "text":
            return {"type": "string", "maxLength": key.most}
    items = {"type": "array", "items": {"type": "string", "enum": list(key.choices)}}
    return items | {"maxItems": key.most} if key.most else items
