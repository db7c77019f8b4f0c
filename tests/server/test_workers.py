"""Worker processes, and bots that think less when they fall behind."""

import asyncio
import os
import time
from contextlib import aclosing

import pytest

from eights import Game, Move, NotationError
from eights.server.errors import RefusedError
from eights.server.jobs import bot_runner, workers
from eights.server.jobs.workers import Progress, Workers
from tests.server.process import ROOT


def count_to(total, progress):
    for done in range(total):
        print("Printing must not disturb the pipe.")
        progress(done, total)
    return "counted"


@pytest.fixture
def with_workers(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    def run(test):
        async def main():
            pool = Workers("test", 1, niceness=1, warm_up=os.getpid)
            try:
                await test(pool)
            finally:
                await pool.close()

        asyncio.run(main())

    return run


def test_a_job_reports_progress_raises_and_can_be_abandoned(with_workers):
    async def test(pool):
        pid = await pool.run(os.getpid)
        news = [item async for item in pool.stream(count_to, 2)]
        assert news == [Progress(0, 2), Progress(1, 2), "counted"]
        with pytest.raises(NotationError):
            await pool.run(Move.parse, "shuffle")
        async with aclosing(pool.stream(count_to, 10**12)) as endless:
            await anext(endless)
        assert await pool.run(os.getpid) == pid != os.getpid()
        assert pool.jobs == 0

    with_workers(test)


def test_a_worker_that_dies_or_overruns_is_replaced(with_workers, monkeypatch):
    async def test(pool):
        with pytest.raises(RefusedError):
            await pool.run(os._exit, 1)
        with monkeypatch.context() as patch, pytest.raises(RefusedError):
            patch.setattr(workers, "JOB_SECONDS", 0.1)
            await pool.run(time.sleep, 600)
        assert await pool.run(abs, -8) == 8

    with_workers(test)


def test_effort_falls_as_the_queue_grows():
    bots, efforts = bot_runner.BotRunner(workers=2), []
    for bots.workers.jobs in range(0, 2 * bot_runner.MAX_WAITING + 1, 2):
        efforts.append(bots.effort)
    assert efforts == sorted(set(efforts), reverse=True) and (efforts[0], efforts[-1]) == (1, 0)


def test_a_move_does_not_wait_for_a_busy_worker(with_workers, monkeypatch):
    async def test(pool):
        bots, game = bot_runner.BotRunner(1), Game("vandatta", ["North", "South"], seed=1)
        bots.workers = pool
        monkeypatch.setattr(bot_runner, "MOVE_SECONDS", 0.1)
        blocker = asyncio.create_task(pool.run(time.sleep, 600))
        await asyncio.sleep(0)
        game.move(await bots.move("expert", game.view(game.turn)))
        assert not blocker.done()
        assert bots.effort == 0, "The next move should not wait at all."
        blocker.cancel()

    with_workers(test)
