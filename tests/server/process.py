"""A real `eights serve` in its own process, for tests and benchmarks."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]


def eventually(condition, seconds=60):
    """The condition's first true value. The time allowed is for a loaded machine."""
    give_up_at = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up_at, "The condition never came true."
        time.sleep(0.02)
    return value


class Server:
    """`deals` arranges games, as `tests.server.rigged` says. `log` holds standard error.

    `source` is the src folder of another version to run.
    """

    def __init__(self, folder, *flags, database=None, deals=None, env=None, source=None):
        self.database = database or str(folder / "tables.db")
        self.flags = flags
        self._env = os.environ | (env or {})
        self.source = source
        self.port = 0
        self.process = None
        self.log = folder / f"server-{id(self)}.log"
        self._program = ["eights", "serve"]
        if deals is not None:
            self._file, self._arrangement = folder / f"rigged-{id(self)}.json", {"offset": 0}
            self._program = ["tests.server.rigged", str(self._file)]
            self.arrange(*deals)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def arrange(self, *deals):
        """Replace the deals of a server that was made with some, or with an empty list."""
        self._arrangement["deals"] = deals
        self._file.write_text(json.dumps(self._arrangement))

    def pass_time(self, seconds):
        """Put the tables' clock of such a server forward, for good, whether it runs or not."""
        self._arrangement["offset"] += seconds
        self._file.write_text(json.dumps(self._arrangement))
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGUSR1)
            self.process.stdout.readline()

    def start(self):
        """Start it, or start it again on the same port and database."""
        command = [sys.executable, "-m", *self._program, "--port", str(self.port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--database", self.database, *self.flags],
                cwd=ROOT,
                env=self._env | ({"PYTHONPATH": self.source} if self.source else {}),
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )
        self.banner = ""
        while "Ctrl-C" not in self.banner:
            line = self.process.stdout.readline()
            assert line, f"The server did not start:\n{self.log.read_text()}"
            self.banner += line
        self.port = int(re.search(r":(\d+)/", self.banner)[1])
        return self

    def kill(self):
        self.process.kill()
        self._wait()

    def stop(self):
        """Stop it gracefully, and give its exit status."""
        self.process.terminate()
        return self._wait()

    def _wait(self):
        self.process.stdout.close()
        return self.process.wait(60)


@contextmanager
def serve(folder, *flags, **details):
    server = Server(folder, *flags, **details)
    try:
        yield server.start()
    finally:
        if server.process:
            server.stop()
