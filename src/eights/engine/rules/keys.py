"""How a key of a rules file is declared.

The schema, the editor's controls, the manual's tables, error messages and random rules are all
made from these declarations. A key's words are in the catalogue, under `setting.<name>`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from pydantic import BaseModel, Field

Group = Literal["deal", "turn", "call", "scoring", "card"]
Kind = Literal["number", "switch", "choice", "text", "ranks", "cards"]


@dataclass(frozen=True, slots=True)
class Key:
    name: str
    kind: Kind
    default: Any
    group: Group | None
    choices: tuple[str, ...]  # Of a choice, or for the items of a list.
    samples: Sequence[Any]  # For random rules. Empty means any value of the range.
    least: int = 0
    most: int = 0  # For text and lists, the length; 0 is no limit.
    step: int = 1
    rare: bool = False  # The editor puts it under "More".
    omit_default: bool = False  # From records, so that releases without the key still open them.


def number(default: int, least: int, most: int, group: Group, **details: Any) -> Any:
    extra = _extra("number", group, least=least, most=most, **details)
    return Field(default, strict=True, ge=least, le=most, json_schema_extra=extra)


def switch(default: bool, group: Group, **details: Any) -> Any:
    return Field(default, strict=True, json_schema_extra=_extra("switch", group, **details))


def choice(default: str, group: Group, **details: Any) -> Any:
    return Field(default, json_schema_extra=_extra("choice", group, **details))


def text(default: str, most: int, group: Group | None, **details: Any) -> Any:
    extra = _extra("text", group, most=most, **details)
    return Field(default, strict=True, max_length=most, json_schema_extra=extra)


def listing(kind: Kind, choices: Iterable[str], group: Group, most: int = 0, **details: Any) -> Any:
    extra = _extra(kind, group, choices=tuple(map(str, choices)), most=most, **details)
    return Field((), max_length=most or None, json_schema_extra=extra)


def keys_of(model: type[BaseModel]) -> dict[str, Key]:
    """A model's declared keys, in order."""
    keys = {}
    for name, field in model.model_fields.items():
        if isinstance(extra := field.json_schema_extra, dict):
            details: dict[str, Any] = {"choices": get_args(field.annotation), **extra}
            keys[name] = Key(name, default=field.default, **details)
    return keys


def _extra(kind: Kind, group: Group | None, **details: Any) -> dict[str, Any]:
    return {"kind": kind, "group": group, "samples": (), **details}
