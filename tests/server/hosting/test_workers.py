"""Worker processes, their queue, and bots whose search is late."""

import asyncio
import os
import sys
import time

import pytest

from eights import Move, NotationError
from eights.server.errors import RefusedError
from eights.server.jobs.bot_runner import BotRunner
from eights.server.jobs.queue import FairQueue, Job, Progress
from eights.server.jobs.workers import Workers
from eights.server.workshop.routes import job_lines
from tests.server.jobs import count_to
from tests.server.process import ROOT
from tests.support import position


@pytest.fixture
def with_workers(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)

    def run(test, size=1, **options):
        async def main():
            pool = Workers("test", size, niceness=1, **options)
            try:
                await test(pool)
            finally:
                await pool.close()

        asyncio.run(main())

    return run


def test_a_job_reports_progress_raises_and_can_be_abandoned(with_workers):
    async def test(pool):
        pid = await pool.run(os.getpid)
        pool.submit(job := Job(count_to, 2, is_long=True))
        assert [await job.next() for _ in range(3)] == [Progress(0, 2), Progress(1, 2), "counted"]
        with pytest.raises(NotationError):
            await pool.run(Move.parse, "shuffle")
        pool.submit(endless := Job(count_to, 10**12, is_long=True))
        await endless.next()
        pool.submit(waiting := Job(os._exit, 1))
        pool.abandon(waiting)
        assert pool.jobs == 1
        pool.abandon(endless)
        assert await pool.run(os.getpid) == pid != os.getpid()

    with_workers(test)


def test_long_jobs_leave_a_worker_for_short_ones(with_workers):
    async def test(pool):
        for owner in ("one", "another"):
            pool.submit(Job(count_to, 10**12, owner=owner, is_long=True))
        assert await pool.run(abs, -8) == 8

    with_workers(test, size=2)


def test_owners_take_turns():
    queue = FairQueue()
    for owner in "aaabbc":
        queue.add(Job(print, owner=owner))
    assert "".join(job.owner for job in iter(queue.take, None)) == "abcaba"


@pytest.mark.slow
def test_a_worker_that_dies_or_overruns_is_replaced(with_workers):
    async def test(pool):
        for work in ((os._exit, 1), (time.sleep, 600)):
            with pytest.raises(RefusedError):
                await pool.run(*work)
        assert await pool.run(abs, -8) == 8

    with_workers(test, job_seconds=1)


def test_a_process_that_could_not_be_started_is_tried_again(with_workers, monkeypatch):
    async def test(pool):
        with monkeypatch.context() as patch, pytest.raises(RefusedError, match="could not start"):
            patch.setattr(sys, "executable", str(ROOT / "no such program"))
            await pool.run(abs, -8)
        assert await pool.run(abs, -8) == 8

    with_workers(test)


def test_a_silent_review_keeps_its_connection_open():
    async def test():
        lines = job_lines(job := Job(print), keep_alive=0.01)
        assert await anext(lines) == " "
        job.report({"mistakes": []})
        assert [line async for line in lines] == ['{"mistakes": []}\n']

    asyncio.run(test())


@pytest.mark.slow
def test_a_move_does_not_wait_for_a_busy_worker_and_says_so(with_workers):
    async def test(pool):
        bots, game = BotRunner(1), position("6S 6C", "2H", extends="vandatta")
        bots.workers = pool
        pool.submit(Job(time.sleep, 600))
        move, is_full_strength = await bots.move("expert", game.view(game.turn), pause=0)
        game.move(move)
        assert not is_full_strength and pool.jobs == 1

    with_workers(test)
