"""Who is at a table, and how the host has set it. It is stored whole whenever it changes."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from eights.engine.game import MAX_NAME_LENGTH, player_name
from eights.server.errors import RefusedError, not_a_member

Link = Literal["socket", "poll"]

_BOT_NAMES = ("East", "South", "West", "North", "North-east", "South-east", "South-west")


class TableSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    turn_seconds: Annotated[int, Field(ge=0, le=600)] = 0
    stand_ins: bool = True
    bot_speed: Literal["slow", "normal", "fast", "instant"] = "normal"
    hints: bool | None = None


@dataclass(slots=True)
class Member:
    """The holder of a token: one device, with any number of seats."""

    id: int
    token: str  # A digest, like the key.
    left_at: float  # When it joined, or its last link went.
    key: str | None = None  # Moves the member to another device.
    links: dict[str, Link] = field(default_factory=dict)  # By server.
    absent: bool = False  # Away for longer than the grace period.
    ready: bool = False
    wants: tuple[int, str] | None = None  # A bot's seat, and the name to take it under.

    @property
    def presence(self) -> str:
        return "present" if self.links else "absent" if self.absent else "away"


@dataclass(slots=True)
class Seat:
    name: str
    member: int | None = None
    bot: str | None = None


@dataclass(slots=True)
class Room:
    code: str
    settings: TableSettings
    game: int = 1
    members: list[Member] = field(default_factory=list)  # In order of arrival.
    seats: list[Seat] = field(default_factory=list)
    admitted: int = 0  # Members so far, so that no id is used twice.
    resumed_at: float = 0  # Timers and grace periods count from no earlier than this.

    @property
    def seated(self) -> list[Member]:
        return [member for member in self.members if member.wants is None]

    @property
    def is_attended(self) -> bool:
        return any(member.links for member in self.seated)

    @property
    def is_on_screen(self) -> bool:
        """Someone follows it in a browser, as opposed to polling it from a script."""
        return any("socket" in member.links.values() for member in self.seated)

    @property
    def host(self) -> int | None:
        """The earliest arrival who is not absent, so the table's maker gets the place back."""
        host = min(self.seated, key=lambda member: member.absent, default=None)
        return host.id if host else None

    @property
    def has_hints(self) -> bool:
        if self.settings.hints is None:
            return sum(seat.bot is None for seat in self.seats) == 1
        return self.settings.hints

    def draft(self) -> "Room":
        """A copy to edit. The room itself changes only when an entry is applied."""
        members = [replace(member, links=dict(member.links)) for member in self.members]
        return replace(self, members=members, seats=[replace(seat) for seat in self.seats])

    def member(self, id: int | None) -> Member:
        for member in self.members:
            if member.id == id:
                return member
        raise not_a_member()

    def holder(self, token: str) -> Member:
        """The member whose token has this digest."""
        for member in self.members:
            if member.token == token:
                return member
        raise not_a_member()

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise RefusedError(422, f"There is no seat {number} at this table.")
        return self.seats[number]

    def seats_of(self, member: int | None) -> list[int]:
        if member is None:
            return []
        return [number for number, seat in enumerate(self.seats) if seat.member == member]

    def has_stand_in(self, seat: Seat) -> bool:
        return seat.bot is None and self.settings.stand_ins and self.member(seat.member).absent

    def admit(self, token: str, now: float) -> Member:
        self.members.append(Member(self.admitted, token, now))
        self.admitted += 1
        return self.members[-1]

    def free_name(self, request: str, but: Seat | None = None) -> str:
        """The name, with a number after it if another seat has it."""
        taken = {seat.name.casefold() for seat in self.seats if seat is not but}
        name = request = player_name(request)
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{request[: MAX_NAME_LENGTH - 3]} {number}"
        return name

    def bot_name(self) -> str:
        unused = (name for name in _BOT_NAMES if self.free_name(name) == name)
        return self.free_name(next(unused, "North-west"))


def digest(secret: str) -> str:
    """Tokens are long and random, so one fast hash is enough to keep them out of the database."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
