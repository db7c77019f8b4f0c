"""`eights serve` with arranged deals and a clock that can be put forward.

    python -m tests.server.rigged ARRANGEMENT.json [OPTIONS]

The file has `deals`, rounds as a record has them. The first one with a hand for each seat is the
first deal of every game, and the next such ones follow as its later rounds. Others are shuffled,
and only those have a proof.
Its `offset` is how many seconds the tables' clock is ahead; SIGUSR1 says that it has changed.
"""

import asyncio
import json
import signal
import sys
from pathlib import Path

import typer

from eights.cli.serve import serve
from eights.engine.game import rounds_of
from eights.engine.record import deal_from_dict
from eights.server.tables.environment import Environment


class Alarm:
    def __init__(self, environment, when, callback):
        self._environment, self._when, self._callback = environment, when, callback
        self._set()

    def reset(self):
        self.cancel()
        self._set()

    def cancel(self):
        self._environment.alarms.discard(self)
        self._handle.cancel()

    def _set(self):
        self._environment.alarms.add(self)
        self._handle = Environment.call_at(self._environment, self._when, self._ring)

    def _ring(self):
        self.cancel()
        self._callback()


class ArrangedEnvironment(Environment):
    def __init__(self, file):
        self.alarms = set()
        self._file, self._loop = file, None
        self._offset = self._read("offset")
        super().__init__()

    def now(self):
        return super().now() + self._offset

    def call_at(self, when, callback):
        self._loop = asyncio.get_running_loop()
        return Alarm(self, when, callback)

    def deal(self, proof, rules, players, game):
        arranged = self._arranged(len(players), len(rounds_of(game)) if game else 0)
        return arranged or super().deal(proof, rules, players, game)

    def put_forward(self, *_):
        self._offset = self._read("offset")
        if self._loop:
            self._loop.call_soon_threadsafe(lambda: [alarm.reset() for alarm in list(self.alarms)])
        print("The clock is set.", flush=True)

    def _arranged(self, seats, round_index):
        deals = [deal for deal in self._read("deals") if len(deal["hands"]) == seats]
        return deal_from_dict(deals[round_index]) if round_index < len(deals) else None

    def _read(self, key):
        return json.loads(self._file.read_text())[key]


if __name__ == "__main__":
    environment = ArrangedEnvironment(Path(sys.argv.pop(1)))
    signal.signal(signal.SIGUSR1, environment.put_forward)
    app = typer.Typer()
    app.command()(serve)
    app(obj=environment)
