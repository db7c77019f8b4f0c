"""The words that the page needs in one language."""

from functools import cache
from typing import Any, Final

from eights.catalogue import Message, languages, render, speaking
from eights.catalogue.locales import locale_of, templates
from eights.engine.cards import ALL_CARDS, ALL_RANKS, RANKS, SUITS

# What a first game needs. The other screens' words come when one of them is opened.
_FIRST_SCREENS: Final = tuple(
    f"page.{part}."
    for part in ("common", "home", "player", "room", "lobby", "game", "table", "fair_deal")
)


@cache
def page_words(language: str, brief: bool = False) -> dict[str, Any]:
    def each(code: str, values: tuple[str, ...]) -> dict[str, str]:
        return {value: render(Message(f"words.{code}", value=value)) for value in values}

    wanted = _FIRST_SCREENS if brief else "page."
    with speaking(language):
        return {
            "code": language,
            "languages": [{"code": code, "name": _own_name(code)} for code in languages()],
            "messages": {
                code: text for code, text in templates(language).items() if code.startswith(wanted)
            },
            "cards": each("card", tuple(ALL_CARDS)),
            "ranks": each("rank", tuple(ALL_RANKS)),
            "suits": each("suit", tuple(SUITS)),
            "indices": each("index", tuple(RANKS)),
            "games": render(Message("language.games")).split(),
        }


def _own_name(code: str) -> str:
    name = "English" if code == "en" else locale_of(code).get_display_name() or code
    return name[:1].upper() + name[1:]
