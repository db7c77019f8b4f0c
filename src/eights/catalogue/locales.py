"""Which languages there are, which is being spoken, and each one's templates."""

import gettext
import logging
import os
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Catalog

ENGLISH: Final = "en"
TRANSLATIONS: Final = Path(__file__).with_name("translations")

_language: Final = ContextVar("language", default=ENGLISH)


def current_language() -> str:
    return _language.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Render in this language, in this thread or task and in the tasks that it starts."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def languages() -> tuple[str, ...]:
    return (ENGLISH, *_files())


def known_language(wanted: Iterable[str]) -> str | None:
    """The catalogue for the first of some tags, such as sv-SE or de_CH.UTF-8, that has one."""
    from babel import negotiate_locale

    known = {code.lower(): code for code in languages()}
    for tag in wanted:
        standard = tag.strip().lower().replace("_", "-").split(".")[0]
        # Another country's form of the language is better than the next language.
        relatives = (code for code in known if code.split("-")[0] == standard.split("-")[0])
        if found := negotiate_locale([standard], known, "-", {}) or next(relatives, None):
            return known[found]
    return None


def best_language(wanted: Iterable[str]) -> str:
    return known_language(wanted) or ENGLISH


@cache
def locale_of(language: str) -> "Locale":
    """Unicode's data on a language: its plurals, lists and numbers. The English is British."""
    from babel import Locale

    return Locale.parse("en-GB" if language == ENGLISH else language, sep="-")


@cache
def templates(language: str) -> dict[str, str]:
    """Each template by its code. Plural forms end in .one, .few and so on."""
    if language == ENGLISH:
        files = sorted(Path(__file__).with_name("english").rglob("*.toml"))
        tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
        return {code: template for table in tables for code, template in _flattened(table)}
    catalog, category = read_catalog(language), plural_rule(language)
    place = gettext.c2py(catalog.plural_expr)
    # gettext numbers the plural forms, where browsers and this code name them.
    places = {category(count): place(count) for count in range(200)}
    translated = dict(templates(ENGLISH))
    for entry in catalog:
        if isinstance(entry.id, str):
            found = {str(entry.context): entry.string}
        else:
            forms, code = entry.string or (), entry.context
            found = {f"{code}.{name}": forms[at] for name, at in places.items() if at < len(forms)}
        if entry.context and not entry.fuzzy:
            translated |= {
                key: text for key, text in found.items() if text and isinstance(text, str)
            }
    return translated


@cache
def plural_rule(language: str) -> Callable[[int], str]:
    """Gives a number's plural category, as Unicode names them."""
    if language == ENGLISH:
        return lambda count: "one" if count == 1 else "other"
    return locale_of(language).plural_form


def read_catalog(language: str) -> "Catalog":
    # Imported here, so that English starts without Babel.
    from babel.messages.pofile import read_po

    with _files()[language].open("rb") as file:
        return read_po(file, locale_of(language))


@cache
def _files() -> dict[str, Path]:
    files = {file.stem: file for file in sorted(TRANSLATIONS.glob("*.po"))}
    if folder := os.environ.get("EIGHTS_TRANSLATIONS"):
        from babel import Locale, UnknownLocaleError

        for file in sorted(Path(folder).glob("*.po")):
            try:
                locale = Locale.parse(file.stem.replace("-", "_"))
            except (ValueError, UnknownLocaleError):
                logging.getLogger("eights").warning("%s is not named after a language.", file)
            else:
                files[str(locale)] = file
    return {name.replace("_", "-"): file for name, file in files.items() if name != ENGLISH}


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flattened(value, f"{prefix}{key}.")
