"""Bring the translations up to date with the English: `python -m eights.catalogue.update [CODE]`.

With a language's code, it starts a catalogue for that language too.
"""

import sys
from pathlib import Path
from typing import Final

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from eights.catalogue.locales import ENGLISH, TRANSLATIONS, read_catalog, templates

_PACKAGE: Final = Path(__file__).parents[1]
_SOURCES: Final = (("**.py", "python"), ("**.js", "javascript"))
# The manual and the schema stay English, and signs need no translation.
_UNTRANSLATED: Final = ("verbatim", "form.symbol.", "list.space.", "list.plus.")


def english_catalog() -> Catalog:
    """Every message, with no translation. The place of a front end's is its folder."""
    catalog = Catalog(project="eights")
    known = templates(ENGLISH)
    for code, template in known.items():
        stem, _, last = code.rpartition(".")
        if code.startswith(_UNTRANSLATED) or last in ("meaning", "one"):
            continue
        if last == "other" and f"{stem}.one" in known:
            catalog.add((known[f"{stem}.one"], template), context=stem)
        else:
            catalog.add(template, context=code)
    keywords = {"tr": None, "trn": (1, 2)}
    options = {"**.js": {"template_string": True, "parse_template_string": True}}
    for file, _, message, notes, _ in extract_from_dir(
        _PACKAGE, _SOURCES, options, keywords, comment_tags=("Translators:",)
    ):
        catalog.add(message, locations=[(Path(file).parts[0], 0)], auto_comments=notes)
    return catalog


def write_catalog(catalog: Catalog, folder: Path = TRANSLATIONS) -> None:
    for entry in catalog:
        # Babel guesses these flags from the text, and the templates are not Python's.
        entry.flags -= {"python-format", "python-brace-format"}
    with (folder / f"{catalog.locale}.po").open("wb") as file:
        write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)


def main(new_languages: list[str]) -> None:
    english = english_catalog()
    for language in {*new_languages, *(file.stem for file in TRANSLATIONS.glob("*.po"))}:
        if (TRANSLATIONS / f"{language}.po").exists():
            catalog = read_catalog(language)
        else:
            catalog = Catalog(language, project="eights", header_comment="", fuzzy=False)
        catalog.update(english, no_fuzzy_matching=True, update_creation_date=False)
        write_catalog(catalog)


if __name__ == "__main__":
    main(sys.argv[1:])
