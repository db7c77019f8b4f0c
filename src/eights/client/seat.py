"""A seat at a server's table: its requests, and a socket that follows the table and reconnects."""

import json
import re
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from typing import Any, Final, NamedTuple, Self, TypeVar
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import Request, getproxies, proxy_bypass, urlopen

from pydantic import BaseModel, ValidationError

from eights.catalogue import Message, current_language, render
from eights.catalogue.plain import printable
from eights.client.background import in_thread
from eights.engine.errors import EightsError
from eights.engine.record import MAX_RECORD_BYTES
from eights.protocol import requests
from eights.protocol.messages import parse_message, updated
from eights.protocol.views import State

_Found = TypeVar("_Found")

# How long a server may be away, as for a restart, before the seat is given up.
PATIENCE_SECONDS: Final = 300.0
_RETRY_SECONDS: Final = 1.0
_ANSWER_SECONDS: Final = 30.0
_TRIES_TO_SIT: Final = 3
_LINK = re.compile(
    r"(?P<server>https?://[!-\"$-~]+?)/?(?:#/t/(?P<table>[\w-]+)(?:/seat/(?P<key>[\w-]+))?/?)?",
    re.ASCII | re.IGNORECASE,
)


class ServerRefusalError(EightsError):
    def __init__(self, detail: str, status: int = 0) -> None:
        super().__init__(printable(detail[:500]))
        self.status = status


class Address(NamedTuple):
    server: str
    table: str
    key: str | None = None  # From a private link, which hands over a seat.

    @classmethod
    def parse(cls, link: str, code: str | None = None) -> Self:
        """From an invitation, or from a server's address and a table's code."""
        found = _matched(link)
        if not (found["table"] or code):
            raise EightsError(Message("remote.not_a_link", text=link))
        server = _after_redirects(found["server"])
        table = found["table"] or ask(server, f"codes/{quote(code or '', safe='')}")["table"]
        return cls(server, table, found["key"])

    @property
    def link(self) -> str:
        return f"{self.server}/#/t/{self.table}"


def server_in(link: str) -> str:
    """The server's address, from that or from any invitation to it."""
    return _after_redirects(_matched(link)["server"])


def _matched(link: str) -> re.Match[str]:
    text = link.strip()
    if found := _LINK.fullmatch(text if "://" in text else f"http://{text}"):
        return found
    raise EightsError(Message("remote.not_a_link", text=link))


def _proxy_for(server: str) -> str | None:
    """The one that urllib uses. Left to itself, websockets would choose by other rules."""
    url = urlsplit(server)
    proxy = None if proxy_bypass(url.netloc) else getproxies().get(url.scheme)
    if proxy and proxy.lower().startswith("socks"):
        raise EightsError(Message("remote.socks", variable=f"{url.scheme}_proxy"))
    return proxy and (proxy if "://" in proxy else f"http://{proxy}")


def _after_redirects(server: str) -> str:
    """Where the server really is, as when http leads to https. Only a GET can be sent on."""
    path = "/api/languages"
    # If this fails, the first real request says why.
    with suppress(OSError, HTTPException, ValueError):
        _proxy_for(server)
        with urlopen(server + path, timeout=_ANSWER_SECONDS) as answer:
            reached: str = answer.url
        is_as_safe = reached.startswith("https:") or not server.lower().startswith("https:")
        if reached.endswith(path) and is_as_safe:
            return reached.removesuffix(path)
    return server


def ask(
    server: str,
    path: str,
    body: BaseModel | None = None,
    token: str | None = None,
    idempotency_key: str | None = None,
) -> Any:
    """One request to the table API. No answer at all is a refusal with the status 0."""
    url = f"{server}/api/{path}{'&' if '?' in path else '?'}lang={current_language()}"
    data = None if body is None else body.model_dump_json(exclude_none=True).encode()
    try:
        request = Request(url, data)
        request.add_header("Content-Type", "application/json")
        if token:
            request.add_unredirected_header("Authorization", f"Bearer {token}")
        if idempotency_key:
            request.add_unredirected_header("Idempotency-Key", idempotency_key)
        with urlopen(request, timeout=_ANSWER_SECONDS) as answer:
            return json.loads(answer.read(MAX_RECORD_BYTES))
    except HTTPError as error:
        with error, suppress(OSError, ValueError, KeyError, TypeError):
            detail = json.loads(error.read(MAX_RECORD_BYTES))["detail"]
            raise ServerRefusalError(str(detail), error.code) from None
        raise ServerRefusalError(_words("remote.not_eights", server), error.code) from None
    except (OSError, HTTPException):
        raise ServerRefusalError(_words("remote.unreachable", server)) from None
    except ValueError:
        raise EightsError(Message("remote.not_eights", server=printable(server))) from None


def sit_down(
    address: Address, name: str, *, is_program: bool = False, player_key: str | None = None
) -> str:
    """Take a seat, and give its token. If the answer is lost, asking again takes no second one."""
    request: BaseModel
    if address.key:
        route, request = "claim", requests.Claim(key=address.key, program=is_program)
    else:
        route, request = (
            "seats",
            requests.NewSeat(name=name[:200], program=is_program, player_key=player_key),
        )
    path, key = f"tables/{address.table}/{route}", secrets.token_hex(16)
    for tries_left in reversed(range(_TRIES_TO_SIT)):
        try:
            answer = ask(address.server, path, request, idempotency_key=key)
            break
        except ServerRefusalError as error:
            if error.status not in (0, 502, 504) or not tries_left:
                raise
    return str(answer["token"])


class Seat:
    """Follows the table until it is closed. `state` is the latest that the server has sent."""

    def __init__(self, address: Address, token: str) -> None:
        self.address, self._token = address, token
        self.state: State = {}
        self.pushed: tuple[int, Any] | None = None  # A program's last view, with its version.
        self.is_connected = False
        self._failure: EightsError | None = None
        self._changed = threading.Condition()
        self._hang_up: Callable[[], None] = lambda: None
        in_thread(self._follow)
        self.wait_for(lambda: self.state)

    def wait_for(self, condition: Callable[[], _Found | None]) -> _Found:
        """The condition's first true value. Raises if the seat is lost first."""
        with self._changed:
            while not (found := condition()):
                if self._failure:
                    raise self._failure
                # With no time limit, Ctrl-C would not get through on Windows.
                self._changed.wait(_RETRY_SECONDS)
        return found

    def ask(self, path: str = "", body: BaseModel | None = None) -> Any:
        """A request about this table, repeated while the server is away or busy.

        Repeating is safe: a move names its version, so it cannot be made twice.
        """
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                server, table, _ = self.address
                return ask(server, f"tables/{table}{path}", body, self._token)
            except ServerRefusalError as error:
                is_passing = error.status in (0, 429, 502, 503, 504)
                if not is_passing or self._failure or time.monotonic() > give_up_at:
                    raise
            time.sleep(_RETRY_SECONDS)

    def attempt(self, action: BaseModel) -> None:
        """An action that does no harm if the table has moved on from it."""
        try:
            self.ask("/actions", action)
        except ServerRefusalError as error:
            if error.status != 409:
                raise

    def close(self) -> None:
        self._fail(EightsError(Message("remote.left")))
        self._hang_up()

    def _follow(self) -> None:
        """However this thread ends, nobody may be left waiting for it."""
        try:
            self._stay_connected()
        finally:
            self._fail(ServerRefusalError(_words("remote.lost", self.address.server)))

    def _stay_connected(self) -> None:
        from websockets.exceptions import ConnectionClosed, WebSocketException
        from websockets.sync.client import connect

        server, table, _ = self.address
        url = f"ws{server[4:].lower()[:1]}{server[5:]}/api/tables/{table}/socket"
        hello = requests.Hello(token=self._token, lang=current_language(), lean=True)
        heard_at = time.monotonic()
        while not self._failure:
            try:
                with connect(url, proxy=_proxy_for(server), max_size=MAX_RECORD_BYTES) as socket:
                    self._hang_up = socket.close
                    socket.send(hello.model_dump_json(exclude_none=True))
                    while not self._failure:
                        self._take_in(socket.recv(), socket.send)
            except ConnectionClosed as closed:
                # The server adds 4000 to the HTTP status that it would give.
                if closed.rcvd and 4400 <= closed.rcvd.code < 4429:
                    self._fail(ServerRefusalError(closed.rcvd.reason, closed.rcvd.code - 4000))
            except ValidationError:
                self._fail(EightsError(Message("remote.not_eights", server=printable(server))))
            except (OSError, WebSocketException):
                pass
            if self.is_connected:
                heard_at, self.is_connected = time.monotonic(), False
            if not self.state or time.monotonic() > heard_at + PATIENCE_SECONDS:
                self._fail(ServerRefusalError(_words("remote.unreachable", server)))
            time.sleep(_RETRY_SECONDS)

    def _take_in(self, data: str | bytes, send: Callable[[str], None]) -> None:
        message = parse_message(data)
        with self._changed:
            before = self.state.get("table", {}).get("next_commitment")
            self.state, self.is_connected = updated(self.state, message), True
            if message["type"] == "view":
                self.pushed = (message["version"], message["view"])
            self._changed.notify_all()
        # Our own chance in the shuffle, so that the server cannot have chosen the deal.
        commitment = self.state["table"].get("next_commitment")
        if commitment and commitment != before:
            salt = requests.Salt(salt=secrets.token_hex(16), commitment=commitment)
            send(salt.model_dump_json(exclude_none=True))

    def _fail(self, error: EightsError) -> None:
        with self._changed:
            self._failure = self._failure or error
            self._changed.notify_all()


def _words(code: str, server: str) -> str:
    return render(Message(code, server=printable(server)))
