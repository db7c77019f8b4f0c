"""Several servers on one private PostgreSQL cluster. Run it from the project's root:

    python -m benchmarks.scale [PART ...] [--against SRC]

servers    one server, two, and `--workers 2`: the rate, and the cost to them and to the database
listeners  what one busy server's moves cost 16 idle ones, also for another checkout
"""

import argparse
import asyncio
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.load_runs import HEADING, cpu_seconds, game_tables, measure, no_limits, run_clients
from eights.server.live.registry import BEAT_SECONDS, VISIT_SECONDS
from tests.server.postgres import Cluster, running_cluster
from tests.server.process import serve

TABLES = 1000
IDLE_SERVERS = 16


async def servers(folder: Path, cluster: Cluster, seconds: float) -> None:
    print(f"{HEADING}{'DB ms':>8}")
    for label, size, workers, is_mixed in (
        ("one server", 1, 1, False),
        ("two, each table on one", 2, 1, False),
        ("two, each table on both", 2, 1, True),
        ("two workers", 1, 2, False),
    ):
        with ExitStack() as stack:
            flags, database = (*no_limits(), f"--workers={workers}"), cluster.new_database()
            running = [
                stack.enter_context(serve(folder, *flags, database=database)) for _ in range(size)
            ]
            ports, pids = [each.port for each in running], [each.process.pid for each in running]
            groups = [ports] if is_mixed else [[port] for port in ports]
            tables = [
                t for group in groups for t in await game_tables(group, TABLES // len(groups))
            ]
            if workers > 1:  # The worker that made a table may not be the one that runs it.
                await asyncio.sleep(VISIT_SECONDS + BEAT_SECONDS)
            for pace, pause, length in (("every 2 s", 2, 2 * seconds), ("flat out", 0, seconds)):
                before = cpu_seconds([cluster.pid])
                run = await measure(pids, tables, length, pause)
                in_database = 1000 * (cpu_seconds([cluster.pid]) - before) / len(run.latencies)
                print(f"{run.row(f'{label}, {pace}')}{in_database:>8.3f}")
            for table in tables:
                table.close()
            await asyncio.sleep(2)


async def listeners(folder: Path, cluster: Cluster, seconds: float, source: str | None) -> None:
    with ExitStack() as stack:
        details = {"database": cluster.new_database(), "source": source}
        busy, *idle = [
            stack.enter_context(serve(folder, *no_limits(source), **details))
            for _ in range(1 + IDLE_SERVERS)
        ]
        quiet = [table for server in idle for table in await game_tables([server.port], 1)]
        tables = await game_tables([busy.port], 200)
        watched = ([server.process.pid for server in idle], [cluster.pid])
        print(f"{source or 'This checkout'}: CPU ms a second")
        print(f"{'moves/s elsewhere':>19}{'an idle server':>16}{'the database':>14}")
        for size in (0, 50, 200):
            before, rate = [cpu_seconds(pids) for pids in watched], 0.0
            if size:
                rate = (await measure([busy.process.pid], tables[:size], seconds, pause=0.4)).rate
            else:
                await asyncio.sleep(seconds)
            spent = (cpu_seconds(pids) - was for pids, was in zip(watched, before, strict=True))
            in_servers, in_database = (1000 * cpu / seconds for cpu in spent)
            print(f"{rate:>19.0f}{in_servers / IDLE_SERVERS:>16.1f}{in_database:>14.0f}")
        for table in quiet + tables:
            table.close()
        await asyncio.sleep(1)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=["servers", "listeners"])
    parser.add_argument("--against", metavar="SRC", help="another checkout's src folder")
    parser.add_argument("--seconds", type=float, default=10, help="scales the length of each run")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as name, running_cluster() as cluster:
        for part in options.parts:
            match part:
                case "servers":
                    run_clients(servers(Path(name), cluster, options.seconds))
                case "listeners":
                    for source in dict.fromkeys((None, options.against)):
                        run_clients(listeners(Path(name), cluster, options.seconds, source))
                case _:
                    parser.error(f"There is no part {part!r}.")


if __name__ == "__main__":
    main()
