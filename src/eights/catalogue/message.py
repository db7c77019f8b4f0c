"""A code with its parameters, and how it becomes words."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Final

from eights.catalogue.locales import ENGLISH, current_language, plural_rule, templates
from eights.catalogue.plain import capitalised, quoted

FIELD: Final = re.compile(r"\{(\w+)(?::([\w.,]+))?\}")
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
        return _render(self, ENGLISH, False)

    def __repr__(self) -> str:
        return f"Message({self.code!r}, {self.params})"

    def to_dict(self) -> dict[str, Any]:
        params = {name: _as_json(value) for name, value in self.params.items()}
        return {"code": self.code, "params": params}


def render(message: Message, *, spoken: bool = False) -> str:
    """The message in the language being spoken. `spoken` gives "the 6 of hearts" for 6♥."""
    return _render(message, current_language(), spoken)


def tr(english: str, /, **params: Any) -> str:
    """A front end's own sentence, translated and filled in. Give it as a literal."""
    writer = _Writer(current_language(), spoken=False)
    return writer.fill(writer.known.get(english, english), params)


def trn(one: str, other: str, count: int, /, **params: Any) -> str:
    """The same for a sentence whose form depends on {count}."""
    writer = _Writer(current_language(), spoken=False)
    template = writer.known.get(writer.plural(one, count), one if count == 1 else other)
    return writer.fill(template, {"count": count, **params})


def has_message(code: str) -> bool:
    return code in templates(ENGLISH) or f"{code}.other" in templates(ENGLISH)


@lru_cache(maxsize=16384)
def _render(message: Message, language: str, spoken: bool) -> str:
    writer, code = _Writer(language, spoken), message.code
    codes = (code, writer.plural(code, message.params.get("count")), f"{code}.other")
    return writer.fill(writer.first_of(codes), message.params)


class _Writer:
    def __init__(self, language: str, spoken: bool) -> None:
        self.language, self.spoken = language, spoken
        self.known = templates(language)

    def plural(self, code: str, count: object) -> str:
        category = plural_rule(self.language)(count) if isinstance(count, int) else "other"
        return f"{code}.{category}"

    def first_of(self, codes: Sequence[str]) -> str:
        for code in codes:
            if self.spoken and f"spoken.{code}" in self.known:
                return self.known[f"spoken.{code}"]
            if code in self.known:
                return self.known[code]
        raise KeyError(f"The catalogue has no message {codes[0]}.")

    def fill(self, template: str, params: Mapping[str, Any]) -> str:
        return FIELD.sub(lambda field: self._in_form(params[field[1]], field[2] or ""), template)

    def _in_form(self, value: Any, form: str) -> str:
        if form[:1].isupper():
            return capitalised(self._in_form(value, form.lower()))
        joiner, _, item_form = form.partition(".")
        if joiner in _LISTS:
            return self._joined([self._in_form(item, item_form) for item in value], joiner)
        if isinstance(value, Message):
            return _render(value, self.language, self.spoken)
        if form in ("", "text"):
            return str(value)
        if form == ",":
            return f"{value:,}".replace(",", self.known["number.thousands"])
        if form == "quoted":
            return quoted(value)
        if form == "player":
            # A name that would read as the reader is marked as a name.
            is_pronoun = value.casefold() in self.known["player.pronouns"].casefold().split()
            return (
                self.fill(self.known["player.marked"], {"name": value})
                if is_pronoun
                else str(value)
            )
        code = f"form.{form}"
        codes, params = [f"{code}.{value}"], {"value": value}
        if isinstance(value, str):
            params |= {"rank": value[:-1], "suit": value[-1:]}
            codes.append(f"{code}.by_rank.{value[:-1]}")
        return self.fill(
            self.first_of([*codes, self.plural(code, value), f"{code}.other", code]), params
        )

    def _joined(self, items: Sequence[str], joiner: str) -> str:
        if len(items) < 2:
            return "".join(items)
        between, last = (self.known[f"list.{joiner}.{place}"] for place in ("between", "last"))
        return between.join(items[:-1]) + last + items[-1]


def _as_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return value.to_dict() if isinstance(value, Message) else value
