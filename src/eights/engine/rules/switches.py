"""A game's well-known house rules, by name."""

from collections.abc import Iterable
from functools import cache

from eights import presets
from eights.catalogue import Message
from eights.engine.errors import RulesError, suggestion
from eights.engine.rules.rules import Rules
from eights.engine.rules.spelling import word


def with_switches(rules: Rules, preset: str, names: Iterable[str]) -> Rules:
    """Rules that extend `preset`, with some of its switches on."""
    offered = presets.switches(preset)
    for name in map(word, names):
        if name not in offered:
            advice = suggestion(name, offered) if offered else ""
            game = Rules.preset(preset).name
            raise RulesError(Message("rules.no_switch", game=game, name=name, advice=advice))
        rules = rules.changed(offered[name])
    return rules


@cache
def clashes(preset: str, name: str) -> tuple[str, ...]:
    """The game's other switches that cannot be on together with this one."""
    found = []
    for other in presets.switches(preset):
        try:
            with_switches(Rules.preset(preset), preset, (name, other))
        except RulesError:
            found.append(other)
    return tuple(found)
