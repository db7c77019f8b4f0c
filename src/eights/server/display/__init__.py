"""What a browser shows, as plain functions of a seat's view. The page itself knows no rules."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, Final, cast

from eights.catalogue import Message, current_language, render
from eights.engine.moves import Move
from eights.engine.view import OWN_KEYS, PUBLIC_KEYS, View
from eights.protocol.views import Result, Sentence, State
from eights.server.display import options
from eights.server.display.events import log, logs
from eights.server.display.rules import preset_state, rules_state
from eights.text.narration import move_message, score_line, verdict

__all__ = [
    "advice",
    "game_state",
    "log",
    "logs",
    "own_position",
    "position",
    "preset_state",
    "rules_state",
]

MAX_LOG_ENTRIES: Final = 200
_POSITION_KEYS: Final = (*PUBLIC_KEYS, "players", "matches", "anything")
_position_values: Final = attrgetter(*_POSITION_KEYS)
_own_values: Final = attrgetter(*OWN_KEYS)


def game_state(view: View, *, shared: bool = False, with_refusals: bool = True) -> State:
    """Everything about a game. On a `shared` screen the words address nobody and name no draw."""
    you = None if shared else view.seat
    state = position(view) | own_position(view, [view], with_refusals=with_refusals)
    seats = len(view.players)
    state["partners"] = [view.rules.partner(seat, seats) for seat in range(seats)]
    state["verdict"] = verdict(view, you) if view.winners else None
    state["rules"] = rules_state(view.rules)
    state["results"] = [cast(Result, result.to_dict()) for result in view.results]
    state["log"] = log(view, view.events[-MAX_LOG_ENTRIES:], you)
    return state


def position(view: View) -> State:
    """What a move can change for everyone, less the lists that grow with the game."""
    state: Any = dict(zip(_POSITION_KEYS, _position_values(view), strict=True))
    state["under"] = view.pile[-5:-1]
    state["reckoning"] = _reckoning(view) if view.turn is None else None
    return cast(State, state)


def own_position(view: View, device: Sequence[View], *, with_refusals: bool) -> State:
    """All that differs from one seat to another, apart from the log and the verdict.

    `device` has the views of all the seats that are played where this one is shown.
    """
    state: Any = dict(zip(OWN_KEYS, _own_values(view), strict=True))
    turn = view.options
    state["options"] = turn and options.turn_options(turn, with_refusals=with_refusals)
    if view.rules.has_moves_out_of_turn:
        state["offer"] = options.offer(device)
    return cast(State, state)


def advice(move: Move, view: View, *, spoken: bool = False) -> str:
    """A move as a sentence: Play the 8 of clubs and name hearts."""
    return render(Message("table.advice", move=move_message(move, view.rules, view)), spoken=spoken)


def _reckoning(view: View) -> list[Sentence]:
    return [_sentence(score_line(view, seat), current_language()) for seat in view.active]


@lru_cache(maxsize=4096)  # Each is asked for again whenever someone is ready.
def _sentence(message: Message, _language: str) -> Sentence:
    return {"text": render(message), "spoken": render(message, spoken=True)}
