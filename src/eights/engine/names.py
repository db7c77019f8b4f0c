"""Names for new seats: each shows something, and no two at a table read alike.

A stored game keeps whatever names it has, so `Game` itself does not ask this much.
"""

import re
import unicodedata
from collections.abc import Collection
from itertools import count

from eights.catalogue import Message
from eights.engine.errors import RulesError
from eights.engine.game import MAX_NAME_LENGTH
from eights.engine.game import player_name as stored_name

# Characters that Unicode classes as letters, marks or symbols, and that draw nothing.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc"
    "\U0001d159\U000e0100-\U000e01ef]"
)
_NUMBERED = re.compile(r"(.+) ([1-8]?[0-9])")
_ALIKE_IN_ASCII = str.maketrans("I1|0", "lllO")


def player_name(text: str) -> str:
    """The name as the table shows it."""
    name = stored_name(text)
    if all(unicodedata.category(sign)[0] in "MZ" for sign in _visible(name)):
        raise RulesError(Message("name.invisible"))
    return name


def unique_name(text: str, taken: Collection[str]) -> str:
    """The name, with the next free number after it if it reads like one that is taken."""
    name = player_name(text)
    numbered = _NUMBERED.fullmatch(name)
    stem, number = (numbered[1], int(numbered[2])) if numbered else (name, 1)
    stem, candidate = stem[: MAX_NAME_LENGTH - 3], name
    while any(reads_alike(candidate, other) for other in taken):
        number += 1
        candidate = f"{stem} {number}"
    return candidate


def bot_name(taken: Collection[str]) -> str:
    """The first free one of Bot 1, Bot 2 and so on."""
    names = (str(Message("name.bot", number=number)) for number in count(1))
    return next(name for name in names if not any(reads_alike(name, other) for other in taken))


def reads_alike(one: str, other: str) -> bool:
    """Whether they differ only in case, spacing, invisible signs or look-alike letters."""
    one, other = _visible(one), _visible(other)
    latin, other_latin = _in_latin(one), _in_latin(other)
    return (
        one.casefold() == other.casefold()
        or latin.casefold() == other_latin.casefold()
        or latin.translate(_ALIKE_IN_ASCII) == other_latin.translate(_ALIKE_IN_ASCII)
    )


def _visible(name: str) -> str:
    if name.isascii():
        return " ".join(name.split())
    signs = unicodedata.normalize("NFKD", _BLANK.sub("", name))
    return " ".join("".join(s for s in signs if unicodedata.category(s) != "Cf").split())


def _in_latin(name: str) -> str:
    """The name with ASCII in place of each sign that Unicode lists as easily taken for it."""
    if name.isascii():
        return name
    # Imported here, since it takes 0.1 s to load.
    from confusable_homoglyphs.confusables import confusables_data

    def latin(sign: str) -> str:
        twins = () if sign.isascii() else confusables_data.get(sign, ())
        return next((twin["c"] for twin in twins if twin["c"].isascii()), sign)

    return "".join(map(latin, name))
