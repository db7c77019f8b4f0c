"""A code with its parameters, and how it becomes words."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import Any, Final, Literal, NamedTuple, Self

from eights.catalogue.locales import ENGLISH, current_language, locale_of, plural_rule, templates
from eights.catalogue.plain import capitalised, quoted

FIELD: Final = re.compile(r"\{(\w+)(?::([\w.,]+))?\}")
_LIST_STYLES: Final[dict[str, Literal["standard", "or"]]] = {"and": "standard", "or": "or"}
_SEPARATORS: Final = ("space", "plus", "semicolon")

_Form = Callable[[Any], str]  # Puts a parameter into words.


class Face(NamedTuple):
    """What a card shows in a deck of four colours. `colours.face` has the words for each kind."""

    kind: str
    number: int = 0


Faces = frozenset[tuple[str, Face]]  # By rank and by card.


class Message:
    """What to say, in no language yet. `str(message)` is English."""

    __slots__ = ("code", "faces", "params")

    def __init__(self, code: str, /, **params: Any) -> None:
        """A parameter is text, a number, a Message, or a tuple of those."""
        self.code = code
        self.params = params
        self.faces: Faces | None = None

    def with_faces(self, faces: Faces | None) -> Self:
        """Have it, and the messages in it, name cards and suits by these faces."""
        self.faces = faces
        return self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Message):
            return False
        return (self.code, self.params, self.faces) == (other.code, other.params, other.faces)

    def __hash__(self) -> int:
        return hash((self.code, *self.params.values()))

    def __str__(self) -> str:
        return _writer(ENGLISH, False).say(self)

    def __repr__(self) -> str:
        return f"Message({self.code!r}, {self.params})"

    def to_dict(self) -> dict[str, Any]:
        params = {name: _as_json(value) for name, value in self.params.items()}
        return {"code": self.code, "params": params}


def render(message: Message, *, spoken: bool = False) -> str:
    """The message in the language being spoken. `spoken` gives "the 6 of hearts" for 6♥."""
    return _writer(current_language(), spoken).say(message)


def tr(code: str, /, **params: Any) -> str:
    """Short for `render(Message(code, ...))`."""
    return render(Message(code, **params))


def as_player(name: str) -> str:
    """A name as a template's {name:player} gives it."""
    return _writer(current_language(), False).player(name)


def has_message(code: str) -> bool:
    return code in templates(ENGLISH) or f"{code}.other" in templates(ENGLISH)


class _Writer:
    """It remembers no whole message, since one may hold any amount of a user's text."""

    def __init__(self, language: str, spoken: bool, faces: Faces | None = None) -> None:
        self.language, self.known = language, _templates(language, spoken, faces is not None)
        self._spoken, self._faces, self._face_of = spoken, faces, dict(faces or ())
        self._pronouns = self.known["player.pronouns"].casefold().split()
        self._parsed = lru_cache(maxsize=8192)(self._parse)
        self._form = cache(self._new_form)

    def say(self, message: Message) -> str:
        if message.faces and message.faces != self._faces:
            return _writer(self.language, self._spoken, message.faces).say(message)
        code, params = message.code, message.params
        template = self.known.get(code)
        if template is None:
            template = self.first_of(
                (code, self.plural(code, params.get("count")), f"{code}.other")
            )
        return self.fill(template, params)

    def plural(self, code: str, count: object) -> str:
        category = plural_rule(self.language)(count) if isinstance(count, int) else "other"
        return f"{code}.{category}"

    def first_of(self, codes: Sequence[str]) -> str:
        for code in codes:
            if code in self.known:
                return self.known[code]
        raise KeyError(f"The catalogue has no message {codes[0]}.")

    def fill(self, template: str, params: Mapping[str, Any]) -> str:
        text, fields = self._parsed(template)
        for name, in_form, after in fields:
            text += in_form(params[name]) + after
        return text

    def _parse(self, template: str) -> tuple[str, list[tuple[str, _Form, str]]]:
        """The text before the first field, and each field's name, form and following text."""
        first, *rest = FIELD.split(template)
        fields = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
        return first, [(name, self._form(form or ""), after) for name, form, after in fields]

    def _new_form(self, form: str) -> _Form:
        joiner, _, item_form = form.partition(".")
        if form[:1].isupper():
            plain = self._form(form.lower())
            return lambda value: capitalised(plain(value))
        if joiner in _LIST_STYLES or joiner in _SEPARATORS:
            item = self._form(item_form)
            return lambda values: self._joined(list(map(item, values)), joiner)
        special: dict[str, _Form] = {
            "": str,
            "text": str,
            ",": self._number,
            "quoted": quoted,
            "player": self.player,
            "face": self._face,
        }
        word = special.get(form) or lru_cache(256, typed=True)(partial(self._look_up, form))
        return lambda value: self.say(value) if isinstance(value, Message) else word(value)

    def player(self, name: str) -> str:
        """A name that would read as the reader is marked as a name."""
        if name.casefold() in self._pronouns:
            return self.fill(self.known["player.marked"], {"name": name})
        return name

    def _face(self, rank_or_card: str) -> str:
        kind, number = self._face_of[rank_or_card]
        return self.say(Message(f"colours.face.{kind}", number=number))

    def _look_up(self, form: str, value: Any) -> str:
        """A card, suit, number or the like, in one of the catalogue's forms."""
        code = f"form.{form}"
        codes, params = [f"{code}.{value}"], {"value": value}
        if isinstance(value, str):
            params |= {"rank": value[:-1], "suit": value[-1:]}
            codes.append(f"{code}.by_rank.{value[:-1]}")
        return self.fill(
            self.first_of([*codes, self.plural(code, value), f"{code}.other", code]), params
        )

    def _number(self, number: int) -> str:
        if number < 1000:
            return str(number)
        from babel.numbers import format_decimal

        return format_decimal(number, locale=locale_of(self.language))

    def _joined(self, items: Sequence[str], joiner: str) -> str:
        if joiner in _SEPARATORS:
            return self.known[f"list.{joiner}"].join(items)
        if len(items) < 2:
            return "".join(items)
        from babel.lists import format_list

        return format_list(items, _LIST_STYLES[joiner], locale_of(self.language))


_writer: Final = lru_cache(maxsize=128)(_Writer)


@cache
def _templates(language: str, spoken: bool, colours: bool) -> dict[str, str]:
    known = templates(language)
    for prefix in ("colours.",) * colours + ("spoken.",) * spoken:
        own = {c.removeprefix(prefix): text for c, text in known.items() if c.startswith(prefix)}
        # A form is replaced whole, so that none of the usual deck's names shows through.
        forms = {code.split(".")[1] for code in own if code.startswith("form.")}
        replaced = tuple(f"form.{form}." for form in forms)
        known = {code: text for code, text in known.items() if not code.startswith(replaced)} | own
    return known


def _as_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return value.to_dict() if isinstance(value, Message) else value
