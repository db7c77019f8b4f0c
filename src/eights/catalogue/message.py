"""A code with its parameters, and how it becomes words."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Final

from eights.catalogue.plain import capitalised, quoted

_FIELD: Final = re.compile(r"\{(\w+)(?::([\w.,]+))?\}")
_LISTS: Final = ("and", "or", "space", "plus", "semicolon")


class Message:
    """What to say, in no language yet. `str(message)` is English."""

    __slots__ = ("code", "params")

    def __init__(self, code: str, /, **params: Any) -> None:
        """A parameter is text, a number, a Message, or a tuple of those."""
        self.code = code
        self.params = params

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.code, self.params) == (other.code, other.params)

    def __hash__(self) -> int:
        return hash((self.code, *self.params.values()))

    def __str__(self) -> str:
        return render(self)

    def __repr__(self) -> str:
        return f"Message({self.code!r}, {self.params})"

    def to_dict(self) -> dict[str, Any]:
        params = {name: _as_json(value) for name, value in self.params.items()}
        return {"code": self.code, "params": params}


@lru_cache(maxsize=8192)
def render(message: Message, *, spoken: bool = False) -> str:
    """The message in words. `spoken` gives "the 6 of hearts" for 6♥."""
    code, params = message.code, message.params
    return _fill(_template((code, *_plural(code, params.get("count"))), spoken), params, spoken)


def has_message(code: str) -> bool:
    return code in templates() or f"{code}.other" in templates()


@cache
def templates() -> dict[str, str]:
    """Each template by its dotted code."""
    files = sorted(Path(__file__).with_name("english").glob("*.toml"))
    return {
        code: template
        for file in files
        for code, template in _flattened(tomllib.loads(file.read_text(encoding="utf-8")))
    }


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flattened(value, f"{prefix}{key}.")


def _plural(code: str, count: object) -> tuple[str, ...]:
    return (f"{code}.one", f"{code}.other") if count == 1 else (f"{code}.other",)


def _template(codes: Sequence[str], spoken: bool) -> str:
    """The first of these codes that the catalogue has."""
    known = templates()
    for code in codes:
        if spoken and f"spoken.{code}" in known:
            return known[f"spoken.{code}"]
        if code in known:
            return known[code]
    raise KeyError(f"The catalogue has no message {codes[0]}.")


def _fill(template: str, params: Mapping[str, Any], spoken: bool) -> str:
    return _FIELD.sub(lambda field: _in_form(params[field[1]], field[2] or "", spoken), template)


def _in_form(value: Any, form: str, spoken: bool) -> str:
    if form[:1].isupper():
        return capitalised(_in_form(value, form.lower(), spoken))
    joiner, _, item_form = form.partition(".")
    if joiner in _LISTS:
        return _joined([_in_form(item, item_form, spoken) for item in value], joiner)
    if isinstance(value, Message):
        return render(value, spoken=spoken)
    if form in ("", "text"):
        return str(value)
    if form == ",":
        return f"{value:,}"
    if form == "quoted":
        return quoted(value)
    code = f"form.{form}"
    params = {"value": value}
    if isinstance(value, str):
        params |= {"rank": value[:-1], "suit": value[-1:]}
    template = _template((f"{code}.{value}", *_plural(code, value), code), spoken)
    return _fill(template, params, spoken)


def _joined(items: Sequence[str], joiner: str) -> str:
    if len(items) < 2:
        return "".join(items)
    between, last = (templates()[f"list.{joiner}.{place}"] for place in ("between", "last"))
    return between.join(items[:-1]) + last + items[-1]


def _as_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return value.to_dict() if isinstance(value, Message) else value
