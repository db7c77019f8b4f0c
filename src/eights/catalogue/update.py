"""Bring the translations up to date with the English: `python -m eights.catalogue.update [CODE]`.

With a language's code, it starts a catalogue for that language too.
"""

import sys
from pathlib import Path
from typing import Final

from babel.messages import Catalog
from babel.messages.pofile import write_po

from eights.catalogue.locales import (
    ENGLISH,
    TRANSLATIONS,
    languages,
    locale_of,
    read_catalog,
    templates,
)

# The manual and the schema stay English, and signs need no translation.
_UNTRANSLATED: Final = ("verbatim", "form.symbol.", "list.space", "list.plus", "note.")


def english_catalog() -> Catalog:
    """Every message, with no translation."""
    catalog = Catalog(project="eights")
    known = templates(ENGLISH)
    for code, template in known.items():
        stem, _, last = code.rpartition(".")
        if code.startswith(_UNTRANSLATED) or last in ("meaning", "one"):
            continue
        is_plural = last == "other" and f"{stem}.one" in known
        context = stem if is_plural else code
        english = (known[f"{stem}.one"], template) if is_plural else template
        notes = filter(None, [known.get(f"note.{context}")])
        catalog.add(english, context=context, auto_comments=notes)
    return catalog


def write_catalog(catalog: Catalog, folder: Path = TRANSLATIONS) -> None:
    for entry in catalog:
        # Babel guesses these flags from the text, and the templates are not Python's.
        entry.flags -= {"python-format", "python-brace-format"}
    with (folder / f"{catalog.locale}.po").open("wb") as file:
        write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)


def main(new_languages: list[str]) -> None:
    english = english_catalog()
    new = (code.replace("_", "-") for code in new_languages)
    for language in {*new, *languages()} - {ENGLISH}:
        if language in languages():
            catalog = read_catalog(language)
        else:
            catalog = Catalog(locale_of(language), project="eights", header_comment="", fuzzy=False)
        catalog.update(english, no_fuzzy_matching=True, update_creation_date=False)
        write_catalog(catalog)


if __name__ == "__main__":
    main(sys.argv[1:])
