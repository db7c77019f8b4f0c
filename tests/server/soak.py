"""Kill servers at random moments in live games, then check every game against what was promised."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from random import Random
from typing import NamedTuple

import httpx
from websockets.exceptions import WebSocketException

from eights.engine.record import replay
from tests.server.clients import Member, ok, script_move, some_move
from tests.server.process import serve

TABLES = 6
GAME_SECONDS = 300  # A game that takes longer than this, restarts and all, is stuck.
_OUTAGE = (httpx.TransportError, WebSocketException, OSError)


class Outcome(NamedTuple):
    games: int
    acknowledged: int
    interrupted: int  # Moves that were sent and never answered.


class _Game:
    """North and two bots. North's moves are kept by the version that they answer."""

    def __init__(self, servers, rng):
        self._servers, self._rng = servers, rng
        self._give_up_at = time.monotonic() + GAME_SECONDS
        self.sent, self.acknowledged = {}, {}
        self.interrupted = 0
        self.seen = 0  # The newest version that any server has shown.
        wish = {
            "rules": {"extends": rng.choice(["crazy-eights", "vandatta"]), "rounds": 3},
            "bots": ["greedy", "random"],
            "settings": {"bot_speed": "instant", "hints": False},
            "start": True,
        }
        self.north = self._persist(lambda server: Member.host(server.url, **wish))

    def play(self, over_socket):
        way = self._follow if over_socket else self._poll
        self._persist(lambda server: way(self.north.via(server)))

    def check(self):
        north = self.north.via(self._servers[0])
        changes = [
            (view.history[-1] if (view := game.view(None)).history else None, game.game_over)
            for game in replay(ok(north.get("/record")))
        ]
        assert changes[-1][1], "The game did not finish."
        assert len(changes) == north.view()["version"] == self.seen
        made = {at: str(move[1]) for at, (move, _) in enumerate(changes) if move and move[0] == 0}
        assert self.acknowledged.items() <= made.items(), "An acknowledged move is missing."
        assert made.items() <= self.sent.items(), "A move was made twice, or never sent."

    def _persist(self, work):
        while True:
            with suppress(*_OUTAGE):
                return work(self._rng.choice(self._servers))
            self._check_time()
            time.sleep(0.05)

    def _check_time(self):
        assert time.monotonic() < self._give_up_at, "The game is stuck."

    def _see(self, state):
        assert state["version"] >= self.seen, "The game went backwards."
        self.seen = state["version"]
        self._check_time()
        return state

    def _move(self, move, send):
        self.sent[self.seen] = move
        self.interrupted += 1
        send()
        self.interrupted -= 1
        self.acknowledged[self.seen] = move

    def _poll(self, north):
        while not (view := self._see(ok(north.get())))["game_over"]:
            if view["round_over"]:
                ok(north.post("/start"))
            elif view["turn"] == 0:
                move = script_move(view)
                self._move(move, lambda move=move: ok(north.move(move, self.seen)))

    def _follow(self, north):
        def needs_north(state):
            return state["round_over"] or state["options"]

        with north.socket(lean=self._rng.random() < 0.5) as socket:
            while not (state := self._see(socket.until(needs_north)))["game_over"]:
                if state["round_over"]:
                    socket.do("start")
                else:
                    self._move(some_move(state), socket.move)


def soak(folder, database, kills, servers=1, seed=0):
    rng, is_done = Random(seed), threading.Event()

    def keep_playing(number):
        games = []
        while not is_done.is_set():
            games.append(_Game(running, Random(f"{seed} {number} {len(games)}")))
            games[-1].play(over_socket=number % 2)
        return games

    with ExitStack() as stack:
        flags = ("--limit", "tables=1000000", "--limit", "requests=1000000")
        running = [
            stack.enter_context(serve(folder, *flags, database=database)) for _ in range(servers)
        ]
        with ThreadPoolExecutor(TABLES) as players:
            results = players.map(keep_playing, range(TABLES))
            try:
                for _ in range(kills):
                    time.sleep(rng.uniform(0.1, 0.7))
                    victim = rng.choice(running)
                    victim.kill()
                    victim.start()
            finally:
                is_done.set()
            games = [game for result in results for game in result]
        # What is checked must come from the database, not from a survivor's memory.
        running[0].kill()
        running[0].start()
        for game in games:
            game.check()
    acknowledged = sum(len(game.acknowledged) for game in games)
    return Outcome(len(games), acknowledged, sum(game.interrupted for game in games))
