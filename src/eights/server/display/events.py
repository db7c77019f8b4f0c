"""Events as a log, in the words of each reader."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Final, cast

from eights.catalogue import render
from eights.catalogue.message import as_player
from eights.engine.events import Event
from eights.engine.rules import Rules
from eights.engine.view import View
from eights.protocol.views import LogEntry
from eights.server.display.wording import wording_of
from eights.text.narration import event_message

# These keep the places of an event's two names. No text of a user's can hold them.
_NAME: Final = "\0"
_OTHER_NAME: Final = "\1"
_EVENT_FIELDS: Final = attrgetter(*Event.__match_args__)  # A tuple is much quicker to look up.
_MAX_WORDED_EVENTS: Final = 8192
_MAX_WORDED_CARDS: Final = 4  # An event with more is unlikely to come again.


def log(view: View, events: Sequence[Event], you: int | None) -> list[LogEntry]:
    """The events as a seat sees them, each with its sentence."""
    public, own = logs(events, view.rules, list(map(as_player, view.players)))
    return public if you is None else own.get(you, public)


def logs(
    events: Sequence[Event], rules: Rules, names: Sequence[str]
) -> tuple[list[LogEntry], dict[int, list[LogEntry]]]:
    """A spectator's log, and that of each seat that it is about. They share their entries."""
    public, yours, unnamed = [], [], wording_of(rules).events
    for place, event in enumerate(events):
        fields = _EVENT_FIELDS(event)
        entries = unnamed.get(fields)
        if entries is None:
            entries = _unnamed(event, rules)
            if len(unnamed) >= _MAX_WORDED_EVENTS:
                unnamed.clear()
            if len(event.cards) <= _MAX_WORDED_CARDS:
                unnamed[fields] = entries
        public.append(_named(entries[0], event, names))
        for seat, entry in zip((event.seat, event.other), entries[1:], strict=False):
            if seat is not None:
                yours.append((seat, place, _named(entry, event, names)))
    own: dict[int, list[LogEntry]] = {}
    for seat, place, entry in yours:
        if seat not in own:
            own[seat] = public.copy()
        own[seat][place] = entry
    return public, own


def _unnamed(event: Event, rules: Rules) -> tuple[LogEntry, ...]:
    """For a spectator, and for each of its seats. With no name in it, every table can use it."""
    readers = (None, *(seat for seat in (event.seat, event.other) if seat is not None))
    return tuple(_entry(event.seen_by(reader), rules, reader) for reader in readers)


def _named(entry: LogEntry, event: Event, names: Sequence[str]) -> LogEntry:
    for seat, mark in ((event.seat, _NAME), (event.other, _OTHER_NAME)):
        if seat is not None and mark in entry["text"]:
            entry = entry.copy()
            entry["text"] = entry["text"].replace(mark, names[seat])
            entry["spoken"] = entry["spoken"].replace(mark, names[seat])
    return entry


def _entry(event: Event, rules: Rules, you: int | None) -> LogEntry:
    entry = event.to_dict()
    if event.kind == "reshuffled":
        entry.pop("cards", None)
    marks = [_OTHER_NAME if seat == event.other else _NAME for seat in range(rules.max_players)]
    message = event_message(event, rules, marks, you)
    entry["text"] = text = render(message)
    entry["spoken"] = render(message, spoken=True) if event.cards else text
    return cast(LogEntry, entry)
