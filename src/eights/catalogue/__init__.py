"""Every sentence that a player reads, in every language.

Everything is said by code. `english/` has the templates, and `english/words.toml` explains them.
`translations/` has one gettext catalogue for each language.
"""

from eights.catalogue.locales import ENGLISH, current_language, languages, speaking
from eights.catalogue.message import Message, has_message, render, tr

__all__ = [
    "ENGLISH",
    "Message",
    "current_language",
    "has_message",
    "languages",
    "render",
    "speaking",
    "tr",
]
