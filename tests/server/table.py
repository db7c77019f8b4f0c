"""A table with its subscribers and its schedule, in this process, on a clock that tests turn."""

import json
from random import Random

from websockets.client import ClientProtocol
from websockets.protocol import OPEN
from websockets.uri import parse_uri

from eights.bots import decide
from eights.engine.record import deal_from_dict
from eights.engine.rules import Rules
from eights.protocol import requests
from eights.protocol.messages import parse_message, updated
from eights.server.storage import Row
from eights.server.tables import commands, dealing, steps
from eights.server.tables.environment import Environment
from eights.server.tables.presence import Presence
from eights.server.tables.room import Player
from eights.server.tables.state import TableState
from eights.server.updates import reports
from eights.server.updates.subscribers import Subscribers

GRACE = 30
START = 1000


class Browser:
    """What a socket has been told. Every message must be wholly of the protocol's types."""

    def __init__(self, language="en", is_lean=False):
        self.language, self.is_lean = language, is_lean
        self.state, self.news, self.ending = {}, [], None
        self._protocol = ClientProtocol(parse_uri("ws://table"), state=OPEN)

    def write(self, frame):
        self._protocol.receive_data(frame)
        for event in self._protocol.events_received():
            self.news.append(json.loads(event.data))
            message = parse_message(bytes(event.data))
            assert message == self.news[-1]
            self.state = updated(self.state, message)

    def end(self, reason):
        self.ending = reason


class Table(Environment):
    """Each person's token is their name. `deal` is the first round's, as a record has it."""

    def __init__(self, *people, deal=None, seed=0, is_lean=True, **request):
        self.is_lean = is_lean
        self.time, self._deal, self._rng = START, deal, Random(seed)
        first = dealing.new_table(requests.NewTable(name=people[0], **request), "", people[0], self)
        self.rows = [Row("table", 0, 1, "one", self.time, first.to_json())]
        self.restart("one")
        for name in people[1:]:
            self.join(name)

    def now(self):
        return self.time

    def new_seed(self):
        return self._rng.randbytes(32).hex()

    def deal(self, proof, rules, players, game):
        if self._deal and game is None and len(players) == len(self._deal["hands"]):
            return deal_from_dict(self._deal)
        return super().deal(proof, rules, players, game)

    def restart(self, server, others=None):
        """Another server loads the table. `others` is what it knows of the other servers."""
        self.state = TableState(self.rows, GRACE)
        self.subscribers = Subscribers("table", self.state, self, max_spectators=10)
        self.browsers = {}
        self.presence = Presence(server, self.time)
        self.presence.review(self.state.room, others, self.time)

    def store(self, entry):
        if entry:
            server = self.presence.server
            self.rows.append(Row("table", len(self.rows), 1, server, self.time, entry.to_json()))
            self.state.apply(self.rows[-1], entry)
            self.subscribers.publish(entry)

    def join(self, name, replace=None, **details):
        request = requests.NewSeat(name=name, replace=replace, **details)
        self.store(commands.join(self.state, name, request, self.time))

    def connect(self, *tokens):
        for token in tokens:
            self.presence.connect(token and self.state.room.holder(token).id)
            self.store(self.presence.entry(self.state.room, self.time))
            self.browsers[token] = Browser(is_lean=self.is_lean)
            self.subscribers.add(token, self.browsers[token])

    def disconnect(self, *tokens):
        for token in tokens:
            self.subscribers.discard(token, self.browsers.pop(token))
            self.presence.disconnect(self.state.room.holder(token).id)
            self.store(self.presence.entry(self.state.room, self.time))

    def act(self, token, type, **details):
        request = {"type": type, "version": self.state.version} | details
        action = requests.parse_request(json.dumps(request))
        self.store(commands.act(self.state, token, action, self))

    def move(self, token, move):
        self.act(token, "move", move=move)

    def pass_time(self, seconds):
        """Take each step that falls due, at its time."""
        end = self.time + seconds
        self.store(self.presence.entry(self.state.room, self.time))
        while self.state.is_gathering or self.presence.is_attended(self.state.room):
            step = steps.next_step(self.state)
            if step is None or step.due > end:
                break
            self.time = max(self.time, step.due)
            if step.kind == "move":
                view = self.state.game.view(self.state.game.turn)
                decision = decide(step.level, view, self._rng, effort=0)
                self.store(steps.bot_move(self.state, step, decision))
            else:
                self.store(steps.take(self.state, step, self))
        self.time = end

    def view(self, token=None, since=None):
        member = token and self.state.room.holder(token).id
        return json.loads(reports.to_json(reports.seat_view("table", self.state, member, since)))

    @property
    def wait(self):
        """The kind, the seats, and the seconds left until the deadline and until going on."""
        wait = self.view()["wait"]
        for browser in self.browsers.values():
            assert browser.ending or browser.state.get("wait") == wait
        if wait is None:
            return None
        left = (wait[key] and wait[key] - self.time for key in ("deadline", "go_on_at"))
        return wait["kind"], wait["seats"], *left

    @property
    def history(self):
        return [tuple(entry) for entry in self.view()["history"]]

    def seats(self, key):
        return [seat[key] for seat in self.view()["table"]["seats"]]


class RatedTable(Table):
    """As the queue makes one. Those in `salting` are to bring a salt before the first deal."""

    def __init__(self, *people, preset="vandatta", deal=None, salting=()):
        self.is_lean = True
        self.time, self._deal, self._rng = START, deal, Random(0)
        entrants = [
            dealing.Entrant(
                name, name, Player(name, f"{name}'s key"), False, (25, 8), name in salting
            )
            for name in people
        ]
        first = dealing.rated_table(preset, Rules.preset(preset), entrants, "", self)
        self.rows = [Row("table", 0, 1, "one", self.time, first.to_json())]
        self.restart("one")
