"""Seating a large tournament's games while ten other tables play. Run it from the project's root:

python -m benchmarks.tournament [--players 400]
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from benchmarks.http_costs import client
from benchmarks.load_runs import HEADING, game_tables, measure, no_limits, run_clients
from tests.server.clients import HTTP, ok
from tests.server.process import Server, serve

GAMES = 3
MEASURE_SECONDS = 4


async def hold(server: Server, players: int) -> None:
    ask, url = client(server.port), f"{server.url}/api"
    organiser, *keys = (ask("players", name=f"P{number}")["key"] for number in range(players + 1))
    made = ask("tournaments", organiser, rules={"extends": "vandatta"}, games=GAMES)
    path = f"tournaments/{made['tournament']}"
    for key in keys:
        ask(f"{path}/players", key)

    def seat() -> float:
        time.sleep(1)
        began = time.perf_counter()
        ask(f"{path}/start", organiser)
        return time.perf_counter() - began

    def end_all() -> None:
        for table in ok(HTTP.get(f"{url}/{path}"))["tables"]:
            ask(f"{path}/tables/{table['table']}/end", organiser)
        for key in keys:  # None of them came, so each must enter again.
            ask(f"{path}/players", key)

    tables = await game_tables([server.port], 10)
    for game in range(1, GAMES + 1):
        moves = measure([server.process.pid], tables, MEASURE_SECONDS, pause=0.1)
        run, seconds = await asyncio.gather(moves, asyncio.to_thread(seat))
        print(run.row(f"Game {game} in {seconds:.2f} s"), flush=True)
        if game < GAMES:
            await asyncio.to_thread(end_all)
    for table in tables:
        table.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=400)
    players = parser.parse_args().players
    print(HEADING)
    with tempfile.TemporaryDirectory() as folder, serve(Path(folder), *no_limits()) as server:
        run_clients(hold(server, players))


if __name__ == "__main__":
    main()
