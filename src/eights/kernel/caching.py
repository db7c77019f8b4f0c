"""Caches of what is worked out from a set of rules."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from eights.engine.rules import Rules

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kept_with_rules(function: _Function) -> _Function:
    """For a function of rules and a few small numbers. A result goes when its rules do."""
    results: WeakKeyDictionary[Rules, dict[tuple[int, ...], Any]] = WeakKeyDictionary()

    @wraps(function)
    def remembering(rules: Rules, *numbers: int) -> Any:
        known = results.setdefault(rules, {})
        if numbers not in known:
            known[numbers] = function(rules, *numbers)
        return known[numbers]

    return cast(_Function, remembering)
