"""Rules, explained for a screen."""

from typing import Any, Final

from eights import presets
from eights.catalogue import render, tr
from eights.engine.cards import ALL_RANKS, SUITS
from eights.engine.rules import Rules
from eights.engine.rules.switches import clashes
from eights.engine.scoring import multiplier
from eights.protocol.views import RulesInfo
from eights.server.display.wording import wording_of
from eights.text.cards import card_badge, card_note
from eights.text.games import summary, title
from eights.text.how_to_play import how_to_play

_FOR_A_TABLE: Final = ("cards", "how_to_play", "faces")


def preset_state(name: str, *, brief: bool = False) -> dict[str, Any]:
    """`brief` leaves out what only a table shows."""
    about = summary(name)
    explained = rules_state(Rules.preset(name)).items()
    rules = {key: value for key, value in explained if not (brief and key in _FOR_A_TABLE)}
    switches = [
        {
            "name": switch,
            "label": tr(f"switch.{switch}"),
            "keys": keys,
            "clashes": clashes(name, switch),
        }
        for switch, keys in presets.switches(name).items()
    ]
    return {
        "preset": name,
        "country": about.country,
        "line": about.line,
        **rules,
        "switches": switches,
    }


def rules_state(rules: Rules) -> RulesInfo:
    """The rules, explained. The answer is cached, so copy it before changing it."""
    wording = wording_of(rules)
    if wording.explained is None:
        wording.explained = _explained(rules)
    return wording.explained


def _explained(rules: Rules) -> RulesInfo:
    def words(form: str, value: str) -> str:
        return render(rules.message(f"words.{form}", value=value))

    sizes = rules.table_sizes()
    info: RulesInfo = {
        "name": title(rules),
        "settings": rules.to_dict(complete=True),
        "call_word": words("call", rules.call_word),
        "scoring": rules.scoring,
        "lowest_wins": rules.lowest_wins,
        "counts_points": rules.counts_points,
        "most_players": max(sizes, default=0),
        "table_sizes": sizes,
        "quick_moves": rules.quick_moves,
        "how_to_play": [
            {"title": section.title, "sentences": section.sentences}
            for section in how_to_play(rules)
        ],
        "cards": {
            card: {
                "name": words("card", card),
                "points": rules.card(card).points,
                "finish_times": multiplier(rules, True, card),
                "badge": card_badge(rules, card),
                "note": card_note(rules, card),
            }
            for card in rules.deck
        },
    }
    if rules.card_faces:
        info["faces"] = {
            "suits": {suit: words("suit", suit) for suit in SUITS},
            "ranks": {rank: words("rank", rank) for rank in ALL_RANKS},
            "shown": {name: tuple(face) for name, face in sorted(rules.card_faces)},
        }
    return info
