"""A made-up language that shows up English left in place, and text that does not fit."""

import re

from babel.messages import Catalog

from eights.catalogue.update import english_catalog, write_catalog

CODE = "eo"  # Any language that Unicode has plural rules for, and eights has no catalogue for.
_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçðéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ",
)
# These are data, or signs that have no room to grow in any language.
_KEPT = ("language.games", "player.pronouns", "form.index.")


def pseudo(template):
    """Every letter accented, and every word 40% longer. Parameters are left alone."""

    def longer(found):
        word = found[0]
        return (
            word
            if word[0] == "{"
            else (word + word[-1] * round(0.4 * len(word))).translate(_ACCENTED)
        )

    return re.sub(r"\{[^}]*\}|[A-Za-z]+", longer, template)


def write_pseudo(folder):
    """Write its catalogue, for a program that is started with EIGHTS_TRANSLATIONS=folder."""
    catalog = Catalog(CODE, fuzzy=False)
    for entry in english_catalog():
        if entry.id and not (entry.context or "").startswith(_KEPT):
            words = tuple(map(pseudo, entry.id)) if entry.pluralizable else pseudo(entry.id)
            catalog.add(entry.id, words, context=entry.context)
    write_catalog(catalog, folder)
    return folder
