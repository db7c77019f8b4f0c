"""What a browser shows, as plain functions of a seat's view. The page itself knows no rules."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import Any, Final, cast
from weakref import WeakKeyDictionary

from eights.catalogue import Message, current_language, render
from eights.catalogue.message import as_player
from eights.engine.cards import Card
from eights.engine.errors import RulesError
from eights.engine.events import Event
from eights.engine.moves import DRAW, PASS, Move
from eights.engine.rules import Rules
from eights.engine.turn import Turn
from eights.engine.view import OwnView, View
from eights.protocol.views import LogEntry, Options, Result, RulesInfo, Selection, Sentence, State
from eights.text.cards import card_badge, card_note
from eights.text.games import summary, title
from eights.text.how_to_play import how_to_play
from eights.text.narration import event_message, move_message, score_line, verdict

MAX_LOG_ENTRIES: Final = 200
_NAME: Final = "\0"  # Keeps the place of a name. No text of a user's can hold it.
_EVENT_FIELDS: Final = attrgetter(*Event.__match_args__)  # A tuple is much quicker to look up.
_NOT_TO_MOVE: Final[State] = {"playable": (), "can_draw": False, "can_pass": False, "options": None}
_MAX_WORDED_EVENTS: Final = 8192


@dataclass(slots=True)
class _Wording:
    """What has been put into words for one set of rules, in one language."""

    explained: RulesInfo | None = None
    events: dict[tuple[Any, ...], tuple[LogEntry, LogEntry]] = field(default_factory=dict)


# One set of rules can have a megabyte of words, so they go when the rules do.
_WORDINGS: WeakKeyDictionary[Rules, defaultdict[str, _Wording]] = WeakKeyDictionary()


def game_state(view: View, *, shared: bool = False, with_refusals: bool = True) -> State:
    """Everything about a game. On a `shared` screen the words address nobody and name no draw."""
    you = None if shared else view.seat
    own = OwnView(view.seat, view.hand, view.wild, view.options)
    state = position(view) | own_position(own, with_refusals=with_refusals)
    state["verdict"] = verdict(view, you) if view.winners else None
    state["rules"] = rules_state(view.rules)
    state["results"] = [cast(Result, result.to_dict()) for result in view.results]
    state["log"] = log(view, view.events[-MAX_LOG_ENTRIES:], you)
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


def own_position(view: OwnView, *, with_refusals: bool) -> State:
    """All that differs from one seat to another, apart from the log and the verdict."""
    seat, hand, wild, turn = view
    state: State = {"seat": seat, "hand": hand, "wild": wild}
    if turn is None:
        return state | _NOT_TO_MOVE
    automatic = turn.automatic
    options: Options = {
        "plays": _plays(turn),
        "names_suit": turn.suit_namers,
        "forced": automatic.kind if automatic else None,
    }
    if with_refusals:
        options["refused"] = _refusals(turn)
    state["playable"], state["options"] = turn.playable, options
    state["can_draw"], state["can_pass"] = turn.can_draw, turn.can_pass
    return state


def log(view: View, events: Sequence[Event], you: int | None) -> list[LogEntry]:
    """The events as a seat sees them, each with its sentence."""
    public, own = logs(events, view.rules, list(map(as_player, view.players)))
    return public if you is None else own.get(you, public)


def logs(
    events: Sequence[Event], rules: Rules, names: Sequence[str]
) -> tuple[list[LogEntry], dict[int, list[LogEntry]]]:
    """A spectator's log, and that of each seat that it is about. They share their entries."""
    public, yours, unnamed = [], [], _wording(rules).events
    for place, event in enumerate(events):
        fields = _EVENT_FIELDS(event)
        if fields not in unnamed:
            if len(unnamed) >= _MAX_WORDED_EVENTS:
                unnamed.clear()
            unnamed[fields] = _unnamed(event, rules)
        entry, as_yours = unnamed[fields]
        if (seat := event.seat) is not None:
            entry = entry.copy()
            entry["text"] = entry["text"].replace(_NAME, names[seat])
            entry["spoken"] = entry["spoken"].replace(_NAME, names[seat])
            yours.append((seat, place, as_yours))
        public.append(entry)
    own: dict[int, list[LogEntry]] = {}
    for seat, place, entry in yours:
        if seat not in own:
            own[seat] = public.copy()
        own[seat][place] = entry
    return public, own


def _unnamed(event: Event, rules: Rules) -> tuple[LogEntry, LogEntry]:
    """For the others and for the event's own seat. With no name in it, every table can use it."""
    return _entry(event.seen_by(None), rules, None), _entry(event, rules, event.seat)


def _entry(event: Event, rules: Rules, you: int | None) -> LogEntry:
    entry = event.to_dict()
    if event.kind == "reshuffled":
        entry.pop("cards", None)
    message = event_message(event, rules, [_NAME] * rules.max_players, you)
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
    wording = _wording(rules)
    if wording.explained is None:
        wording.explained = _explained(rules)
    return wording.explained


def _wording(rules: Rules) -> _Wording:
    by_language = _WORDINGS.get(rules)
    if by_language is None:
        by_language = _WORDINGS[rules] = defaultdict(_Wording)
    return by_language[current_language()]


def _explained(rules: Rules) -> RulesInfo:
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


def _refusals(turn: Turn) -> dict[str, str]:
    """Why each card that cannot start a play cannot, and the same for drawing and passing."""
    reasons = {card: turn.cards_refusal((card,)) for card in turn.hand} | {
        move.kind: turn.refusal(move) for move in (DRAW, PASS)
    }
    return {choice: render(reason) for choice, reason in reasons.items() if reason}


def _plays(turn: Turn) -> dict[str, Selection]:
    """What may follow a stack does not depend on its order, which keeps this small."""
    plays: dict[str, Selection] = {}
    hand = turn.hand
    ranks = [card.rank for card in hand]
    selections: list[tuple[Card, ...]] = [(card,) for card in turn.playable]
    for cards in selections:
        key = " ".join(sorted(cards))
        if key in plays:
            continue
        followers, rank = [], cards[0].rank
        refused: dict[str, str] = {}
        for card in dict.fromkeys(hand) if ranks.count(rank) > len(cards) else ():
            if card.rank == rank and hand.count(card) > cards.count(card):
                if reason := turn.cards_refusal((*cards, card)):
                    refused[card] = render(reason)
                else:
                    followers.append(card)
                    selections.append((*cards, card))
        plays[key] = {"next": followers, "call": turn.call_would_stand(cards), "refused": refused}
    return plays
