"""What one client can do to the other tables, at a server with the default limits, on loopback.

    python -m benchmarks.one_client [LOAD ...] [--against SRC] [--seconds 15]

Ten tables of four each make two moves a second, while one other address applies a load. The
targets: 99% of the moves within 100 ms, and the server with its workers under 500 MB.
"""

import argparse
import asyncio
import json
import multiprocessing
import sys
import tempfile
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from statistics import median, quantiles

from benchmarks.load_runs import game_tables, measure, run_clients, with_children
from eights.engine.record import MAX_RECORD_BYTES
from tests.server.costly import costly_rules
from tests.server.process import serve

TARGET_MS, TARGET_MB = 100, 500
ADDRESS = "192.0.2.1"  # Only a header: the server believes a proxy on its own machine.
CLIENTS = 30
HEADING = f"{'':<14}{'p50 ms':>8}{'p99 ms':>8}{'MB':>8}{'disk MB':>9}  answers"


class Client:
    """The one address. It speaks HTTP itself, so that it takes little of the processor."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.statuses: Counter[int] = Counter()
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        samples = [json.dumps(costly_rules(seed, answers=52)) for seed in range(8)]
        # Each has a name of its own, which is enough to make it new to every cache.
        self.rules: Iterator[str] = (
            samples[n % 8].replace("Costly", f"Costly {n}", 1) for n in count()
        )

    def head(self, method: str, path: str, length: int, token: str = "") -> bytes:
        lines = [
            f"{method} {path} HTTP/1.1",
            "Host: localhost",
            f"X-Forwarded-For: {ADDRESS}",
            "Content-Type: application/json",
            "Accept-Encoding: gzip",
            f"Content-Length: {length}",
            *([f"Authorization: Bearer {token}"] if token else []),
        ]
        return "\r\n".join([*lines, "", ""]).encode()

    async def ask(self, method: str, path: str, body: str = "", token: str = "") -> bytes | None:
        """The answer's body, or None after a refusal."""
        reader, writer = self._idle.pop() if self._idle else await self.connect()
        try:
            writer.write(self.head(method, path, len(body), token) + body.encode())
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            answer = await reader.readexactly(int(head.split(b"content-length: ")[1].split()[0]))
        except (OSError, RuntimeError, asyncio.IncompleteReadError):  # It was idle, and closed.
            return None
        self._idle.append((reader, writer))
        self.statuses[status := int(head.split()[1])] += 1
        if status != 200:
            await asyncio.sleep(0.05)
        return answer if status == 200 else None

    async def connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        return await asyncio.open_connection("127.0.0.1", self.port, limit=2**22)


async def from_many(step: Callable[[], Awaitable[object]], clients: int = CLIENTS) -> None:
    """Each client asks again as soon as it is answered."""

    async def keep_asking() -> None:
        while True:
            await step()

    await asyncio.gather(*(keep_asking() for _ in range(clients)))


async def nothing(client: Client) -> None:
    await asyncio.Future()


async def explain(client: Client) -> None:
    await from_many(lambda: client.ask("POST", "/api/rules", f'{{"rules": {next(client.rules)}}}'))


async def describe(client: Client) -> None:
    def body() -> str:
        return f'{{"rules": {next(client.rules)}, "preset": "vandatta"}}'

    await from_many(lambda: client.ask("POST", "/api/workshop/rules/describe", body()))


async def tables(client: Client) -> None:
    """Deal a table with new rules, look at it, and drop it."""

    async def step() -> None:
        body = f'{{"rules": {next(client.rules)}, "guests": ["South"], "start": true}}'
        if made := await client.ask("POST", "/api/tables", body):
            table, token = (json.loads(made)[key] for key in ("table", "token"))
            await client.ask("GET", f"/api/tables/{table}", token=token)
            await client.ask("POST", f"/api/tables/{table}/actions", '{"type": "leave"}', token)

    await from_many(step)


async def change_rules(client: Client) -> None:
    made = json.loads(await client.ask("POST", "/api/tables", "{}"))
    path = f"/api/tables/{made['table']}/actions"

    def body() -> str:
        return f'{{"type": "rules", "rules": {next(client.rules)}}}'

    await from_many(lambda: client.ask("POST", path, body(), made["token"]))


async def uploads(client: Client) -> None:
    """A hundred records for review, each a byte short."""

    async def upload() -> None:
        reader, writer = await client.connect()
        with suppress(OSError):
            writer.write(client.head("POST", "/api/workshop/review", MAX_RECORD_BYTES))
            for start in range(1, MAX_RECORD_BYTES, len(part)):
                writer.write(part[: MAX_RECORD_BYTES - start])
                await writer.drain()
            if line := await reader.readline():
                client.statuses[int(line.split()[1])] += 1

    part = b" " * 2**16
    await asyncio.gather(*(upload() for _ in range(100)), asyncio.Future())


async def words(client: Client) -> None:
    await from_many(lambda: client.ask("GET", "/api/languages/de"), 100)


async def saved_rules(client: Client) -> None:
    body = json.dumps({"value": costly_rules(0)})

    async def step() -> None:
        if made := await client.ask("POST", "/api/players", '{"name": "North"}'):
            key = json.loads(made)["key"]
            for id in range(100):
                if not await client.ask("PUT", f"/api/me/rules/{id}", body, key):
                    break

    await from_many(step)


async def invitations(client: Client) -> None:
    table = json.loads(await client.ask("POST", "/api/tables", "{}"))["table"]
    path = f"/api/tables/{table}/invite?base=http://cards.test/{'a' * 250}"
    await from_many(lambda: client.ask("GET", path))


async def views(client: Client) -> None:
    made = await client.ask("POST", "/api/tables", '{"guests": ["South"], "start": true}')
    path = f"/api/tables/{json.loads(made)['table']}"
    await from_many(lambda: client.ask("GET", path), 500)


async def catalogue(client: Client) -> None:
    await from_many(lambda: client.ask("GET", "/api/games"), 100)


LOADS = {
    load.__name__: load
    for load in (
        nothing,
        explain,
        describe,
        tables,
        change_rules,
        uploads,
        saved_rules,
        invitations,
        views,
        catalogue,
        words,
    )
}


def apply_load(name: str, port: int, seconds: float) -> Counter[int]:
    """In a process of its own, or its work would count in the other tables' delays."""

    async def until_time_is_up() -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(LOADS[name](client), seconds)

    client = Client(port)
    run_clients(until_time_is_up())
    return client.statuses


async def run(name: str, folder: Path, seconds: float, source: str | None) -> None:
    def disk() -> int:
        return sum(file.stat().st_size for file in folder.glob("tables.db*"))

    async def watch_memory() -> None:
        while True:
            sizes.append(sum(each.memory_info().rss for each in processes) / 2**20)
            await asyncio.sleep(0.5)

    spawn = multiprocessing.get_context("spawn")
    with serve(folder, source=source) as server, ProcessPoolExecutor(1, spawn) as client:
        client.submit(apply_load, "nothing", server.port, 0).result()  # So that it has started.
        pids, sizes = [server.process.pid], []
        others, disk_before = await game_tables([server.port], 10), disk()
        processes = with_children(pids)
        load = client.submit(apply_load, name, server.port, seconds)
        watcher = asyncio.create_task(watch_memory())
        measured = await measure(pids, others, seconds, pause=0.5)
        watcher.cancel()
        statuses = load.result()
        grown = (disk() - disk_before) / 2**20
        server.kill()
    times, peak = measured.latencies, max(*sizes, measured.megabytes)
    p50, p99 = 1000 * median(times), 1000 * quantiles(times, n=100, method="inclusive")[-1]
    verdict = "" if p99 < TARGET_MS and peak < TARGET_MB else "  MISSED"
    answers = ", ".join(f"{n:,} × {status}" for status, n in sorted(statuses.items()))
    print(f"{name:<14}{p50:>8.0f}{p99:>8.0f}{peak:>8.0f}{grown:>9.0f}  {answers}{verdict}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("loads", nargs="*", metavar="LOAD", help=", ".join(LOADS))
    parser.add_argument("--against", metavar="SRC", help="also run another checkout's src folder")
    parser.add_argument("--seconds", type=float, default=15)
    options = parser.parse_args()
    if unknown := set(options.loads) - set(LOADS):
        parser.error(f"There is no load {unknown.pop()!r}.")
    sys.stdout.reconfigure(line_buffering=True)
    for source in (None, options.against) if options.against else (None,):
        print(source or "This checkout", HEADING, sep="\n")
        for name in options.loads or LOADS:
            with tempfile.TemporaryDirectory() as folder:
                run_clients(run(name, Path(folder), options.seconds, source))


if __name__ == "__main__":
    main()
