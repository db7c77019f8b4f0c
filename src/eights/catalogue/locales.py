"""Which languages there are, which is being spoken, and each one's templates."""

import gettext
import os
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

if TYPE_CHECKING:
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


def best_language(wanted: Iterable[str]) -> str:
    """The first of some tags, such as sv-SE or de_CH.UTF-8, that there is a catalogue for."""
    codes = (tag.strip().lower().replace("_", "-").split(".")[0].split("-")[0] for tag in wanted)
    return next((code for code in codes if code in languages()), ENGLISH)


@cache
def templates(language: str) -> dict[str, str]:
    """Each template by its code, or by its English. Plural forms end in .one, .few and so on."""
    if language == ENGLISH:
        files = sorted(Path(__file__).with_name("english").glob("*.toml"))
        tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
        return {code: template for table in tables for code, template in _flattened(table)}
    catalog, category = read_catalog(language), plural_rule(language)
    place = gettext.c2py(catalog.plural_expr)
    # gettext numbers the plural forms, where browsers and this code name them.
    places = {category(count): place(count) for count in range(200)}
    translated = dict(templates(ENGLISH))
    for entry in catalog:
        if isinstance(entry.id, str):
            found = {entry.context or entry.id: entry.string}
        else:
            forms, key = entry.string or (), entry.context or entry.id[0]
            found = {f"{key}.{name}": forms[at] for name, at in places.items() if at < len(forms)}
        if entry.id and not entry.fuzzy:
            translated |= {
                key: text for key, text in found.items() if text and isinstance(text, str)
            }
    return translated


@cache
def plural_rule(language: str) -> Callable[[int], str]:
    """Gives a number's plural category, as Unicode names them."""
    if language == ENGLISH:
        return lambda count: "one" if count == 1 else "other"
    from babel import Locale

    return Locale(language).plural_form


def read_catalog(language: str) -> "Catalog":
    # Imported here, so that English starts without Babel.
    from babel.messages.pofile import read_po

    with _files()[language].open("rb") as file:
        return read_po(file, language)


@cache
def _files() -> dict[str, Path]:
    folders = (TRANSLATIONS, Path(os.environ.get("EIGHTS_TRANSLATIONS") or TRANSLATIONS))
    return {file.stem: file for folder in folders for file in sorted(folder.glob("*.po"))}


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flattened(value, f"{prefix}{key}.")
