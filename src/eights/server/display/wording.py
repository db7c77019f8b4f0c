"""A cache of words that lasts as long as the rules that it is for."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

from eights.catalogue import current_language
from eights.engine.rules import Rules
from eights.protocol.views import LogEntry, RulesInfo


@dataclass(slots=True)
class Wording:
    """What has been put into words for one set of rules, in one language."""

    explained: RulesInfo | None = None
    events: dict[tuple[Any, ...], tuple[LogEntry, ...]] = field(default_factory=dict)


# One set of rules can have a megabyte of words, so they go when the rules do.
_WORDINGS: WeakKeyDictionary[Rules, defaultdict[str, Wording]] = WeakKeyDictionary()


def wording_of(rules: Rules) -> Wording:
    by_language = _WORDINGS.get(rules)
    if by_language is None:
        by_language = _WORDINGS[rules] = defaultdict(Wording)
    return by_language[current_language()]


def languages_of(rules: Rules) -> int:
    """In how many there are words for these rules."""
    return len(_WORDINGS.get(rules, ()))
