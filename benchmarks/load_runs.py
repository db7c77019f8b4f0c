"""What the load benchmarks share: seating tables at a server, and timing their play."""

import asyncio
import gc
import resource
import time
from collections.abc import Coroutine, Sequence
from pathlib import Path
from secrets import token_hex
from statistics import median, quantiles
from typing import NamedTuple

import psutil
import uvloop

from benchmarks.load_clients import SEATS, GameTable, Table
from tests.server.clients import Member

VANDATTA = {"extends": "vandatta"}
_LIFTED = ("tables", "requests", "sockets", "messages", "burst", "work", "stored", "memory")
# All the load comes from one address.
TIME_LIMIT_SECONDS = 900
HEADING = f"{'':<44}{'moves/s':>8}{'p50 ms':>9}{'p99 ms':>9}{'max ms':>9}{'CPU ms':>9}{'MB':>7}"


def no_limits(source: str | None = None) -> list[str]:
    """Flags for this checkout's server, or for another's, which may know fewer limits."""
    config = Path(source or "src", "eights/server/config.py").read_text(encoding="utf-8")
    return [f"--limit={name}=9999999" for name in _LIFTED if f"    {name}: int" in config]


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

    def row(self, label: str) -> str:
        times = self.latencies
        waits = (median(times), quantiles(times, n=100, method="inclusive")[-1], max(times))
        columns = "".join(f"{1000 * wait:>9.1f}" for wait in waits)
        return f"{label:<44}{self.rate:>8,.0f}{columns}{self.cost:>9.3f}{self.megabytes:>7.0f}"


def run_clients(work: Coroutine) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    gc.disable()  # The clients' own pauses are not the server's latency.
    uvloop.run(asyncio.wait_for(work, TIME_LIMIT_SECONDS))


def with_children(pids: Sequence[int]) -> list[psutil.Process]:
    return [each for top in map(psutil.Process, pids) for each in (top, *top.children(True))]


def cpu_seconds(pids: Sequence[int]) -> float:
    """Children that have ended count too."""
    return sum(sum(process.cpu_times()[:4]) for process in with_children(pids))


async def measure(
    pids: Sequence[int], tables: Sequence[Table], seconds: float, pause: float = 0, moves: int = -1
) -> Run:
    latencies: list[float] = []
    cpu_before, began = cpu_seconds(pids), time.perf_counter()
    await asyncio.gather(
        *(table.play(latencies, began + seconds, pause, moves) for table in tables)
    )
    spent, cpu = time.perf_counter() - began, cpu_seconds(pids) - cpu_before
    assert not (faults := [fault for table in tables for fault in table.faults]), faults[:3]
    memory = sum(process.memory_info().rss for process in with_children(pids))
    return Run(latencies, spent, cpu, memory / 2**20)


async def game_tables(
    ports: list[int], count: int, rules: dict = VANDATTA, *, is_lean: bool = True
) -> list[Table]:
    """With several ports, each table's seats are spread over them."""

    def make() -> tuple[str, list[str]]:
        # No two names are alike, or the server could reuse one table's sentences at the next.
        host = Member.host(f"http://127.0.0.1:{ports[0]}", rules=rules, name=token_hex(3))
        members = [host, *(host.invite(token_hex(3)) for _ in range(SEATS - 1))]
        return host.table, [member.token for member in members]

    async def seat(turns: asyncio.Semaphore) -> Table:
        async with turns:
            id, tokens = await asyncio.to_thread(make)
            table = GameTable(id)
            await table.sit_down(ports, tokens, is_lean)
            return table

    turns = asyncio.Semaphore(6)
    return await asyncio.gather(*(seat(turns) for _ in range(count)))
