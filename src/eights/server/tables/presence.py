"""Who is connected to this server, and the entry that tells the other servers so."""

from collections import Counter
from collections.abc import Set
from typing import Final, NamedTuple

from eights.server.tables.entries import Entry
from eights.server.tables.room import ConnectionKind, Member, Room

POLL_SECONDS: Final = 60  # How long one request of a script counts as being present.
# A table that is empty for less than this keeps its clocks running, so that a reload buys no time.
SHORT_BREAK_SECONDS: Final = 30


class Servers(NamedTuple):
    """What the heartbeats say. A server that crashes cannot take back its connections."""

    running: Set[str]  # Certainly: only their connections show that a table's clock may run.
    alive: Set[str]  # Possibly: the connections of all others are dropped.


class Presence:
    def __init__(self, server: str, started_at: float) -> None:
        self.server = server
        self._started_at = started_at  # The server's.
        self.sockets: Counter[int | None] = Counter()  # By member; None is the spectators.
        self.polled_until: dict[int | None, float] = {}
        self._silent_servers: set[str] = set()
        self._dead_servers: set[str] = set()
        self._failed_at: float | None = None
        self._agrees_with: Room | None = None

    def poll(self, member: Member, now: float) -> None:
        if not self.sockets[member.id]:
            self.polled_until[member.id] = now + POLL_SECONDS
            self._agrees_with = None

    def connect(self, member: int | None) -> None:
        """A socket ends a member's polling, so that closing the page is leaving at once."""
        self.sockets[member] += 1
        self.polled_until.pop(member, None)
        self._agrees_with = None

    def disconnect(self, member: int | None) -> None:
        self.sockets[member] -= 1
        self._agrees_with = None

    def interrupt(self, now: float) -> None:
        """A write failed. Nobody could act, so the table's waits must start afresh."""
        self._failed_at = now

    def review(self, room: Room, servers: Servers | None, now: float) -> bool:
        """Note the polls that ran out and the servers that stopped, if known. Is there news?"""
        lapsed = [member for member, until in self.polled_until.items() if until <= now]
        for member in lapsed:
            del self.polled_until[member]
        connected = {server for member in room.members for server in member.connections} - {
            self.server
        }
        silent_before = self._silent_servers
        self._silent_servers = connected - servers.running if servers else set()
        self._dead_servers = connected - servers.alive if servers else set()
        if lapsed or self._dead_servers:
            self._agrees_with = None
        return self._silent_servers != silent_before or self.has_news(room)

    def is_attended(self, room: Room) -> bool:
        """Whether a seated member is connected to a server that is running."""
        if not self._silent_servers:
            return room.is_attended
        return any(member.connections.keys() - self._silent_servers for member in room.seated)

    def has_news(self, room: Room) -> bool:
        return self._is_interrupted(room) or not self.is_stored(room)

    def is_stored(self, room: Room) -> bool:
        """Whether the room's connections are up to date."""
        # This is asked after every move, and most moves leave the same room object in place.
        if room is not self._agrees_with:
            if any(self._connections(member) != member.connections for member in room.members):
                return False
            self._agrees_with = room
        return True

    def entry(self, stored: Room, now: float) -> Entry | None:
        """The entry that stores the news, if there is any."""
        if not self.has_news(stored):
            return None
        room = stored.draft()
        for member in room.members:
            connections = self._connections(member)
            if connections:
                member.absent = member.is_expected = False
            elif member.connections:
                member.left_at = now
            member.connections = connections
        is_back = room.is_attended and not self.is_attended(stored)
        if self._is_interrupted(stored) or (is_back and not self._is_short_break(stored, now)):
            room.resumed_at = now
        if room.is_attended:
            room.emptied_at = 0
        elif stored.is_attended and not self._dead_servers:
            room.emptied_at = now
        # A server that was only slow puts its connections back, and they must not be dropped again.
        self._dead_servers = set()
        return Entry(room=room)

    def _is_short_break(self, room: Room, now: float) -> bool:
        """A restart of the server is nobody's own doing, so it never is one."""
        return room.emptied_at > max(self._started_at, now - SHORT_BREAK_SECONDS)

    def _is_interrupted(self, room: Room) -> bool:
        return self._failed_at is not None and room.resumed_at < self._failed_at

    def _connections(self, member: Member) -> dict[str, ConnectionKind]:
        connections = {
            server: link
            for server, link in member.connections.items()
            if server != self.server and server not in self._dead_servers
        }
        if self.sockets[member.id]:
            connections[self.server] = "socket"
        elif member.id in self.polled_until:
            connections[self.server] = "poll"
        return connections
