"""What a client may send."""

from typing import Annotated, Any, Final, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from eights.server.errors import malformed
from eights.server.tables.room import TableSettings

MAX_MESSAGE_BYTES: Final = 64 * 1024

REACTIONS: Final = {
    "clap": ("👏", "Well played"),
    "laugh": ("😄", "Ha!"),
    "wow": ("😮", "Wow"),
    "ouch": ("😖", "Ouch"),
    "think": ("🤔", "Let me think"),
    "thanks": ("🙏", "Thanks"),
}

_Text = Annotated[str, Field(max_length=200)]
_Number = Annotated[int, Field(ge=-(2**53), le=2**53)]
_PerSeat = Annotated[list[_Text], Field(max_length=10)]


class _Message(BaseModel):
    model_config = ConfigDict(strict=True)


class NewTable(_Message):
    name: _Text = "North"
    rules: dict[str, Any] = {}
    guests: _PerSeat = []
    bots: _PerSeat = []
    settings: TableSettings = TableSettings()
    start: bool = False


class NewSeat(_Message):
    name: _Text | None = None
    bot: _Text | None = None
    guest: bool = False
    replace: _Number | None = None


class NewMove(_Message):
    move: _Text
    version: _Number


class WrittenRules(_Message):
    rules: dict[str, Any]


class Claim(_Message):
    key: _Text


class KnownTable(_Message):
    table: _Text
    token: _Text


class KnownTables(_Message):
    tables: Annotated[list[KnownTable], Field(max_length=50)]


class _Action(_Message):
    id: _Number | _Text | None = None


class MakeMove(_Action, NewMove):
    type: Literal["move"] = "move"


class Start(_Action):
    type: Literal["start"] = "start"


class Ready(_Action):
    type: Literal["ready"]
    ready: bool = True


class PlayAgain(_Action):
    type: Literal["rematch", "lobby"]


class SetRules(_Action, WrittenRules):
    type: Literal["rules"]


class SetSettings(_Action):
    type: Literal["settings"]
    settings: TableSettings


class SetBot(_Action):
    type: Literal["bot"] = "bot"
    bot: _Text
    seat: _Number | None = None


class Rename(_Action):
    type: Literal["rename"]
    name: _Text
    seat: _Number | None = None


class Remove(_Action):
    type: Literal["remove"]
    seat: _Number


class Admit(_Action):
    type: Literal["admit"]
    member: _Number
    allow: bool


class Leave(_Action):
    type: Literal["leave"]


class React(_Action):
    type: Literal["react"]
    reaction: _Text


class Hello(_Action):
    type: Literal["hello"]
    token: _Text | None = None


class Ping(_Action):
    type: Literal["ping"]


HostAction = Start | PlayAgain | SetRules | SetSettings | SetBot | Remove | Admit
Play = MakeMove | Start | Ready  # The actions that a game is made of.
Action = MakeMove | Ready | Rename | Leave | React | HostAction
SocketMessage = Action | Hello | Ping

_SOCKET_MESSAGE: TypeAdapter[SocketMessage] = TypeAdapter(
    Annotated[SocketMessage, Field(discriminator="type")]
)


def parse_message(data: str | bytes) -> SocketMessage:
    try:
        return _SOCKET_MESSAGE.validate_json(data)
    except ValidationError as errors:
        raise malformed(errors.errors(include_input=False)[0]) from None
