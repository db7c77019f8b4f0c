"""The sockets that follow one table on this server."""

from typing import Final

from eights.server.errors import RefusedError
from eights.server.feed import Feed, Follower
from eights.server.line import Line
from eights.server.state import Entry, TableState

MAX_TABS: Final = 20


class Audience:
    def __init__(self, id: str, state: TableState, grace: float, max_spectators: int) -> None:
        self._id, self._state, self._grace, self._max_spectators = id, state, grace, max_spectators
        self._feed: Feed | None = None
        self._followers: dict[str | None, Follower] = {}  # By token; None is the spectators.

    def __bool__(self) -> bool:
        return bool(self._followers)

    def add(self, token: str | None, line: Line) -> None:
        member = None if token is None else self._state.room.holder(token).id
        follower = self._followers.get(token) or Follower(member)
        if token is None and len(follower.lines) >= self._max_spectators:
            raise RefusedError(429, "This table has as many spectators as it can take.")
        if token is not None and len(follower.lines) >= MAX_TABS:
            follower.lines.pop(0).end(RefusedError(429, "This seat is open in too many tabs."))
        if self._feed is None or not self._followers:
            self._feed = Feed(self._id, self._state, self._grace)
        line.write(self._feed.whole(follower))
        follower.lines.append(line)
        self._followers[token] = follower

    def discard(self, token: str | None, line: Line) -> None:
        follower = self._followers.get(token)
        if follower and line in follower.lines:
            follower.lines.remove(line)
            if not follower.lines:
                del self._followers[token]

    def tell(self, entry: Entry) -> None:
        if entry.room:
            tokens = {member.token for member in entry.room.members}
            for token in self._followers.keys() - tokens - {None}:
                self._end(token, RefusedError(401, "This device no longer has a seat here."))
        if self._feed and self._followers:
            self._feed.tell(entry, list(self._followers.values()))

    def dismiss(self, reason: RefusedError) -> None:
        for token in list(self._followers):
            self._end(token, reason)

    def _end(self, token: str | None, reason: RefusedError) -> None:
        for line in self._followers.pop(token).lines:
            line.end(reason)
