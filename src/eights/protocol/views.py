"""A table and its game as a client sees them. Cards are strings such as "10H"."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict  # Before Python 3.12, pydantic needs this one.

Stage = Literal["lobby", "playing", "finished"]
Presence = Literal["present", "away", "absent"]
WaitKind = Literal["turn", "deal", "rematch"]


class Wait(TypedDict):
    """Whom the game waits for, and until when. Times are on the server's clock."""

    kind: WaitKind
    seats: Sequence[int]
    deadline: float | None  # The table goes on by itself.
    go_on_at: float | None  # The others may go on without them.


class SeatInfo(TypedDict):
    name: str
    bot: str | None
    presence: Presence | None
    host: bool
    ready: bool
    stand_in: bool
    idle: bool
    inherited: bool  # Its holder came after the result that is on show.
    program: bool
    forfeits_at: float | None  # In a rated game, when this person loses for being away.
    hurried: bool  # This bot made its last move without its full search.


class SeatRequest(TypedDict):
    member: int
    seat: int | None  # A bot's, or None for a new seat in a new game.
    name: str
    deadline: float | None


class You(TypedDict):
    member: int
    seats: Sequence[int]
    host: bool
    idle: bool
    salt: str | None  # For the next deal.
    timeouts_left: int | None  # In a rated game. Running out of time at 0 loses it.


class TableInfo(TypedDict):
    id: str
    code: str
    stage: Stage
    game: int
    seats: Sequence[SeatInfo]
    settings: Mapping[str, Any]  # The fields of `requests.TableSettings`.
    hints: bool
    rated: bool
    tournament: str | None
    void: bool  # It was to be rated, and counts for nothing since someone never came.
    next_commitment: str | None
    grace_seconds: float
    requests: Sequence[SeatRequest]
    you: You | None


class Section(TypedDict):
    title: str
    sentences: Sequence[str]


class CardInfo(TypedDict):
    name: str
    points: int
    finish_times: int
    badge: str
    note: str


class Faces(TypedDict):
    """A deck of four colours: the names of its suits and ranks, and what ranks and cards show."""

    suits: Mapping[str, str]
    ranks: Mapping[str, str]
    shown: Mapping[str, Sequence[str | int]]  # A kind of face, and its number.


class RulesInfo(TypedDict):
    name: str
    settings: Mapping[str, Any]
    call_word: str
    scoring: str
    lowest_wins: NotRequired[bool]
    counts_points: NotRequired[bool]
    most_players: int
    table_sizes: NotRequired[Sequence[int]]
    quick_moves: NotRequired[Sequence[str]]
    faces: NotRequired[Faces]
    how_to_play: Sequence[Section]
    cards: Mapping[str, CardInfo]


class Selection(TypedDict):
    next: Sequence[str]
    call: bool
    refused: Mapping[str, str]


class Options(TypedDict):
    plays: Mapping[str, Selection]
    names_suit: Sequence[str]
    refused: NotRequired[Mapping[str, str]]  # Not in the lean protocol.
    forced: str | None
    # The rest are left out where they have nothing to say.
    next: NotRequired[Mapping[str, Sequence[str]]]
    not_last: NotRequired[Sequence[str]]
    call_from: NotRequired[int]
    demands: NotRequired[Mapping[str, Sequence[str]]]
    swaps: NotRequired[Mapping[str, Sequence[int]]]
    draw_on: NotRequired[bool]


class Offer(TypedDict, total=False):
    """A device's moves out of turn. The first two are in notation, with the seat."""

    catch: str
    call: str
    cut_in: Options


class Event(TypedDict):
    kind: str
    seat: NotRequired[int]
    cards: NotRequired[Sequence[str]]
    suit: NotRequired[str]
    count: NotRequired[int]
    reason: NotRequired[str]
    other: NotRequired[int]
    rank: NotRequired[str]


class Sentence(TypedDict):
    text: str
    spoken: str


class LogEntry(Event, Sentence):
    pass


class Result(TypedDict):
    went_out: int | None
    out: NotRequired[Sequence[int]]
    blocked: str | None
    hands: Sequence[Sequence[str]]
    held: Sequence[int]
    points: Sequence[int]
    totals: Sequence[int]
    eliminated: Sequence[int]
    players: NotRequired[Sequence[str]]  # On the socket: who played that round.


class _Position(TypedDict, total=False):
    table: TableInfo
    version: int
    wait: Wait | None
    players: Sequence[str]
    seat: int | None
    hand: Sequence[str]
    counts: Sequence[int]
    top: str | None
    suit: str | None
    named: str | None
    stock: int
    turn: int | None
    direction: int
    debt: int
    halted: bool
    halts: int
    or_rank: bool
    demand: str | None
    demander: int | None
    can_challenge: bool
    sent_back_by: int | None
    exposed: int | None
    open_to_cut_ins: bool
    can_cut_in: bool
    waits: Sequence[int]
    out: Sequence[int]
    drawn: int
    called: Sequence[bool]
    levels: Sequence[int]
    wild: Sequence[str]
    playable: Sequence[str]
    can_draw: bool
    can_pass: bool
    round: int
    dealer: int | None
    active: Sequence[int]
    scores: Sequence[int]
    round_over: bool
    game_over: bool
    winners: Sequence[int]
    results: Sequence[Result]


class State(_Position, total=False):
    """The socket's state. A game has every key, the lobby four, and an update what changed."""

    rules: RulesInfo
    deadline: float | None
    under: Sequence[str]
    matches: Sequence[str]
    anything: bool
    options: Options | None
    offer: Offer | None  # Only where the rules have moves out of turn.
    partners: Sequence[int | None]
    reckoning: Sequence[Sentence] | None
    verdict: str | None
    log: Sequence[LogEntry]


class SeatView(_Position):
    """The answer of `GET api/tables/{table}`: an outside bot's view, with the table around it."""

    rules: Mapping[str, Any]
    next_commitment: str | None
    legal_moves: Sequence[str]
    pile: Sequence[str]
    history: Sequence[tuple[int, str]]
    events: Sequence[Event]
    since: NotRequired[int]  # `history`, `events` and `results` hold what came after this version.


class Summary(TypedDict):
    table: str
    stage: Stage
    name: str
    players: Sequence[str]
    round: int
    rated: bool
    your_turn: bool
    updated: float
    game: int
    seats: Sequence[int]
    scores: Sequence[int]
    winners: Sequence[int]
    scoring: str
    wait: Wait | None
    rematch: bool


class Refusal(TypedDict):
    detail: str
    code: str
    params: Mapping[str, Any]


def completed(known: dict[str, Any], recent: dict[str, Any]) -> dict[str, Any]:
    """A whole `SeatView`, from an earlier one and the answer to `?since=` its version."""
    view = dict(recent)
    if view.pop("since", None) is not None and known["table"]["game"] == view["table"]["game"]:
        in_round = ("history", "events") if known["round"] == view["round"] else ()
        view |= {key: known[key] + view[key] for key in ("results", *in_round)}
    return view
