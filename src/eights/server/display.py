"""What a browser shows, as plain functions of a seat's view. The page itself knows no rules."""

from functools import lru_cache
from typing import Any, Final

from eights.engine.cards import Card
from eights.engine.events import Event
from eights.engine.moves import DRAW, PASS
from eights.engine.rules import Rules
from eights.engine.turn import Turn
from eights.engine.view import View
from eights.text.cards import card_badge, card_note
from eights.text.how_to_play import how_to_play
from eights.text.narration import narrate, reckoning, verdict

MAX_LOG_ENTRIES: Final = 200


def game_state(view: View, *, shared: bool = False) -> dict[str, Any]:
    """Everything about a game. On a `shared` screen the words address nobody and name no draw."""
    you = None if shared else view.seat
    return {
        "rules": rules_state(view.rules),
        **position(view),
        **own_position(view, you),
        "results": [result.to_dict() for result in view.results],
        "log": [
            log_entry(event, view.rules, view.players, you)
            for event in view.events[-MAX_LOG_ENTRIES:]
        ],
    }


def position(view: View) -> dict[str, Any]:
    """What a move can change for everyone, less the lists that grow with the game."""
    state = view.position()
    state["players"] = view.players
    state["under"] = view.pile[-5:-1]
    state["reckoning"] = _reckoning(view) if view.turn is None else None
    return state


def own_position(view: View, you: int | None) -> dict[str, Any]:
    """All that differs from one seat to another, apart from the log."""
    turn = view.options
    options = _options(turn) if turn else None
    return {
        "seat": view.seat,
        "hand": view.hand,
        "playable": view.playable,
        "can_draw": options is not None and "draw" not in options["refused"],
        "can_pass": options is not None and "pass" not in options["refused"],
        "options": options,
        "verdict": verdict(view, you) if view.winners else None,
    }


def log_entries(view: View, start: int) -> list[dict[str, Any]]:
    """The round's events from `start` on, each with its sentence."""
    return [log_entry(event, view.rules, view.players, view.seat) for event in view.events[start:]]


def log_entry(
    event: Event, rules: Rules, players: tuple[str, ...], you: int | None
) -> dict[str, Any]:
    event = event.seen_by(you) if event.cards else event
    entry = event.to_dict()
    if event.kind == "reshuffled":
        entry.pop("cards", None)
    entry["text"] = text = narrate(event, rules, players, you)
    entry["spoken"] = narrate(event, rules, players, you, spoken=True) if event.cards else text
    return entry


@lru_cache(maxsize=256)
def rules_state(rules: Rules) -> dict[str, Any]:
    """The rules, explained. The answer is cached, so copy it before changing it."""
    return {
        "name": rules.name,
        "settings": rules.to_dict(),
        "how_to_play": [section._asdict() for section in how_to_play(rules)],
        "cards": {
            card: {
                "name": card.name,
                "points": rules.card(card).points,
                "badge": card_badge(rules, card),
                "note": card_note(rules, card),
            }
            for card in rules.deck
        },
    }


def _reckoning(view: View) -> list[dict[str, str]]:
    lines = zip(reckoning(view), reckoning(view, spoken=True), strict=True)
    return [{"text": text, "spoken": spoken} for text, spoken in lines]


def _options(turn: Turn) -> dict[str, Any]:
    refused: dict[str, str | None] = {
        card: str(turn.cards_refusal((card,))) for card in turn.hand if card not in turn.playable
    }
    for move in (DRAW, PASS):
        if reason := turn.refusal(move):
            refused[move.kind] = str(reason)
    forced = "draw" if turn.owed.cards else "pass" if "draw" in refused else None
    return {
        "plays": _plays(turn),
        "names_suit": [card for card in dict.fromkeys(turn.hand) if turn.names_suit((card,))],
        "refused": refused,
        "forced": None if turn.playable else forced,
    }


def _plays(turn: Turn) -> dict[str, Any]:
    """What may follow a stack does not depend on its order, which keeps this small."""
    plays: dict[str, Any] = {}
    selections: list[tuple[Card, ...]] = [(card,) for card in turn.playable]
    for cards in selections:
        key = " ".join(sorted(cards))
        if key in plays:
            continue
        reasons = {
            card: turn.cards_refusal((*cards, card))
            for card in turn.hand
            if card.rank == cards[0].rank and turn.hand.count(card) > cards.count(card)
        }
        followers = [card for card, reason in reasons.items() if reason is None]
        plays[key] = {
            "next": followers,
            "call": turn.call_would_stand(cards),
            "refused": {card: str(reason) for card, reason in reasons.items() if reason},
        }
        selections += [(*cards, card) for card in followers]
    return plays
