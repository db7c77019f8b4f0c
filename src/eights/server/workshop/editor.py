"""What the rules editor shows of a set of rules."""

import re
from typing import Any

from eights import presets
from eights.catalogue import Message, render
from eights.catalogue.plain import capitalised
from eights.engine.cards import ALL_RANKS
from eights.engine.errors import RulesError
from eights.engine.rules import Rules
from eights.engine.rules.file import differences, format_rules, nearest_preset
from eights.engine.rules.warnings import idle_keys
from eights.server.display import rules_state
from eights.server.workshop import links
from eights.text.games import summary
from eights.text.settings import controls, json_schema

# Reasons name a file's keys in brackets. The editor has controls instead.
_KEY_IN_BRACKETS = re.compile(r" \([^()]*\)")


def catalogue() -> dict[str, Any]:
    """Every setting's control, and the presets spelled out."""
    return {
        "schema": json_schema(),
        "groups": controls(),
        "ranks": {rank: render(Message("card.ranks", rank=rank)) for rank in ALL_RANKS},
        "games": {name: summary(name)._asdict() for name in presets.NAMES},
        "presets": {name: Rules.preset(name).to_dict(complete=True) for name in presets.NAMES},
    }


def opened(written: dict[str, Any]) -> dict[str, Any]:
    """The rules of a file or link as the editor holds them: spelled out, beside their preset."""
    rules = Rules.from_dict(written)
    preset = presets.find(written.get("extends", presets.DEFAULT))
    return {
        "preset": preset or nearest_preset(rules),
        "rules": rules.to_dict(complete=True),
    }


def described(written: dict[str, Any], preset: str) -> dict[str, Any]:
    """The rules in words, as a file and as a link, or else the conflict that stops them."""
    try:
        rules = Rules.from_dict(written)
    except RulesError as error:
        return {"conflict": {"key": error.key, "reason": _beside_a_control(error.cause)}}
    changes = differences(rules, preset)
    return {
        **rules_state(rules),
        "changes": changes,
        "toml": format_rules(rules, preset),
        "code": links.pack(changes),
        "deal_warning": _deal_warning(rules),
        "warnings": {key: _beside_a_control(why) for key, why in idle_keys(rules, preset).items()},
    }


def _beside_a_control(reason: Message) -> str:
    return capitalised(_KEY_IN_BRACKETS.sub("", render(reason)))


def _deal_warning(rules: Rules) -> str | None:
    try:
        for players in range(2, rules.max_players + 1):
            rules.check_room(players)
    except RulesError as error:
        return render(error.cause)
    return None
