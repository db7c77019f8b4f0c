"""Who is at a table, and how the host has set it. It is stored whole whenever it changes."""

import hashlib
import secrets
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Annotated, Final, Literal, NamedTuple, TypeVar

from pydantic import AliasChoices, Field

from eights.catalogue import Message
from eights.engine.proof.shuffle import commitment_to
from eights.protocol.requests import TableSettings
from eights.protocol.views import Presence
from eights.server.errors import RefusedError

MISSES_TO_IDLE: Final = 2
TABLE_ID_LENGTH: Final = 24
MAX_DEPARTURES: Final = 12
MAX_REQUEST_KEYS: Final = 12
_SHORT_DIGITS = 16  # Of a digest: enough to tell a dozen apart.

# No vowels, so no words, and nothing that looks like another sign.
_CODE_SIGNS = "BCDFGHJKMNPQRTVWXZ23456789"
_CODE_LENGTH = 6

ConnectionKind = Literal["socket", "poll"]
# Rows up to format 2 call them links.
_ByServer = Annotated[
    dict[str, ConnectionKind], Field(validation_alias=AliasChoices("connections", "links"))
]
Departure = Literal[
    "declined",
    "removed",
    "withdrawn",
    "left",
    "moved",
    "unanswered",
    "taken",
    "missed",
    "forfeited",
    "closed",
]


class Player(NamedTuple):
    id: str
    key: str  # A digest.


@dataclass(slots=True)
class Member:
    """The holder of a token: one device, with any number of seats."""

    id: int
    token: str  # A digest, like the keys.
    left_at: float  # When it joined, or its last connection went.
    key: str | None = None  # Moves the member to another device.
    used_key: str | None = None  # Works again until the token that it gave is used.
    connections: _ByServer = field(default_factory=dict)
    absent: bool = False  # Away for longer than the grace period.
    misses: int = 0  # Waits that ran out while it was connected, since it last acted.
    ready: bool = False
    unreadied: int = 0  # How often it has taken `ready` back since the last deal.
    # A bot's seat or, with None, a new one, and the name to take it under.
    wants: tuple[int | None, str] | None = None
    player: Player | None = None  # The player's key does all that the token does.
    is_program: bool = False
    salt: str | None = None  # For the next deal.
    is_expected: bool = False  # It was seated by the server, and has not yet come to the table.
    timeouts: int = 0  # Turns whose time ran out, where those lead to a forfeit.

    @property
    def tokens(self) -> tuple[str, ...]:
        return (self.token, self.player.key) if self.player else (self.token,)

    @property
    def is_idle(self) -> bool:
        return self.misses >= MISSES_TO_IDLE

    @property
    def is_absent(self) -> bool:
        return self.absent or self.is_idle

    @property
    def is_present(self) -> bool:
        return bool(self.connections) and not self.is_idle

    @property
    def presence(self) -> Presence:
        return "present" if self.is_present else "absent" if self.is_absent else "away"


class Occupant(NamedTuple):
    name: str
    player: str | None
    bot: str | None
    left_as: int = 0  # 1 for the first to leave the game, 2 for the next. 0 if still there.


@dataclass(slots=True)
class Seat:
    name: str
    member: int | None = None
    bot: str | None = None
    taken_at: int | None = None  # The game's version when it last changed hands.
    hurried: bool = False  # Its bot made the last move without its full search.
    player: str | None = None  # Whose profile the seat's games go to.
    first: Occupant | None = None  # Who began this game in it, if it has changed hands.

    @property
    def dealt_to(self) -> Occupant:
        """Whom the game's result belongs to."""
        return self.first or Occupant(self.name, self.player, self.bot)


@dataclass(slots=True)
class Room:
    code: str
    settings: TableSettings
    game: int = 1
    members: list[Member] = field(default_factory=list)  # In order of arrival.
    seats: list[Seat] = field(default_factory=list)
    admitted: int = 0  # Members so far, so that no id is used twice.
    resumed_at: float = 0  # No wait counts from earlier than this.
    departures: dict[str, Departure] = field(default_factory=dict)  # Why tokens stopped working.
    next_seed: str | None = None  # Secret until the round that it deals is over.
    rated_as: str | None = None  # The preset, while this game is a rated one.
    ratings: tuple[tuple[float, float], ...] = ()  # Each seat's mu and sigma when it was paired.
    tournament: str | None = None  # The one that this game is a part of.
    is_void: bool = False  # This game has no result.
    emptied_at: float = 0  # When the last seated member disconnected, until one is back.
    settled_at: float = 0  # In the lobby, when the host last acted or someone sat down.
    request_keys: tuple[str, ...] = ()  # Of the last requests that must not be done twice.

    @property
    def has_forfeits(self) -> bool:
        """Whoever stays away loses, and no bot earns anything for them."""
        return self.rated_as is not None or self.tournament is not None

    @property
    def seated(self) -> list[Member]:
        return [member for member in self.members if member.wants is None]

    @property
    def is_attended(self) -> bool:
        return any(member.connections for member in self.members if member.wants is None)

    @property
    def is_on_screen(self) -> bool:
        """Someone follows it in a browser, as opposed to a script that plays."""
        people = (member for member in self.seated if not member.is_program)
        return any("socket" in person.connections.values() for person in people)

    @property
    def host(self) -> int | None:
        """The earliest arrival who is not absent, so the table's maker gets the place back."""
        host = min(self.seated, key=attrgetter("is_absent", "absent"), default=None)
        return host.id if host else None

    @property
    def next_commitment(self) -> str | None:
        return self.next_seed and commitment_to(self.next_seed)

    @property
    def has_hints(self) -> bool:
        if self.settings.hints is None:
            return sum(seat.bot is None for seat in self.seats) == 1
        return self.settings.hints

    def draft(self) -> "Room":
        """A copy to edit. The room itself changes only when an entry is applied."""
        room = _copy(self)
        room.members, room.seats = list(map(_copy, self.members)), list(map(_copy, self.seats))
        for member in room.members:
            member.connections = dict(member.connections)
        return room

    def member(self, id: int | None) -> Member:
        for member in self.members:
            if member.id == id:
                return member
        raise RefusedError(401, Message("seat.unknown"))

    def find(self, token: str | None) -> Member | None:
        """The member whose token, or player's key, has this digest."""
        for member in self.members:
            if member.token == token or (member.player and member.player.key == token):
                return member
        return None

    def holder(self, token: str) -> Member:
        if member := self.find(token):
            return member
        raise self.refusal_for(token)

    def refusal_for(self, token: str) -> RefusedError:
        """Why a token holds no seat."""
        why = self.departures.get(token[:_SHORT_DIGITS], "unknown")
        return RefusedError(401, Message(f"seat.{why}"))

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise RefusedError(422, Message("table.no_such_seat", seat=number))
        return self.seats[number]

    def seats_of(self, member: int | None) -> list[int]:
        if member is None:
            return []
        return [number for number, seat in enumerate(self.seats) if seat.member == member]

    def names(self, but: Seat | None = None) -> list[str]:
        return [seat.name for seat in self.seats if seat is not but]

    def has_stand_in(self, seat: Seat) -> bool:
        return seat.bot is None and self.settings.stand_ins and self.member(seat.member).is_absent

    def is_repeat(self, key: str | None) -> bool:
        """Whether a request with this idempotency key has been done. If not, it is noted."""
        if key is None:
            return False
        short = digest(key)[:_SHORT_DIGITS]
        if short in self.request_keys:
            return True
        self.request_keys = (*self.request_keys, short)[-MAX_REQUEST_KEYS:]
        return False

    def stop_counting(self, *, is_void: bool) -> None:
        """The game is no longer rated, or a part of a tournament."""
        self.rated_as, self.ratings, self.tournament, self.is_void = None, (), None, is_void

    def admit(self, token: str, now: float) -> Member:
        self.members.append(Member(self.admitted, token, now))
        self.admitted += 1
        return self.members[-1]

    def dismiss(self, member: Member, why: Departure) -> None:
        self.members.remove(member)
        self.retire_tokens(member, why)

    def retire_tokens(self, member: Member, why: Departure) -> None:
        retired = [(token[:_SHORT_DIGITS], why) for token in member.tokens]
        departures = [*self.departures.items(), *retired]
        self.departures = dict(departures[-MAX_DEPARTURES:])


_Part = TypeVar("_Part", Member, Seat, Room)
_FIELDS: Final = {kind: attrgetter(*kind.__match_args__) for kind in (Member, Seat, Room)}


def _copy(original: _Part) -> _Part:
    """Several times as fast as `dataclasses.replace` or `copy.copy`."""
    kind = type(original)
    return kind(*_FIELDS[kind](original))


def new_table_id() -> str:
    return secrets.token_hex(TABLE_ID_LENGTH // 2)


def new_code() -> str:
    return "".join(secrets.choice(_CODE_SIGNS) for _ in range(_CODE_LENGTH))


def digest(secret: str) -> str:
    """Tokens are long and random, so one fast hash is enough to keep them out of the database."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
