"""Moves at ten tables while a crowd waits in the queue. Run it from the project's root:

    python -m benchmarks.waiting [--players N ...] [--poll] [--against SRC]

The crowd's ratings are too far apart to pair. They wait to be told, as the page does. With --poll,
and in another checkout, they ask every two seconds.
"""

import argparse
import asyncio
import json
import multiprocessing
import re
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.http_costs import client
from benchmarks.load_runs import HEADING, game_tables, measure, no_limits, run_clients
from tests.server.clients import sql
from tests.server.process import Server, serve

ASK_SECONDS = 2
ARRIVAL_SECONDS = 14
SETTLE_SECONDS = 20
MEASURE_SECONDS = 14
_WANTED = json.dumps({"preset": "vandatta", "players": 2})
_SPREAD_RATINGS = """
INSERT INTO ratings (player, preset, mu, sigma, games, listed)
SELECT id, 'vandatta', 1000 * rowid, 1, 1, false FROM players
"""


async def keep_asking(port: int, path: str, key: str, delay: float) -> None:
    await asyncio.sleep(delay)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    request = (
        f"POST {path} HTTP/1.1\r\nHost: eights\r\nAuthorization: Bearer {key}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(_WANTED)}\r\n\r\n{_WANTED}"
    )
    try:
        while True:
            due = time.monotonic() + ASK_SECONDS
            writer.write(request.encode())
            head = await reader.readuntil(b"\r\n\r\n")
            answer = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
            # A server that is overwhelmed refuses some.
            assert head.startswith(b"HTTP/1.1 503") or json.loads(answer)["table"] is None, answer
            await asyncio.sleep(due - time.monotonic())
    finally:
        writer.close()


def crowd(port: int, path: str, keys: list[str]) -> None:
    async def wait() -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(SETTLE_SECONDS + MEASURE_SECONDS + 2):
                await asyncio.gather(
                    *(
                        keep_asking(port, path, key, ARRIVAL_SECONDS * at / len(keys))
                        for at, key in enumerate(keys)
                    )
                )

    run_clients(wait())


async def play(server: Server, label: str) -> None:
    tables = await game_tables([server.port], 10)
    for seconds in (SETTLE_SECONDS, MEASURE_SECONDS):
        run = await measure([server.process.pid], tables, seconds, pause=0.5)
    [(queued,)] = sql(server.database, "SELECT count(*) FROM tickets")
    print(run.row(f"{label}, {queued:,} in the queue"), flush=True)
    for table in tables:
        table.close()


def run(size: int, *, is_polling: bool, source: str | None = None) -> None:
    flags = (*no_limits(source), f"--limit=players={size}")
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(Path(folder), *flags, source=source) as server,
        multiprocessing.Pool(1) as pool,
    ):
        ask = client(server.port)
        keys = [ask("players", name="North")["key"] for _ in range(size)]
        sql(server.database, _SPREAD_RATINGS)
        path = "/api/queue" if is_polling else "/api/queue?wait=true"
        asking = pool.apply_async(crowd, (server.port, path, keys))
        label = "Other checkout" if source else "Polling" if is_polling else "Told"
        run_clients(play(server, label))
        asking.get()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--players", type=int, nargs="+", default=[0, 300, 2000])
    parser.add_argument("--poll", action="store_true")
    parser.add_argument("--against", metavar="SRC", help="another checkout's src folder")
    options = parser.parse_args()
    print(HEADING)
    for size in options.players:
        run(size, is_polling=options.poll)
        if options.against:
            run(size, is_polling=True, source=options.against)


if __name__ == "__main__":
    main()
