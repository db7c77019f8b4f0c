"""Where the parts of a job are played: on threads, or on a Dask cluster."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any, Final, NamedTuple

from eights import __version__
from eights.analysis.simulation.job import Job
from eights.analysis.simulation.parts import Part, play_part, prepare
from eights.bots.outside import OutsideBot, is_outside
from eights.catalogue import Message
from eights.catalogue.plain import printable
from eights.engine.errors import EightsError

_CONNECT_SECONDS: Final = 10


class Pool(NamedTuple):
    """Workers that are ready to play one job."""

    submit: Callable[[range], Future[Part]]
    workers: int
    part_moves: int  # Compiled moves that make a part worth the cost of handing it out.


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_pool(job: Job, workers: int) -> Iterator[Pool]:
    """Threads are enough, since the kernel releases the GIL."""
    prepare(job)
    own, closing = threading.local(), threading.Event()

    def play(games: range) -> Part:
        if not hasattr(own, "outside"):
            own.outside = {
                seat: programs.enter_context(OutsideBot(bot))
                for seat, bot in enumerate(job.bots)
                if is_outside(bot)
            }
        return play_part(job, games, own.outside, closing)

    with ExitStack() as programs:
        threads = ThreadPoolExecutor(workers)
        try:
            yield Pool(lambda games: threads.submit(play, games), workers, 500_000)
        finally:
            closing.set()
            threads.shutdown(cancel_futures=True)


@contextmanager
def cluster_pool(job: Job, address: str) -> Iterator[Pool]:
    """Dask gives a lost worker's parts to another, and a part is the same wherever it is played."""
    if any(map(is_outside, job.bots)):
        raise EightsError(Message("simulation.outside_on_cluster"))
    try:
        import distributed
    except ImportError:
        raise EightsError(Message("simulation.needs_dask")) from None
    connect: Any = distributed.Client  # Dask's methods have no types.
    try:
        with connect(address, timeout=_CONNECT_SECONDS, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
            threads = client.nthreads()
            near = {"allow_other_workers": True, "pure": False}
            ready = [client.submit(_prepared, job, workers=[name], **near) for name in threads]
            if others := set(client.gather(ready)) - {__version__}:
                versions = {"theirs": others.pop(), "ours": __version__}
                raise EightsError(Message("simulation.other_version", **versions))
            executor = client.get_executor(pure=False)
            try:
                yield Pool(
                    lambda games: executor.submit(play_part, job, games),
                    sum(threads.values()),
                    5_000_000,
                )
            finally:
                executor.shutdown(wait=False)
    except EightsError:
        raise
    except Exception as error:  # Dask passes on whatever went wrong on any of its machines.
        reason = printable(str(error)) or type(error).__name__
        problem = Message("simulation.cluster_failed", address=printable(address), reason=reason)
        raise EightsError(problem) from None


def _prepared(job: Job) -> str:
    prepare(job)
    return __version__
