"""The sockets that follow one table on this server."""

from typing import Final

from eights.server.errors import RefusedError
from eights.server.tables.state import Entry, TableState
from eights.server.updates.connection import Connection
from eights.server.updates.feed import Feed, Subscriber

MAX_TABS: Final = 20


class Subscribers:
    def __init__(self, id: str, state: TableState, grace: float, max_spectators: int) -> None:
        self._id, self._state, self._grace, self._max_spectators = id, state, grace, max_spectators
        self._feed: Feed | None = None
        self._subscribers: dict[str | None, Subscriber] = {}  # By token; None is the spectators.

    def __bool__(self) -> bool:
        return bool(self._subscribers)

    def add(self, token: str | None, connection: Connection) -> None:
        member = None if token is None else self._state.room.holder(token).id
        subscriber = self._subscribers.get(token) or Subscriber(member)
        if token is None and len(subscriber.connections) >= self._max_spectators:
            raise RefusedError(429, "This table has as many spectators as it can take.")
        if token is not None and len(subscriber.connections) >= MAX_TABS:
            subscriber.connections.pop(0).end(
                RefusedError(429, "This seat is open in too many tabs.")
            )
        if self._feed is None or not self._subscribers:
            self._feed = Feed(self._id, self._state, self._grace)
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
            for token in self._subscribers.keys() - tokens - {None}:
                self._end(token, RefusedError(401, "This device no longer has a seat here."))
        if self._feed and self._subscribers:
            self._feed.publish(entry, list(self._subscribers.values()))

    def dismiss(self, reason: RefusedError) -> None:
        for token in list(self._subscribers):
            self._end(token, reason)

    def _end(self, token: str | None, reason: RefusedError) -> None:
        for connection in self._subscribers.pop(token).connections:
            connection.end(reason)
