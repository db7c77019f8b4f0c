"""One server process under load on loopback: latency, memory, throughput and the cost of a move.

Run it from the project's root: python -m benchmarks.load [--postgres]

--against SRC compares a move's cost with that of another checkout's server, and --experts N
reports how often the bots at N tables get their full search.
"""

import argparse
import asyncio
import gc
import resource
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from secrets import token_hex
from statistics import median, quantiles
from typing import NamedTuple

import psutil
import uvloop

from benchmarks.load_clients import SEATS, GameTable, Table
from eights.engine.cards import RANKS
from tests.server.clients import Member, metric, ok
from tests.server.postgres import running_cluster
from tests.server.process import Server, eventually, serve

VANDATTA = {"extends": "vandatta"}
# No card can go out, so one round runs past move 1,000 and its whole history is in play.
ENDLESS = VANDATTA | {"hand": 3, "cards": {rank: {"finish": "blocked"} for rank in RANKS}}
TIME_LIMIT_SECONDS = 600


class Run(NamedTuple):
    latencies: list[float]
    seconds: float
    cpu_seconds: float
    megabytes: float

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    @property
    def cost(self) -> float:
        """The server's processor time for one move, in milliseconds."""
        return 1000 * self.cpu_seconds / len(self.latencies)


async def measure(
    label: str, pid: int, tables: list[Table], seconds: float, pause: float = 0, moves: int = -1
) -> Run:
    process, latencies = psutil.Process(pid), []
    began, cpu_before = time.perf_counter(), sum(process.cpu_times()[:2])
    await asyncio.gather(
        *(table.play(latencies, began + seconds, pause, moves) for table in tables)
    )
    run = Run(
        latencies,
        time.perf_counter() - began,
        sum(process.cpu_times()[:2]) - cpu_before,
        sum(each.memory_info().rss for each in (process, *process.children())) / 2**20,
    )
    assert not (faults := [fault for table in tables for fault in table.faults]), faults[:3]
    if label:
        waits = (median(latencies), quantiles(latencies, n=100)[-1], max(latencies))
        columns = "".join(f"{1000 * wait:>9.1f}" for wait in waits)
        print(f"{label:<36}{run.rate:>8,.0f}{columns}{run.cost:>9.3f}{run.megabytes:>7.0f}")
    return run


async def game_tables(server: Server, count: int, rules: dict) -> list[Table]:
    def make() -> tuple[str, list[str]]:
        # No two names are alike, or the server could reuse one table's sentences at the next.
        host = Member.host(server.url, rules=rules, name=token_hex(3))
        members = [host, *(host.invite(token_hex(3)) for _ in range(SEATS - 1))]
        ok(host.act("start"))
        return host.table, [member.token for member in members]

    async def seat(turns: asyncio.Semaphore) -> Table:
        async with turns:
            id, tokens = await asyncio.to_thread(make)
            table = GameTable(id)
            await table.sit_down(server.port, tokens)
            return table

    turns = asyncio.Semaphore(4)
    return await asyncio.gather(*(seat(turns) for _ in range(count)))


async def relay_runs(seconds: float) -> list[Run]:
    command = [sys.executable, "-m", "benchmarks.relay"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as relay:
        try:
            port, tables = int(relay.stdout.readline()), [Table(str(id)) for id in range(1000)]
            for table in tables:
                await table.connect(port)
            return [
                await measure(
                    f"relay, {count:,} tables, flat out", relay.pid, tables[:count], seconds
                )
                for count in (100, 1000)
            ]
        finally:
            relay.kill()


async def benchmark(server: Server, seconds: float) -> None:
    pid = server.process.pid
    print(f"{'':<36}{'moves/s':>8}{'p50 ms':>9}{'p99 ms':>9}{'max ms':>9}{'CPU ms':>9}{'MB':>7}")
    tables = await game_tables(server, 100, VANDATTA)
    few = await measure("100 tables, flat out", pid, tables, seconds)
    tables += await game_tables(server, 900, VANDATTA)
    many = await measure("1,000 tables, flat out", pid, tables, seconds)
    paced = await measure("1,000 tables, a move every 2 s", pid, tables, 5 * seconds, pause=2)

    endless = await game_tables(server, 25, ENDLESS)
    early = await measure("25 tables, moves 1-100", pid, endless, 60, moves=100)
    await measure("", pid, endless, 120, moves=850)
    late = await measure("25 tables, moves 951-1,050", pid, endless, 60, moves=100)
    assert all(table.clients[0].state["round"] == 1 for table in endless)
    server.stop()

    prompt = sum(latency <= 0.1 for latency in paced.latencies) / len(paced.latencies)
    bare_few, bare_many = await relay_runs(seconds)
    print(f"\nMoves at all four seats within 100 ms: {prompt:.2%}")
    print(f"Memory: {paced.megabytes:.0f} MB")
    for count, ours, bare in (("100", few, bare_few), ("1,000", many, bare_many)):
        shares = f"{ours.rate / bare.rate:.2f}, or {bare.cost / ours.cost:.2f} by processor time"
        print(f"Share of the relay's rate, {count} tables: {shares}")
    print(f"Cost of a move, 1,000 tables against 100: {many.cost / few.cost:.2f}")
    print(f"Cost of a move, 1,000th against first: {late.cost / early.cost:.2f}")


async def compare(ours: Server, theirs: Server, seconds: float) -> None:
    """The two take short turns, so that a busy machine slows both alike."""
    tables = {server: await game_tables(server, 100, VANDATTA) for server in (ours, theirs)}
    costs: dict[Server, list[float]] = {ours: [], theirs: []}
    for _ in range(24):
        for server, own in tables.items():
            costs[server].append((await measure("", server.process.pid, own, seconds / 10)).cost)
    ratios = [one / other for one, other in zip(costs[ours], costs[theirs], strict=True)]
    print(f"CPU ms a move: {median(costs[ours]):.3f} here, {median(costs[theirs]):.3f} there")
    low, middle, high = quantiles(ratios)
    print(f"Ratio: {middle:.2f} (half of the turns between {low:.2f} and {high:.2f})")


def experts(server: Server, count: int, seconds: float) -> None:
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
    with ThreadPoolExecutor(count) as people:
        tables = people.map(play, range(count))
        try:
            eventually(lambda: searches()[0] >= count, 300)  # The kernel is loaded.
            before = searches()
            time.sleep(seconds)
            full, reduced, none = (now - was for now, was in zip(searches(), before, strict=True))
        finally:
            is_done.set()
        list(tables)
    print(f"In {seconds:g} s: {full:.0f} full searches, {reduced:.0f} cut short, {none:.0f} none")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="use a private cluster")
    parser.add_argument("--seconds", type=float, default=8, help="the length of a flat-out run")
    parser.add_argument("--against", metavar="SRC", help="another checkout's src folder")
    parser.add_argument("--experts", type=int, metavar="N", help="tables of three expert bots")
    options = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    gc.disable()  # The clients' own pauses are not the server's latency.
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        database = (
            stack.enter_context(running_cluster()).new_database() if options.postgres else None
        )
        flags = ("--limit", "requests=1000000", "--limit", "messages=1000000")
        server = stack.enter_context(serve(folder, *flags, database=database))
        if options.experts:
            return experts(server, options.experts, 4 * options.seconds)
        if options.against:
            details = {"database": str(folder / "other.db"), "env": {"PYTHONPATH": options.against}}
            other = stack.enter_context(serve(folder, *flags, **details))
            work = compare(server, other, options.seconds)
        else:
            work = benchmark(server, options.seconds)
        return uvloop.run(asyncio.wait_for(work, TIME_LIMIT_SECONDS))


if __name__ == "__main__":
    main()
