"""Worker processes for heavy work. A thread would share the event loop's interpreter lock."""

import asyncio
import logging
import os
import pickle
import signal
import sys
import traceback
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Any, Final, NamedTuple, TypeVar

from eights.engine.errors import EightsError
from eights.server.errors import RefusedError
from eights.server.ops import metrics

JOB_SECONDS: Final = 120

_Result = TypeVar("_Result")
_HEADER_BYTES = 4

log = logging.getLogger(__name__)


class Progress(NamedTuple):
    done: int
    total: int


class _Job:
    def __init__(self, function: Callable[..., Any], args: tuple[Any, ...], reports: bool) -> None:
        self.call = (function, args, reports)
        self.news: asyncio.Queue[Any] = asyncio.Queue()  # Progress, then a result or an error.
        self.is_wanted = True


class Workers:
    """Up to `size` processes, started on demand. Functions, arguments and results are pickled."""

    def __init__(
        self, name: str, size: int, niceness: int, warm_up: Callable[[], None] | None = None
    ) -> None:
        self.size = size
        self.jobs = 0  # Running or waiting.
        self._niceness, self._warm_up = niceness, warm_up
        self._queue: asyncio.Queue[_Job] = asyncio.Queue()
        self._tasks: list[asyncio.Task[None]] = []
        metrics.JOBS.labels(name).set_function(lambda: self.jobs)

    def prepare(self) -> None:
        """Start a process ahead of need, since loading the kernel takes seconds."""
        if len(self._tasks) < min(self.size, max(1, self.jobs)):
            self._tasks.append(asyncio.create_task(self._serve()))

    async def run(self, function: Callable[..., _Result], *args: Any) -> _Result:
        [result] = [item async for item in self._submit(_Job(function, args, reports=False))]
        answer: _Result = result
        return answer

    def stream(self, function: Callable[..., Any], *args: Any) -> AsyncIterator[Any]:
        """Each `Progress` of `function(*args, progress=...)`, then its result.

        Leaving the loop stops the job at its next report.
        """
        return self._submit(_Job(function, args, reports=True))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _submit(self, job: _Job) -> AsyncIterator[Any]:
        self.jobs += 1
        self._queue.put_nowait(job)
        self.prepare()
        try:
            while isinstance(item := await job.news.get(), Progress):
                yield item
            if isinstance(item, Exception):
                raise item
            yield item
        finally:
            job.is_wanted = False

    async def _serve(self) -> None:
        """Keep one process working through the queue, and replace it if it dies or overruns."""
        while True:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-c", f"import {__name__} as w; w.work({self._niceness})"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
            )
            try:
                if self._warm_up:
                    await _carry_out(process, _Job(self._warm_up, (), reports=False))
                while True:
                    await self._take_job(process)
            except Exception as error:
                log.warning("a worker process was lost", extra={"error": type(error).__name__})
            finally:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()
            await asyncio.sleep(1)

    async def _take_job(self, process: asyncio.subprocess.Process) -> None:
        job = await self._queue.get()
        try:
            async with asyncio.timeout(JOB_SECONDS):
                await _carry_out(process, job)
        except Exception:
            job.news.put_nowait(RefusedError(503, "That was too much work, and was stopped."))
            raise
        finally:
            self.jobs -= 1


async def _carry_out(process: asyncio.subprocess.Process, job: _Job) -> None:
    assert process.stdin and process.stdout
    if not job.is_wanted:
        return
    process.stdin.write(pickle.dumps(job.call))
    while True:
        size = int.from_bytes(await process.stdout.readexactly(_HEADER_BYTES))
        item = pickle.loads(await process.stdout.readexactly(size))
        job.news.put_nowait(item)
        if not isinstance(item, Progress):
            return
        process.stdin.write(pickle.dumps(job.is_wanted))


def work(niceness: int) -> None:
    """The worker process. It ends when the server closes its input, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr

    def send(item: object) -> None:
        data = pickle.dumps(item)
        answers.write(len(data).to_bytes(_HEADER_BYTES) + data)
        answers.flush()

    def progress(done: int, total: int) -> None:
        send(Progress(done, total))
        if not pickle.load(requests):
            raise EightsError("Nobody is waiting for this any more.")

    with suppress(EOFError, BrokenPipeError):
        while True:
            function, args, reports = pickle.load(requests)
            try:
                send(function(*args, progress=progress) if reports else function(*args))
            except EightsError as error:
                send(error)
            except Exception:
                send(RuntimeError(traceback.format_exc()))
