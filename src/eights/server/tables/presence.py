"""Who is connected to this server, and the entry that tells the other servers so."""

from collections import Counter
from typing import Final

from eights.server.tables.room import Link, Member, Room
from eights.server.tables.state import Entry

POLL_SECONDS: Final = 60  # How long one request of a script counts as being present.


class Presence:
    def __init__(self, server: str) -> None:
        self.server = server
        self.sockets: Counter[int | None] = Counter()  # By member; None is the spectators.
        self.polled_until: dict[int | None, float] = {}
        self._dead_servers: set[str] = set()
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

    def review(self, room: Room, live: set[str] | None, now: float) -> bool:
        """Note the polls that ran out and the servers that are not `live`. Is there news?"""
        lapsed = [member for member, until in self.polled_until.items() if until <= now]
        for member in lapsed:
            del self.polled_until[member]
        linked = {server for member in room.members for server in member.links}
        self._dead_servers = linked - live if live else set()
        if lapsed or self._dead_servers:
            self._agrees_with = None
        return not self.is_stored(room)

    def is_stored(self, room: Room) -> bool:
        # This is asked after every move, and a move leaves the same room object in place.
        if room is not self._agrees_with:
            if any(self._links(member) != member.links for member in room.members):
                return False
            self._agrees_with = room
        return True

    def entry(self, stored: Room, now: float) -> Entry | None:
        """The entry that brings the stored links up to date, if they are not."""
        if self.is_stored(stored):
            return None
        room = stored.draft()
        for member in room.members:
            links = self._links(member)
            if links:
                member.absent = False
            elif member.links:
                member.left_at = now
            member.links = links
        was_attended = any(member.links.keys() - self._dead_servers for member in stored.seated)
        if room.is_attended and not was_attended:
            room.resumed_at = now
        # One verdict serves once. A server that was only slow puts its links back, and they stay.
        self._dead_servers = set()
        return Entry(room=room)

    def _links(self, member: Member) -> dict[str, Link]:
        links = {
            server: link
            for server, link in member.links.items()
            if server != self.server and server not in self._dead_servers
        }
        if self.sockets[member.id]:
            links[self.server] = "socket"
        elif member.id in self.polled_until:
            links[self.server] = "poll"
        return links
