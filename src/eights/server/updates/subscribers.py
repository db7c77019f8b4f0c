"""The sockets that follow one table on this server, each in its own language and protocol."""

from collections.abc import Iterator
from contextvars import Context, copy_context
from typing import Final, NamedTuple

from eights.catalogue import Message, speaking
from eights.server.errors import RefusedError
from eights.server.tables.entries import Entry
from eights.server.tables.environment import Environment
from eights.server.tables.state import TableState
from eights.server.updates.connection import Connection
from eights.server.updates.feed import Feed, Subscriber

MAX_TABS: Final = 20


class _Group(NamedTuple):
    """The sockets that share a language and a protocol."""

    context: Context  # In which the language is spoken.
    feed: Feed
    subscribers: dict[str | None, Subscriber]  # By token; None is the spectators.


class Subscribers:
    def __init__(
        self, id: str, state: TableState, environment: Environment, max_spectators: int
    ) -> None:
        self._id, self._state, self._environment = id, state, environment
        self._max_spectators = max_spectators
        self._groups: dict[tuple[str, bool], _Group] = {}

    def __bool__(self) -> bool:
        return bool(self._groups)

    @property
    def languages(self) -> set[str]:
        return {language for language, _ in self._groups}

    def add(self, token: str | None, connection: Connection) -> None:
        member = None if token is None else self._state.room.holder(token).id
        others = list(self._connections(token))
        if token is None and len(others) >= self._max_spectators:
            raise RefusedError(429, Message("limit.spectators"))
        if token is not None and len(others) >= MAX_TABS:
            self._end(token, others[0], RefusedError(429, Message("limit.tabs")))
        key = connection.language, connection.is_lean
        with speaking(connection.language):
            if key not in self._groups:
                feed = Feed(self._id, self._state, self._environment, is_lean=connection.is_lean)
                self._groups[key] = _Group(copy_context(), feed, {})
            _, feed, subscribers = self._groups[key]
            subscriber = subscribers.setdefault(token, Subscriber(member))
            subscriber.connections.append(connection)
            connection.write(feed.whole(subscriber))

    def discard(self, token: str | None, connection: Connection) -> None:
        group = self._groups.get(key := (connection.language, connection.is_lean))
        subscriber = group.subscribers.get(token) if group else None
        if group and subscriber and connection in subscriber.connections:
            subscriber.connections.remove(connection)
            if not subscriber.connections:
                del group.subscribers[token]
            if not group.subscribers:
                del self._groups[key]

    def publish(self, entry: Entry) -> None:
        if entry.room:
            valid = {None, *[token for member in entry.room.members for token in member.tokens]}
            for token in self._tokens() - valid:
                self._end_all(token, entry.room.refusal_for(token or ""))
        for context, feed, subscribers in self._groups.values():
            context.run(feed.publish, entry, subscribers.values())

    def dismiss(self, reason: RefusedError) -> None:
        for token in self._tokens():
            self._end_all(token, reason)

    def _tokens(self) -> set[str | None]:
        return {token for group in self._groups.values() for token in group.subscribers}

    def _connections(self, token: str | None) -> Iterator[Connection]:
        for group in self._groups.values():
            if subscriber := group.subscribers.get(token):
                yield from subscriber.connections

    def _end_all(self, token: str | None, reason: RefusedError) -> None:
        for connection in list(self._connections(token)):
            self._end(token, connection, reason)

    def _end(self, token: str | None, connection: Connection, reason: RefusedError) -> None:
        self.discard(token, connection)
        connection.end(reason)
