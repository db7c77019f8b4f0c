"""The server's processor time for requests that scripts make. Run it from the project's root:

    python -m benchmarks.http_costs [--part PART ...] [--against SRC ...]

move   a move, answered with the whole view
table  making a table, and taking three more seats
queue  asking the queue again

The versions take short turns, so that a busy machine slows them all alike.
"""

import argparse
import gzip
import json
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from secrets import token_hex
from statistics import median
from typing import Any

from benchmarks.load_runs import VANDATTA, cpu_seconds, no_limits
from tests.server.clients import script_move
from tests.server.process import serve

TURNS = 9

Ask = Callable[..., Any]


def client(port: int) -> Ask:
    connection = HTTPConnection("127.0.0.1", port)

    def ask(path: str, token: str = "", method: str = "POST", **body: Any) -> Any:
        headers = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        connection.request(method, f"/api/{path}", json.dumps(body) if body else None, headers)
        answer = connection.getresponse()
        data = answer.read()
        assert answer.status == 200, data
        return json.loads(gzip.decompress(data) if answer.getheader("Content-Encoding") else data)

    return ask


def moves(ask: Ask) -> Iterator[None]:
    while True:
        seat = ask("tables", rules=VANDATTA, guests=["East", "South", "West"], start=True)
        table, token = f"tables/{seat['table']}", seat["token"]
        view = ask(table, token, "GET")
        while not view["round_over"]:
            view = ask(f"{table}/moves", token, move=script_move(view), version=view["version"])
            yield


def tables(ask: Ask) -> Iterator[None]:
    while True:
        table = ask("tables", name=token_hex(3), rules=VANDATTA)["table"]
        for _ in range(3):
            ask(f"tables/{table}/seats", name=token_hex(3))
        yield


def queue(ask: Ask) -> Iterator[None]:
    key = ask("players", name="North")["key"]
    while True:
        ask("queue", key, preset="vandatta", players=2)
        yield


PARTS = {
    "move": (moves, 300),
    "table": (tables, 100),
    "queue": (queue, 400),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--part", choices=PARTS, action="append")
    parser.add_argument("--against", metavar="SRC", action="append", default=[])
    options = parser.parse_args()
    with ExitStack() as stack:
        servers = [
            stack.enter_context(
                serve(
                    Path(stack.enter_context(tempfile.TemporaryDirectory())),
                    *no_limits(src),
                    source=src,
                )
            )
            for src in (None, *options.against)
        ]
        for label in options.part or PARTS:
            work, count = PARTS[label]
            costs: list[list[float]] = [[] for _ in servers]
            for _ in range(TURNS):
                for server, own in zip(servers, costs, strict=True):
                    next(steps := work(client(server.port)))
                    before = cpu_seconds([server.process.pid])
                    for _ in range(count):
                        next(steps)
                    own.append(1000 * (cpu_seconds([server.process.pid]) - before) / count)
            print(f"{label:<8}{median(costs[0]):>6.2f} ms")
            for source, theirs in zip(options.against, costs[1:], strict=True):
                ratio = median(a / b for a, b in zip(costs[0], theirs, strict=True))
                print(f"{'':<8}{median(theirs):>6.2f} ms in {source}: {ratio:.2f} of that")


if __name__ == "__main__":
    main()
