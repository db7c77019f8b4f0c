"""A pool of worker processes. A thread would share the event loop's interpreter lock.

The pools of the standard library, loky and Pebble do not fit. None passes on a job's progress,
and they stop a running job only by ending its process, which must then load the kernel again.
"""

import asyncio
import logging
import os
import pickle
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final, TypeVar

from eights.catalogue import Message
from eights.server.errors import RefusedError
from eights.server.jobs import worker_main
from eights.server.jobs.queue import FairQueue, Job, Progress
from eights.server.ops import metrics

JOB_SECONDS: Final = 120

_Result = TypeVar("_Result")

log = logging.getLogger(__name__)


class Workers:
    """Up to `size` processes, started on demand. Functions, arguments and results are pickled."""

    def __init__(
        self,
        name: str,
        size: int,
        niceness: int,
        warm_up: Callable[[], object] = os.getpid,
        job_seconds: float = JOB_SECONDS,
    ) -> None:
        self._size, self._niceness = size, niceness
        self._warm_up, self._job_seconds = warm_up, job_seconds
        self._waiting = FairQueue()
        self._running: set[Job] = set()
        self._has_changed = asyncio.Event()
        self._started_at: dict[asyncio.Task[None], float] = {}  # A task for each process.
        self._ready = 0  # Processes that have warmed up.
        metrics.JOBS.labels(name).set_function(lambda: self.jobs)

    @property
    def jobs(self) -> int:
        """Those running or waiting."""
        return len(self._waiting) + len(self._running)

    @property
    def starting_for(self) -> float:
        """For how many seconds the pool has been starting its first process, or 0."""
        if self._ready or not self._started_at:
            return 0
        return time.monotonic() - min(self._started_at.values())

    def jobs_of(self, owner: str) -> int:
        running = sum(job.owner == owner and job.is_wanted for job in self._running)
        return self._waiting.count(owner) + running

    def prepare(self) -> None:
        """Start a process if one more is needed, or the first: loading the kernel takes seconds."""
        if len(self._started_at) < min(self._size, max(1, self.jobs)):
            self._started_at[asyncio.create_task(self._serve())] = time.monotonic()

    def submit(self, job: Job) -> None:
        self._waiting.add(job)
        self._has_changed.set()
        self.prepare()

    def abandon(self, job: Job) -> None:
        """Drop a job that waits. A long one that runs stops at its next report."""
        job.is_wanted = False
        job.report(RefusedError(400, Message("request.cut_short")))
        self._waiting.discard(job)

    async def run(self, function: Callable[..., _Result], *args: Any) -> _Result:
        self.submit(job := Job(function, *args))
        try:
            result: _Result = await job.next()
        finally:
            self.abandon(job)
        return result

    async def close(self) -> None:
        for task in self._started_at:
            task.cancel()
        await asyncio.gather(*self._started_at, return_exceptions=True)

    async def _serve(self) -> None:
        """Run one process until it dies or overruns. The next job then starts another."""
        process, is_ready = None, False
        try:
            program = ("-P", "-m", worker_main.__name__, str(self._niceness))
            process = await asyncio.create_subprocess_exec(
                sys.executable, *program, stdin=PIPE, stdout=PIPE
            )
            await _carry_out(process, Job(self._warm_up))
            is_ready = True
            self._ready += 1
            while True:
                await self._take_job(process)
        except Exception as error:
            log.warning("a worker process was lost", extra={"error": type(error).__name__})
        finally:
            self._ready -= is_ready
            if process:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()
        self._replace_process(was_ready=is_ready)

    def _replace_process(self, *, was_ready: bool) -> None:
        task = asyncio.current_task()
        assert task
        del self._started_at[task]
        if was_ready and self._waiting:
            self.prepare()
        while not self._started_at and (job := self._waiting.take()):
            job.report(RefusedError(503, Message("job.no_worker")))

    async def _take_job(self, process: Process) -> None:
        while (job := self._next_job()) is None:
            self._has_changed.clear()
            await self._has_changed.wait()
        self._running.add(job)
        try:
            async with asyncio.timeout(self._job_seconds):
                await _carry_out(process, job)
        except Exception:
            job.report(RefusedError(503, Message("job.stopped")))
            raise
        finally:
            self._running.remove(job)
            self._has_changed.set()

    def _next_job(self) -> Job | None:
        """Long jobs leave one process of several free for short ones."""
        long = sum(job.is_long for job in self._running)
        return self._waiting.take(allow_long=long < max(1, self._size - 1))


async def _carry_out(process: Process, job: Job) -> None:
    assert process.stdin and process.stdout
    process.stdin.write(pickle.dumps(job.call))
    while True:
        size = int.from_bytes(await process.stdout.readexactly(worker_main.HEADER_BYTES))
        news = pickle.loads(await process.stdout.readexactly(size))
        job.report(news)
        if not isinstance(news, Progress):
            return
        process.stdin.write(pickle.dumps(job.is_wanted))
