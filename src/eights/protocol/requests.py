"""What a client may send."""

from typing import Annotated, Any, Final, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from eights.engine.moves import MAX_MOVE_LENGTH
from eights.engine.proof.shuffle import MAX_SALT_LENGTH

MAX_MESSAGE_BYTES: Final = 64 * 1024

REACTIONS: Final = {
    "clap": "👏",
    "laugh": "😄",
    "wow": "😮",
    "ouch": "😖",
    "think": "🤔",
    "thanks": "🙏",
}

PLAY: Final = ("move", "start", "ready")  # The actions that a game is made of.

_Text = Annotated[str, Field(max_length=200)]
_Number = Annotated[int, Field(ge=-(2**53), le=2**53)]
_PerSeat = Annotated[list[_Text], Field(max_length=10)]


class _Message(BaseModel):
    model_config = ConfigDict(strict=True)


class TableSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    turn_seconds: Annotated[int, Field(ge=0, le=600)] = 0
    stand_ins: bool = True
    bot_speed: Literal["slow", "normal", "fast", "instant"] = "normal"
    hints: bool | None = None
    locked: bool = False  # Nobody new can sit down, or ask to.


class _Arrival(_Message):
    player_key: _Text | None = None
    program: bool = False  # Shown as one, and sent its view on each turn.


class NewTable(_Arrival):
    name: _Text = "North"
    rules: dict[str, Any] = {}
    guests: _PerSeat = []
    bots: _PerSeat = []
    settings: TableSettings = TableSettings()
    start: bool = False


class NewSeat(_Arrival):
    name: _Text | None = None
    bot: _Text | None = None
    guest: bool = False
    replace: _Number | None = None
    late: bool = False  # If the game has started, ask the host to start it again with this seat.


class NewMove(_Message):
    move: Annotated[str, Field(max_length=MAX_MOVE_LENGTH)]
    version: _Number


class WrittenRules(_Message):
    rules: dict[str, Any]


class Claim(_Message):
    key: _Text
    keep_seats: bool = False  # Add the link's seats to those of the bearer token.
    program: bool = False


class KnownTable(_Message):
    table: _Text
    token: _Text


class KnownTables(_Message):
    tables: Annotated[list[KnownTable], Field(max_length=50)]


class NewPlayer(_Message):
    name: _Text
    listed: bool = False  # On the leaderboard.
    invitation: _Text | None = None  # From the owner of a server that is for members.
    program: bool = False


class ProfileChange(_Message):
    name: _Text | None = None
    listed: bool | None = None  # On the leaderboard.
    program: Literal[True] | None = None  # It cannot be taken back.


class SavedRules(_Message):
    value: dict[str, Any]
    base: dict[str, Any] | None = None  # What `value` was made from. Only the difference is saved.


class FindGame(_Message):
    preset: _Text
    players: _Number = 2
    bot: _Text | None = None  # Play this level at once, for a rating on the ladder.
    program: bool = False  # Marks the profile as a program's.
    brings_salt: bool = False  # Be given the table before the deal, which then waits for a salt.


class NewTournament(_Message):
    name: Annotated[str, Field(max_length=60)] = ""
    rules: dict[str, Any] = {}
    table_size: Annotated[int, Field(ge=2, le=10)] = 4
    games: Annotated[int, Field(ge=1, le=20)] = 3
    turn_seconds: Annotated[int, Field(ge=5, le=600)] = 30
    bots: bool = False  # They fill the tables that would be smaller.
    season: Annotated[str, Field(max_length=60)] = ""  # A name among this organiser's.


class _Action(_Message):
    id: _Number | _Text | None = None


class MakeMove(_Action, NewMove):
    type: Literal["move"] = "move"


class Start(_Action):
    type: Literal["start"] = "start"


class Ready(_Action):
    type: Literal["ready"] = "ready"
    ready: bool = True


class GoOn(_Action):
    type: Literal["go_on"] = "go_on"
    version: _Number


class Salt(_Action):
    type: Literal["salt"] = "salt"
    salt: Annotated[str, Field(max_length=MAX_SALT_LENGTH)]
    commitment: _Text | None = None  # Of the deal that it is meant for.


class Back(_Action):
    type: Literal["back"] = "back"


class PlayAgain(_Action):
    type: Literal["rematch", "lobby"]


class SetRules(_Action, WrittenRules):
    type: Literal["rules"] = "rules"


class SetSettings(_Action):
    type: Literal["settings"] = "settings"
    settings: TableSettings


class SetBot(_Action):
    type: Literal["bot"] = "bot"
    bot: _Text
    seat: _Number | None = None
    name: _Text | None = None  # Whom the sender saw in that seat.
    idempotency_key: _Text | None = None  # With the same one again, no second bot is added.


class Rename(_Action):
    type: Literal["rename"] = "rename"
    name: _Text
    seat: _Number | None = None


class Remove(_Action):
    type: Literal["remove"] = "remove"
    seat: _Number | None = None
    name: _Text | None = None


class Admit(_Action):
    type: Literal["admit"] = "admit"
    member: _Number
    allow: bool


class Leave(_Action):
    type: Literal["leave"] = "leave"


class React(_Action):
    type: Literal["react"] = "react"
    reaction: _Text


class CheckMove(_Action, NewMove):
    """Answered as the move would be, but never made."""

    type: Literal["check"] = "check"


class Hello(_Action):
    type: Literal["hello"] = "hello"
    token: _Text | None = None
    lang: _Text | None = None
    lean: bool = False


class Ping(_Action):
    type: Literal["ping"] = "ping"


HostAction = Start | PlayAgain | SetRules | SetSettings | SetBot | Remove | Admit
Action = MakeMove | Ready | GoOn | Back | Salt | Rename | Leave | React | HostAction
SocketRequest = Action | CheckMove | Hello | Ping

_SOCKET_REQUEST: TypeAdapter[SocketRequest] = TypeAdapter(
    Annotated[SocketRequest, Field(discriminator="type")]
)


def parse_request(data: str | bytes) -> SocketRequest:
    """Raises pydantic's ValidationError."""
    request: SocketRequest = _SOCKET_REQUEST.validator.validate_json(data)
    return request
