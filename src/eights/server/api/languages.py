"""The words that the page needs in one language."""

from functools import cache
from typing import Any

from babel import Locale

from eights.catalogue import ENGLISH, Message, languages, render, speaking
from eights.catalogue.locales import read_catalog, templates
from eights.engine.cards import ALL_CARDS, ALL_RANKS, RANKS, SUITS

_PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")


@cache
def page_words(language: str) -> dict[str, Any]:
    def each(code: str, values: tuple[str, ...]) -> dict[str, str]:
        return {value: render(Message(f"words.{code}", value=value)) for value in values}

    with speaking(language):
        return {
            "code": language,
            "languages": [{"code": code, "name": _own_name(code)} for code in languages()],
            "messages": {} if language == ENGLISH else _page_messages(language),
            "cards": each("card", tuple(ALL_CARDS)),
            "ranks": each("rank", tuple(ALL_RANKS)),
            "suits": each("suit", tuple(SUITS)),
            "indices": each("index", tuple(RANKS)),
            "games": render(Message("language.games")).split(),
        }


def _own_name(code: str) -> str:
    name = Locale(code).get_language_name() or code
    return name[:1].upper() + name[1:]


def _page_messages(language: str) -> dict[str, str]:
    known, keys = templates(language), []
    for entry in read_catalog(language):
        if any(place == "web" for place, _ in entry.locations):
            if isinstance(entry.id, str):
                keys.append(entry.id)
            else:
                keys += [f"{entry.id[0]}.{form}" for form in _PLURAL_FORMS]
    return {key: known[key] for key in keys if key in known}
