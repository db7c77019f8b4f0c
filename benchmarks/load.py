"""One server process under load on loopback. Run it from the project's root:

    python -m benchmarks.load [PART ...] [--against SRC] [--postgres]

cost      a move's processor time and the rate flat out, beside a bare relay and another checkout
capacity  1,000 to 3,000 tables: latency, memory and garbage collection
length    a move's cost early and late in a long round, over sockets and over HTTP
experts   how often the bots at 30 tables get their full search; not run unless named
"""

import argparse
import asyncio
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from itertools import chain, count
from pathlib import Path
from statistics import median, quantiles

from benchmarks.load_clients import Table
from benchmarks.load_runs import (
    HEADING,
    VANDATTA,
    Run,
    cpu_seconds,
    game_tables,
    measure,
    no_limits,
    run_clients,
)
from eights.engine.cards import RANKS
from tests.server.clients import HTTP, Member, metric, ok, script_move
from tests.server.postgres import running_cluster
from tests.server.process import Server, eventually, serve

# No card can go out, so one round runs past move 1,000 and its whole history is in play.
ENDLESS = VANDATTA | {"hand": 3, "cards": {rank: {"finish": "blocked"} for rank in RANKS}}
TURNS = 16

Start = Callable[..., AbstractContextManager[Server]]  # A server on a new database.


async def cost(start: Start, seconds: float, against: str | None) -> None:
    """The contenders take short turns, so that a busy machine slows them all alike."""
    with ExitStack() as stack:
        command = [sys.executable, "-m", "benchmarks.relay"]
        relay = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        stack.callback(relay.kill)
        port = int(relay.stdout.readline())
        sources = {"lean": None, "full": None} | ({"other": against} if against else {})
        servers = {name: stack.enter_context(start(source)) for name, source in sources.items()}
        pids = {"relay": relay.pid} | {name: each.process.pid for name, each in servers.items()}
        tables: dict[str, list[Table]] = {name: [] for name in pids}

        for size, pause in ((100, 0), (200, 0.5), (1000, 0)):
            while len(tables["relay"]) < size:
                tables["relay"].append(table := Table(str(len(tables["relay"]))))
                await table.connect([port])
            for name, server in servers.items():
                more = size - len(tables[name])
                tables[name] += await game_tables([server.port], more, is_lean=name == "lean")
            runs: dict[str, list[Run]] = {name: [] for name in pids}
            for _ in range(TURNS):
                for name, pid in pids.items():
                    runs[name].append(await measure([pid], tables[name], seconds / 8, pause))
            print(f"{size:,} tables, {f'a move every {pause} s' if pause else 'flat out'}")
            for name, own in runs.items():
                rate, cpu = median(run.rate for run in own), median(run.cost for run in own)
                print(f"  {name:<6}{rate:>8,.0f} moves/s{cpu:>8.3f} CPU ms a move")
            if not pause:
                _ratio("lean against the relay's rate", runs["lean"], runs["relay"], "rate")
            for name in ("lean", "full") if against else ():
                _ratio(f"{name} against the other's CPU", runs[name], runs["other"], "cost")
        for table in chain(*tables.values()):
            table.close()
        await asyncio.sleep(1)


def _ratio(label: str, ours: list[Run], theirs: list[Run], figure: str) -> None:
    pairs = zip(ours, theirs, strict=True)
    low, middle, high = quantiles(getattr(a, figure) / getattr(b, figure) for a, b in pairs)
    print(f"  {label}: {middle:.2f} (half of the turns between {low:.2f} and {high:.2f})")


async def capacity(start: Start, seconds: float, source: str | None) -> None:
    with start(source, "--idle-seconds=1") as server:
        print(source or "This checkout", HEADING, sep="\n")
        tables: list[Table] = []
        for size in (1000, 2000, 3000):
            tables += await game_tables([server.port], size - len(tables))
            run = await measure([server.process.pid], tables, 8 * seconds, pause=2)
            prompt = sum(latency <= 0.1 for latency in run.latencies) / len(run.latencies)
            print(run.row(f"{size:,} tables, a move every 2 s"), f" {prompt:.2%} within 100 ms")
            _pauses(server)
        run = await measure([server.process.pid], tables, 2 * seconds)
        print(run.row(f"{len(tables):,} tables, flat out"))
        _pauses(server)
        for table in tables:
            table.close()
        await asyncio.to_thread(eventually, lambda: not metric(server, "eights_tables"), 120)
        await asyncio.sleep(2)
        late = metric(server, "eights_late_garbage_total")
        print(f"Memory blocks that only a full collection freed, once all had left: {late:,.0f}")


def _pauses(server: Server) -> None:
    pattern = r'eights_collection_seconds_bucket\{le="(.+)"\} (.+)'
    buckets = dict(re.findall(pattern, HTTP.get(f"{server.url}/metrics").text))
    longest = next(bound for bound, pauses in buckets.items() if pauses == buckets["+Inf"])
    every, short = float(buckets["+Inf"]), float(buckets["0.1"])
    print(f"  {every:.0f} collections so far, within {longest} s; {every - short:.0f} over 0.1 s")


async def length(start: Start) -> None:
    with start(None) as server:
        pids = [server.process.pid]
        tables = await game_tables([server.port], 25, ENDLESS)
        early, _, late = [await measure(pids, tables, 120, moves=n) for n in (100, 850, 100)]
        assert all(table.clients[0].state["round"] == 1 for table in tables)
        print("CPU ms for each of moves 1-100, and 951-1,050")
        print(f"  {'socket':<16}{early.cost:>7.3f}{late.cost:>7.3f}")
        for table in tables:
            table.close()
        for label, asks_since in (("HTTP", False), ("HTTP, since", True)):
            scripts = [_script(server, asks_since) for _ in range(4)]
            costs = []
            for moves in (100, 850, 100):
                before = cpu_seconds(pids)
                for _ in range(moves):
                    for script in scripts:
                        next(script)
                costs.append(1000 * (cpu_seconds(pids) - before) / moves / len(scripts))
            print(f"  {label:<16}{costs[0]:>7.3f}{costs[2]:>7.3f}")


def _script(server: Server, asks_since: bool):
    """Plays all four seats, one move for each `next`."""
    host = Member.host(server.url, rules=ENDLESS, guests=["East", "South", "West"], start=True)
    view = host.view()
    while True:
        path = f"/moves?since={view['version']}" if asks_since else "/moves"
        view = ok(host.post(path, move=script_move(view), version=view["version"]))
        yield


def experts(server: Server, size: int, seconds: float) -> None:
    """At each table three experts play at normal speed, with one person who answers at once."""

    def searches() -> list[float]:
        efforts = ("full", "reduced", "none")
        return [metric(server, f'eights_bot_searches_total{{effort="{e}"}}') for e in efforts]

    def play(_: int) -> None:
        host = Member.host(server.url, rules=VANDATTA, bots=["expert"] * 3, start=True)
        with host.socket() as socket:
            while not is_done.is_set():
                state = socket.until(lambda state: state["options"] or state["round_over"])
                if state["options"]:
                    socket.move()
                else:
                    socket.do("rematch" if state["game_over"] else "start")

    is_done = threading.Event()
    with ThreadPoolExecutor(size) as people:
        tables = people.map(play, range(size))
        try:
            eventually(lambda: searches()[0] >= size, 300)  # The kernel is loaded.
            before = searches()
            time.sleep(seconds)
            full, reduced, none = (now - was for now, was in zip(searches(), before, strict=True))
        finally:
            is_done.set()
        list(tables)
    print(f"In {seconds:g} s: {full:.0f} full searches, {reduced:.0f} cut short, {none:.0f} none")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=["cost", "capacity", "length"])
    parser.add_argument("--against", metavar="SRC", help="another checkout's src folder")
    parser.add_argument("--postgres", action="store_true", help="use a private cluster")
    parser.add_argument("--seconds", type=float, default=8, help="scales the length of each run")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    with ExitStack() as stack:
        folder, numbers = Path(stack.enter_context(tempfile.TemporaryDirectory())), count()
        cluster = stack.enter_context(running_cluster()) if options.postgres else None

        def start(source: str | None, *flags: str) -> AbstractContextManager[Server]:
            database = cluster.new_database() if cluster else str(folder / f"{next(numbers)}.db")
            return serve(folder, *no_limits(source), *flags, database=database, source=source)

        for part in options.parts:
            match part:
                case "cost":
                    run_clients(cost(start, options.seconds, options.against))
                case "capacity":
                    for source in dict.fromkeys((None, options.against)):
                        run_clients(capacity(start, options.seconds, source))
                case "length":
                    run_clients(length(start))
                case "experts":
                    with start(None) as server:
                        experts(server, 30, 4 * options.seconds)
                case _:
                    parser.error(f"There is no part {part!r}.")


if __name__ == "__main__":
    main()
