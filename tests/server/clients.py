"""The two kinds of client: a script that polls, and a browser that follows a socket."""

import json
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

import httpx
import pytest
from pydantic import TypeAdapter
from sqlalchemy import create_engine, text
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from eights.protocol.messages import parse_message, updated
from eights.protocol.views import Refusal, SeatView
from tests.server.process import eventually

WAIT_SECONDS = 60
HTTP = httpx.Client(timeout=WAIT_SECONDS, trust_env=False)
REFUSAL, SEAT_VIEW = TypeAdapter(Refusal), TypeAdapter(SeatView)


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response):
    """The status and the sentence of an error."""
    return response.status_code, REFUSAL.validate_json(response.text, strict=True)["detail"]


def metric(server, name, **query):
    lines = HTTP.get(f"{server.url}/metrics", params=query).text.splitlines()
    return sum(
        float(line.split()[-1]) for line in lines if line.startswith((f"{name} ", f"{name}{{"))
    )


def sql(database, statement, **values):
    """Run one statement behind the server's back."""
    if "://" in database:
        engine = create_engine(database.replace("postgresql:", "postgresql+psycopg:"))
    else:
        engine = create_engine(f"sqlite:///{database}")
    with engine.begin() as connection:
        result = connection.execute(text(statement), values)
        # A Row would abbreviate long values when printed, and hide them from a search.
        rows = list(map(tuple, result)) if result.returns_rows else None
    engine.dispose()
    return rows


def some_move(state):
    """A legal move, made only from what a socket's state offers. It stacks whenever it may."""
    if not state["playable"]:
        return "draw" if state["can_draw"] else "pass"
    options, cards = state["options"], state["playable"][:1]
    while (play := options["plays"][" ".join(sorted(cards))])["next"]:
        cards.append(play["next"][0])
    suit = ["H"] * (cards[-1] in options["names_suit"])
    return " ".join(["play", *cards, *suit, *["call"] * play["call"]])


def script_move(view):
    """A legal move from the HTTP view, under rules where only 8s are wild."""
    if not view["playable"]:
        return "draw" if view["can_draw"] else "pass"
    card = view["playable"][0]
    return f"play {card}{' H' * card.startswith('8')} call"


@dataclass(frozen=True)
class Member:
    """Someone at a table, or with no token a spectator."""

    base: str
    table: str
    token: str | None = None

    @classmethod
    def host(cls, base, **request):
        made = ok(HTTP.post(f"{base}/api/tables", json={"name": "North"} | request))
        return cls(base, made["table"], made["token"])

    @property
    def spectator(self):
        return replace(self, token=None)

    @property
    def url(self):
        return f"{self.base}/api/tables/{self.table}"

    def via(self, server):
        return replace(self, base=server.url)

    def get(self, path="", **params):
        return HTTP.get(self.url + path, params=params, headers=self._headers())

    def post(self, path, **body):
        return HTTP.post(self.url + path, json=body or None, headers=self._headers())

    def view(self):
        view = ok(response := self.get())
        assert SEAT_VIEW.validate_json(response.text, strict=True).keys() == view.keys()
        return view

    def act(self, type, **details):
        return self.post("/actions", type=type, **details)

    def move(self, move, version=None):
        version = self.view()["version"] if version is None else version
        return self.post("/moves", move=move, version=version)

    def invite(self, name="South", **details):
        """Another person, who has taken or asked for a seat."""
        return replace(self, token=ok(self.spectator.post("/seats", name=name, **details))["token"])

    @contextmanager
    def socket(self, lang=None, lean=False, **options):
        address = f"ws{self.url.removeprefix('http')}/socket"
        options = {"proxy": None, "max_queue": None, "open_timeout": WAIT_SECONDS} | options
        with connect(address, **options) as connection:
            with suppress(ConnectionClosed):
                hello = {"type": "hello", "token": self.token, "lang": lang}
                connection.send(json.dumps(hello | ({"lean": True} if lean else {})))
            yield Socket(connection)

    def _headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.messages = []
        self.state = {}

    def receive(self):
        self.messages.append(parse_message(self.connection.recv(WAIT_SECONDS)))
        self.state = updated(self.state, self.messages[-1])
        return self.messages[-1]

    def until(self, condition=bool):
        """The first state, from now on, that meets the condition."""
        while not (self.state and condition(self.state)):
            self.receive()
        return self.state

    def next(self, *types):
        while (message := self.receive())["type"] not in types:
            pass
        return message

    def ask(self, type, **details):
        """Send an action, and give the answer."""
        self.connection.send(json.dumps({"type": type, "id": 1, **details}))
        return self.next("done", "refused")

    def do(self, type, **details):
        answer = self.ask(type, **details)
        assert answer["type"] == "done", answer

    def move(self, move=None):
        state = self.until(lambda state: state.get("options"))
        self.do("move", move=move or some_move(state), version=state["version"])

    def closing(self):
        """The code and the reason with which the server closes it."""
        with pytest.raises(ConnectionClosed) as closed:
            self.next()
        return closed.value.rcvd.code, closed.value.rcvd.reason

    def close_code(self):
        return self.closing()[0]


def seats(state, key):
    return [seat[key] for seat in state["table"]["seats"]]


def play_round(*people):
    """Play these people's moves over HTTP until the round is over."""

    def step():
        for person in people:
            while (view := person.view())["turn"] == view["seat"] is not None:
                ok(person.move(script_move(view), view["version"]))
        return view if view["round_over"] else None

    return eventually(step)


def play_game(host, *others):
    while not (view := play_round(host, *others))["game_over"]:
        ok(host.post("/start"))
    return view
