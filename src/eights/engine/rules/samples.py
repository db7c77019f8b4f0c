"""Random house rules, drawn from the keys' declarations, for tests and training."""

from collections.abc import Iterable
from random import Random
from typing import Any

from eights import presets
from eights.engine.cards import ALL_CARDS, ALL_RANKS
from eights.engine.errors import RulesError
from eights.engine.rules.keys import Key
from eights.engine.rules.rules import Rules
from eights.engine.rules.settings import CARD_KEYS, DECIDE_WHO_IS_NEXT, GAME_KEYS

# These keep a random game short, and open to any table.
_ALWAYS = ("max_players", "rounds", "max_moves")


def random_table(rng: Random) -> tuple[Rules, int]:
    """Playable house rules that may touch every key, and a number of players for them."""
    while True:
        players = rng.choice([2, 2, 3, 4, rng.randint(2, 10)])
        try:
            rules = Rules.from_dict(_random_keys(rng))
            players = max(4, players - players % 2) if rules.partners else players
            rules.check_table(players)
        except RulesError:
            continue
        return rules, players


def random_value(key: Key, rng: Random) -> Any:
    if key.samples:
        return rng.choice(key.samples)
    if key.kind == "number":
        return rng.randint(key.least, key.most)
    if key.kind == "switch":
        return rng.random() < 0.5
    if key.kind == "choice":
        return rng.choice(key.choices)
    size = rng.choice([0, 1, 5, key.most or len(key.choices) // 3])
    return rng.sample(key.choices, size)


def _random_keys(rng: Random) -> dict[str, Any]:
    names = rng.sample(ALL_RANKS, rng.randint(0, 6)) + rng.sample(ALL_CARDS, rng.randint(0, 6))
    return {
        "extends": rng.choice(rng.choice([presets.ORIGINAL, presets.NAMES])),
        **_some(GAME_KEYS.values(), 0.4, rng),
        **_some((GAME_KEYS[name] for name in _ALWAYS), 1, rng),
        "cards": {str(name): _random_card(rng) for name in names},
    }


def _random_card(rng: Random) -> dict[str, Any]:
    rule = _some(CARD_KEYS.values(), 0.25, rng)
    kept = rng.choice([None, None, *DECIDE_WHO_IS_NEXT])
    for name in DECIDE_WHO_IS_NEXT:
        key = CARD_KEYS[name]
        if name == kept:
            rule[name] = random_value(key, rng) or type(key.default)(1)
        elif kept:
            rule[name] = key.default
        else:
            rule.pop(name, None)
    return rule


def _some(keys: Iterable[Key], share: float, rng: Random) -> dict[str, Any]:
    return {key.name: random_value(key, rng) for key in keys if rng.random() < share}
