"""Moves at ten tables while a crowd waits in the queue. Run it from the project's root:

    python -m benchmarks.waiting [--players N ...]

Each of the crowd asks every two seconds, as the page does. Their ratings are too far apart to pair.
"""

import argparse
import multiprocessing
import tempfile
import time
from pathlib import Path

from benchmarks.http_costs import client
from benchmarks.load_runs import HEADING, game_tables, measure, no_limits, run_clients
from tests.server.clients import sql
from tests.server.process import Server, serve

ASK_SECONDS = 2
ASKERS = 4  # Processes.
SETTLE_SECONDS = 10
MEASURE_SECONDS = 10
_SPREAD_RATINGS = """
INSERT INTO ratings (player, preset, mu, sigma, games, listed)
SELECT id, 'vandatta', 1000 * rowid, 1, 1, false FROM players
"""


def keep_asking(port: int, keys: list[str]) -> None:
    ask, due = client(port), time.monotonic()
    until = due + SETTLE_SECONDS + MEASURE_SECONDS
    while time.monotonic() < until:
        for key in keys:
            assert ask("queue", key, preset="vandatta", players=2)["table"] is None
            due += ASK_SECONDS / len(keys)
            time.sleep(max(0, due - time.monotonic()))


async def play(server: Server, label: str) -> None:
    tables = await game_tables([server.port], 10)
    for seconds in (SETTLE_SECONDS - 1, MEASURE_SECONDS):
        run = await measure([server.process.pid], tables, seconds, pause=0.5)
    print(run.row(label), flush=True)
    for table in tables:
        table.close()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--players", type=int, nargs="+", default=[0, 300, 2000])
    print(HEADING)
    for size in parser.parse_args().players:
        flags = (*no_limits(), f"--limit=players={size}")
        with tempfile.TemporaryDirectory() as folder, serve(Path(folder), *flags) as server:
            ask = client(server.port)
            keys = [ask("players", name="North")["key"] for _ in range(size)]
            sql(server.database, _SPREAD_RATINGS)
            with multiprocessing.Pool(ASKERS) as pool:
                shares = [(server.port, keys[at::ASKERS]) for at in range(min(size, ASKERS))]
                asking = pool.starmap_async(keep_asking, shares)
                run_clients(play(server, f"{size:,} waiting"))
                asking.get()


if __name__ == "__main__":
    main()
