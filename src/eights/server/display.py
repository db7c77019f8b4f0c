"""What a browser shows, as plain functions of a seat's view. The page itself knows no rules."""

from collections.abc import Hashable
from contextlib import suppress
from functools import lru_cache
from typing import Any, Final, cast

from eights.catalogue import Message, current_language, render
from eights.catalogue.message import as_player
from eights.engine.cards import Card
from eights.engine.errors import RulesError
from eights.engine.events import Event
from eights.engine.moves import DRAW, PASS, Move
from eights.engine.rules import Rules
from eights.engine.turn import Turn
from eights.engine.view import View
from eights.protocol.views import LogEntry, Options, Result, RulesInfo, Selection, Sentence, State
from eights.text.cards import card_badge, card_note
from eights.text.games import summary, title
from eights.text.how_to_play import how_to_play
from eights.text.narration import event_message, move_message, score_line, verdict

MAX_LOG_ENTRIES: Final = 200
_NAME: Final = "\0"  # Keeps the place of a name. No text of a user's can hold it.


def game_state(view: View, *, shared: bool = False) -> State:
    """Everything about a game. On a `shared` screen the words address nobody and name no draw."""
    you = None if shared else view.seat
    state = position(view) | cast(State, view.position()) | own_position(view, you)
    state["rules"] = rules_state(view.rules)
    state["results"] = [cast(Result, result.to_dict()) for result in view.results]
    state["log"] = [log_entry(event, view, you) for event in view.events[-MAX_LOG_ENTRIES:]]
    return state


def position(view: View) -> State:
    """What a move can change for everyone, less the lists that grow with the game."""
    turn, pile = view.turn, view.pile
    return {
        "players": view.players,
        "counts": view.counts,
        "top": pile[-1],
        "under": pile[-5:-1],
        "suit": view.suit,
        "named": view.named,
        "matches": view.matches,
        "anything": view.anything,
        "stock": view.stock,
        "turn": turn,
        "direction": view.direction,
        "debt": view.debt,
        "halted": view.halted,
        "levels": view.levels,
        "drawn": view.drawn,
        "called": view.called,
        "round": view.round,
        "dealer": view.dealer,
        "active": view.active,
        "scores": view.scores,
        "round_over": turn is None,
        "game_over": view.game_over,
        "winners": view.winners,
        "reckoning": _reckoning(view) if turn is None else None,
    }


def own_position(view: View, you: int | None) -> State:
    """All that differs from one seat to another, apart from the log."""
    options = _options(view.options) if view.options else None
    return {
        "seat": view.seat,
        "hand": view.hand,
        "wild": view.wild,
        "playable": view.playable,
        "can_draw": options is not None and "draw" not in options["refused"],
        "can_pass": options is not None and "pass" not in options["refused"],
        "options": options,
        "verdict": verdict(view, you) if view.winners else None,
    }


def log_entries(view: View, start: int) -> list[LogEntry]:
    """The round's events from `start` on, each with its sentence."""
    return [log_entry(event, view, view.seat) for event in view.events[start:]]


def log_entry(event: Event, view: View, you: int | None) -> LogEntry:
    event, seat = event.seen_by(you) if event.cards else event, event.seat
    entry = _unnamed_entry(event, view.rules, seat == you, current_language()).copy()
    if seat is not None and seat != you:
        name = as_player(view.players[seat])
        entry["text"] = entry["text"].replace(_NAME, name)
        entry["spoken"] = entry["spoken"].replace(_NAME, name)
    return entry


@lru_cache(maxsize=16384)
def _unnamed_entry(event: Event, rules: Rules, is_yours: bool, _language: str) -> LogEntry:
    """Without the player's name, so that every table can use the same wording."""
    entry = event.to_dict()
    if event.kind == "reshuffled":
        entry.pop("cards", None)
    message = event_message(
        event, rules, [_NAME] * rules.max_players, event.seat if is_yours else None
    )
    entry["text"] = text = render(message)
    entry["spoken"] = render(message, spoken=True) if event.cards else text
    return cast(LogEntry, entry)


def advice(move: Move, rules: Rules, *, spoken: bool = False) -> str:
    """A move as a sentence: Play the 8 of clubs and name hearts."""
    return render(Message("table.advice", move=move_message(move, rules)), spoken=spoken)


def preset_state(name: str) -> dict[str, Any]:
    about = summary(name)
    rules = rules_state(Rules.preset(name))
    return {"preset": name, "country": about.country, "line": about.line, **rules}


def rules_state(rules: Rules) -> RulesInfo:
    """The rules, explained. The answer is cached, so copy it before changing it."""
    return _explained(rules, current_language())


@lru_cache(maxsize=512)
def _explained(rules: Rules, _language: str) -> RulesInfo:
    return {
        "name": title(rules),
        "settings": rules.to_dict(complete=True),
        "call_word": render(Message("words.call", value=rules.call_word)),
        "scoring": rules.scoring,
        "most_players": _most_players(rules),
        "how_to_play": [
            {"title": section.title, "sentences": section.sentences}
            for section in how_to_play(rules)
        ],
        "cards": {
            card: {
                "name": render(Message("words.card", value=card)),
                "points": rules.card(card).points,
                "finish_times": rules.card(card).finish_times,
                "badge": card_badge(rules, card),
                "note": card_note(rules, card),
            }
            for card in rules.deck
        },
    }


def _most_players(rules: Rules) -> int:
    """The largest table for which there are cards enough, or 0."""
    for players in range(rules.max_players, 1, -1):
        with suppress(RulesError):
            rules.check_table(players)
            return players
    return 0


def _reckoning(view: View) -> list[Sentence]:
    return [_sentence(score_line(view, seat), current_language()) for seat in view.active]


@lru_cache(maxsize=4096)  # Each is asked for again whenever someone is ready.
def _sentence(message: Message, _language: str) -> Sentence:
    return {"text": render(message), "spoken": render(message, spoken=True)}


def _options(turn: Turn) -> Options:
    refused = _unplayable(turn)
    for move in (DRAW, PASS):
        if reason := turn.refusal(move):
            refused[move.kind] = render(reason)
    automatic = turn.automatic
    return {
        "plays": _plays(turn),
        "names_suit": [card for card in dict.fromkeys(turn.hand) if turn.names_suit((card,))],
        "refused": refused,
        "forced": str(automatic) if automatic else None,
    }


def _unplayable(turn: Turn) -> dict[str, str]:
    """Why each card that cannot start a play cannot. Wording that is a tenth of a move's cost."""
    rules = turn.rules
    only_choice = turn.drawn[-1:] if rules.after_draw == "drawn" else ()
    situation = (rules, turn.match, turn.owed, turn.level, only_choice, len(turn.hand) == 1)
    known, refused = _reasons_in(situation, current_language()), {}
    for card in turn.hand:
        if card not in turn.playable:
            if card not in known and (reason := turn.cards_refusal((card,))):
                known[card] = render(reason)
            refused[card] = known[card]
    return cast(dict[str, str], refused)


@lru_cache(maxsize=4096)
def _reasons_in(_situation: Hashable, _language: str) -> dict[Card, str]:
    return {}


def _plays(turn: Turn) -> dict[str, Selection]:
    """What may follow a stack does not depend on its order, which keeps this small."""
    plays: dict[str, Selection] = {}
    distinct = dict.fromkeys(turn.hand)
    selections: list[tuple[Card, ...]] = [(card,) for card in turn.playable]
    for cards in selections:
        key = " ".join(sorted(cards))
        if key in plays:
            continue
        followers, rank = [], cards[0].rank
        refused: dict[str, str] = {}
        for card in distinct:
            if card.rank == rank and turn.hand.count(card) > cards.count(card):
                if reason := turn.cards_refusal((*cards, card)):
                    refused[card] = render(reason)
                else:
                    followers.append(card)
                    selections.append((*cards, card))
        plays[key] = {"next": followers, "call": turn.call_would_stand(cards), "refused": refused}
    return plays
