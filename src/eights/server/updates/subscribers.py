"""The sockets that follow one table on this server."""

from typing import Final

from eights.catalogue import Message
from eights.server.errors import RefusedError
from eights.server.tables.entries import Entry
from eights.server.tables.sources import Sources
from eights.server.tables.state import TableState
from eights.server.updates.connection import Connection
from eights.server.updates.feed import Feed, Subscriber

MAX_TABS: Final = 20


class Subscribers:
    def __init__(self, id: str, state: TableState, sources: Sources, max_spectators: int) -> None:
        self._id, self._state, self._sources = id, state, sources
        self._max_spectators = max_spectators
        self._feed: Feed | None = None
        self._subscribers: dict[str | None, Subscriber] = {}  # By token; None is the spectators.

    def __bool__(self) -> bool:
        return bool(self._subscribers)

    def add(self, token: str | None, connection: Connection) -> None:
        member = None if token is None else self._state.room.holder(token).id
        subscriber = self._subscribers.get(token) or Subscriber(member)
        if token is None and len(subscriber.connections) >= self._max_spectators:
            raise RefusedError(429, Message("limit.spectators"))
        if token is not None and len(subscriber.connections) >= MAX_TABS:
            subscriber.connections.pop(0).end(RefusedError(429, Message("limit.tabs")))
        if self._feed is None or not self._subscribers:
            self._feed = Feed(self._id, self._state, self._sources)
        connection.write(self._feed.whole(subscriber))
        subscriber.connections.append(connection)
        self._subscribers[token] = subscriber

    def discard(self, token: str | None, connection: Connection) -> None:
        subscriber = self._subscribers.get(token)
        if subscriber and connection in subscriber.connections:
            subscriber.connections.remove(connection)
            if not subscriber.connections:
                del self._subscribers[token]

    def publish(self, entry: Entry) -> None:
        if entry.room:
            tokens = {member.token for member in entry.room.members}
            for token in [token for token in self._subscribers if token and token not in tokens]:
                self._end(token, entry.room.refusal_for(token))
        if self._feed and self._subscribers:
            self._feed.publish(entry, list(self._subscribers.values()))

    def dismiss(self, reason: RefusedError) -> None:
        for token in list(self._subscribers):
            self._end(token, reason)

    def _end(self, token: str | None, reason: RefusedError) -> None:
        for connection in self._subscribers.pop(token).connections:
            connection.end(reason)
