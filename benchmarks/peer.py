"""A move's cost and delay beside boardgame.io's. Run it from the project's root:

    npm install --no-save --no-package-lock boardgame.io@0.50.2
    python -m benchmarks.peer [--turns N] [--against SRC]

In each turn a new server plays 200 tables of Crazy Eights for four, each moving every half second.
boardgame.io keeps its games in memory, and eights syncs each move to SQLite.
"""

import argparse
import json
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import psutil

from benchmarks.load_runs import game_tables, measure, no_limits, run_clients
from tests.server.process import serve

TABLES = 200
WARM_SECONDS = 4


class Turn(NamedTuple):
    moves: int
    cpu_ms: float
    idle_mb: float
    loaded_mb: float
    median_ms: float
    p99_ms: float


def eights(seconds: int, source: str | None = None) -> Turn:
    async def play() -> None:
        tables = await game_tables([server.port], TABLES, {"extends": "crazy-eights"})
        for length in (WARM_SECONDS, seconds):
            runs.append(await measure([server.process.pid], tables, length, pause=0.5))
        for table in tables:
            table.close()

    runs = []
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(Path(folder), *no_limits(source), source=source) as server,
    ):
        idle = psutil.Process(server.process.pid).memory_info().rss / 2**20
        run_clients(play())
    run = runs[-1]
    times = [1000 * each for each in run.latencies]
    return Turn(
        len(times), run.cost, idle, run.megabytes, median(times), quantiles(times, n=100)[-1]
    )


def boardgame_io(seconds: int, *mode: str) -> Turn:
    script = Path(__file__).with_name("peer.cjs")
    command = ["node", script, *map(str, (TABLES, WARM_SECONDS, seconds)), *mode]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=seconds + 120)
    return Turn(*json.loads(done.stdout.splitlines()[-1]))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--against", metavar="SRC", help="another checkout's src folder")
    parser.add_argument("--delta", action="store_true", help="also boardgame.io's deltaState")
    options = parser.parse_args()
    contenders = {"boardgame.io": boardgame_io, "eights": eights}
    if options.delta:
        contenders["its deltaState"] = lambda seconds: boardgame_io(seconds, "delta")
    if options.against:
        contenders["other checkout"] = partial(eights, source=options.against)
    turns = [
        {name: play(options.seconds) for name, play in contenders.items()}
        for _ in range(options.turns)
    ]
    print(f"{'':<16}{''.join(f'{field:>11}' for field in (*Turn._fields, 'cpu ratio'))}")
    for name in contenders:
        medians = map(median, zip(*(turn[name] for turn in turns), strict=True))
        ratio = median(turn[name].cpu_ms / turn["boardgame.io"].cpu_ms for turn in turns)
        print(f"{name:<16}{''.join(f'{value:>11.2f}' for value in (*medians, ratio))}")


if __name__ == "__main__":
    main()
