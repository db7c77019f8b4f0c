"""Every sentence that a player reads, in every language.

The engine and the server say things by code, as a `Message`; `english/` has their templates, and
`english/words.toml` explains them. A front end's own words are English in place, inside `tr` or
`trn`. `translations/` has one gettext catalogue for each language, with both kinds.
"""

from eights.catalogue.locales import ENGLISH, current_language, languages, speaking
from eights.catalogue.message import Message, has_message, render, tr, trn

__all__ = [
    "ENGLISH",
    "Message",
    "current_language",
    "has_message",
    "languages",
    "render",
    "speaking",
    "tr",
    "trn",
]
