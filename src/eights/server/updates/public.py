"""The part of each update that is the same for everyone at a table, encoded once."""

from typing import Any, NamedTuple, cast

from eights.catalogue.message import as_player
from eights.engine.game import Game, recent_view, rounds_of
from eights.engine.view import View
from eights.protocol.messages import Update
from eights.protocol.views import LogEntry, Result, State
from eights.server import display
from eights.server.tables.entries import Entry
from eights.server.tables.state import TableState
from eights.server.tables.waits import timer_deadline
from eights.server.updates.reports import to_json, wait_info


class News(NamedTuple):
    update: Update
    encoded: bytes
    logs: dict[int, list[LogEntry]]  # For each seat that the log is about, in its own words.


class PublicFeed:
    """It starts from the table as it is, and must then be told of every entry but a reaction."""

    def __init__(self, state: TableState) -> None:
        self._state = state
        self.known: dict[str, Any] = {}  # As last sent.
        self.view: View | None = None  # A spectator's, as of the last `after_any_change`.
        self._names: list[str] = []
        self._events = self._results = 0
        self.after_any_change(Entry())

    def after_move(self, game: Game, entry: Entry) -> News:
        """For a move that leaves the round going, and the room as it is."""
        position = display.position(recent_view(game, None))
        return self._news(game, entry, position, {"type": "update", "set": {}})

    def after_any_change(self, entry: Entry) -> News:
        game, update = self._state.game, Update(type="update", set={})
        if entry.version is not None:
            self.known, self._results = {}, 0
        if entry.deal:
            self._events = 0
        if entry.rules:
            update["set"]["rules"] = display.rules_state(self._state.rules)
        self.view = view = recent_view(game, None) if game else None
        if not (game and view):
            update["set"] |= changes(self.known, {"wait": wait_info(self._state)})
            return News(update, to_json(update), {})
        if len(view.results) > self._results:
            update["results"] = [result_info(self._state, view, -1)]
        self._results, self._names = len(view.results), list(map(as_player, view.players))
        return self._news(game, entry, display.position(view), update)

    def _news(self, game: Game, entry: Entry, position: Any, update: Update) -> News:
        state = self._state
        logs: dict[int, list[LogEntry]] = {}
        position["version"] = state.version
        position["deadline"], position["wait"] = timer_deadline(state), wait_info(state)
        update["set"] |= changes(self.known, position)
        if events := rounds_of(game)[-1].events[self._events :]:
            update["log"], logs = display.logs(events, game.rules, self._names)
            self._events += len(events)
        if entry.by:
            update["by"] = entry.by
        return News(update, to_json(update), logs)


def result_info(state: TableState, view: View, index: int) -> Result:
    return cast(Result, view.results[index].to_dict() | {"players": state.round_players[index]})


def changes(known: dict[str, Any], current: State) -> State:
    """The keys that differ, which are known from now on."""
    changed: Any = {}
    for key, value in current.items():
        if key not in known or known[key] != value:
            changed[key] = known[key] = value
    return cast(State, changed)
