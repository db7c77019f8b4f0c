"""What the server sends on a table's socket, and how a client keeps its state from that."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from eights.protocol.views import LogEntry, Refusal, Result, State

Proxy = Literal["timer", "stand-in"]  # Why a bot moved for a person.


class WholeState(TypedDict):
    type: Literal["state"]
    state: State
    now: float


class Own(TypedDict):
    """What one member is told beyond the public update. Its log replaces the public one."""

    set: State
    log: NotRequired[Sequence[LogEntry]]


class Update(TypedDict):
    type: Literal["update"]
    set: State
    log: NotRequired[Sequence[LogEntry]]
    results: NotRequired[Sequence[Result]]
    by: NotRequired[Proxy]
    own: NotRequired[Own]  # Only in the lean protocol.


class YourMove(TypedDict):
    """For a seat that was taken as a program: an outside bot's view, whenever it has a move."""

    type: Literal["view"]
    version: int
    view: dict[str, Any]


class Reaction(TypedDict):
    type: Literal["reaction"]
    seat: int
    reaction: str


class Done(TypedDict):
    type: Literal["done"]
    id: int | str


class Refused(Refusal):
    type: Literal["refused"]
    id: int | str | None
    status: int


class Pong(TypedDict):
    type: Literal["pong"]
    now: float


ServerMessage = WholeState | Update | YourMove | Reaction | Done | Refused | Pong


def parse_message(data: str | bytes) -> ServerMessage:
    """Keys that this version does not know are left out. Raises pydantic's ValidationError."""
    return _adapter().validate_json(data, strict=True)


def merged(public: Update, own: Own) -> Update:
    """The update with a member's own part laid over it."""
    update = public.copy()
    update["set"] = public["set"] | own["set"]
    if "log" in own:
        update["log"] = own["log"]
    return update


def updated(state: State, message: ServerMessage) -> State:
    """The state after a message. Neither is changed."""
    if message["type"] == "state":
        return message["state"]
    if message["type"] != "update":
        return state
    if "own" in message:
        message = merged(message, message["own"])
    state = state | message["set"]
    if "log" in message:
        state["log"] = [*state["log"], *message["log"]]
    if "results" in message:
        state["results"] = [*state["results"], *message["results"]]
    return state


@cache
def _adapter() -> TypeAdapter[ServerMessage]:
    return TypeAdapter(Annotated[ServerMessage, Field(discriminator="type")])
