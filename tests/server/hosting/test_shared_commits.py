"""Rows wait for each other only where that saves commits and holds nobody up."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from eights.server.storage import Row, Store, stored_tables
from eights.server.storage.database import open_database

QUICK_COMMIT = "eights.server.storage.store._QUICK_COMMIT_SECONDS"


def row(table, seq):
    return Row(table, seq, 1, "server", 0.0, "{}")


@pytest.fixture
def commits_of(tmp_path, monkeypatch):
    """Runs a scenario on tables A, B and C, where a batch that waits for nothing never ends."""
    monkeypatch.setattr("eights.server.storage.appender._GATHER_SECONDS", 3600)
    monkeypatch.setattr(QUICK_COMMIT, 3600)
    engine, commits = open_database(str(tmp_path / "tables.db")), []

    async def run(scenario):
        store = Store(engine)
        for table in "ABC":
            await stored_tables.create(store, table, row(table, 0))
        event.listen(engine, "commit", lambda _: commits.append("on a thread"))
        store._direct.set_trace_callback(lambda sql: sql == "COMMIT" and commits.append("direct"))
        await asyncio.wait_for(scenario(store), 30)
        return commits

    yield lambda scenario: asyncio.run(run(scenario))
    engine.dispose()


def test_a_table_that_moves_alone_never_waits(commits_of):
    async def scenario(store):
        for seq, table in enumerate("AABCA", 1):
            assert await store.append(row(table, seq))

    assert commits_of(scenario) == ["direct"] * 5


def test_after_a_shared_commit_rows_gather_until_one_of_its_tables_is_back(commits_of):
    async def scenario(store):
        await asyncio.gather(store.append(row("A", 1)), store.append(row("B", 1)))
        early = store.append(row("C", 1))
        await asyncio.sleep(0.1)
        assert not early.done()
        assert await asyncio.gather(early, store.append(row("A", 2))) == [True, True]

    assert len(commits_of(scenario)) == 2


def test_the_event_loop_does_not_wait_for_a_slow_disk(commits_of, monkeypatch):
    async def scenario(store):
        monkeypatch.setattr(QUICK_COMMIT, 0)
        assert await store.append(row("A", 1))
        monkeypatch.setattr(QUICK_COMMIT, 3600)
        assert await store.append(row("A", 2))

    assert commits_of(scenario) == ["on a thread", "direct"]


def test_the_event_loop_does_not_wait_for_another_writers_lock(commits_of, tmp_path):
    async def scenario(store):
        with closing(sqlite3.connect(tmp_path / "tables.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            stored = store.append(row("A", 1))
            await asyncio.sleep(0.1)
            assert not stored.done()
        assert await stored

    assert commits_of(scenario) == ["on a thread"]


def test_a_row_for_a_table_that_is_gone_fails_alone(commits_of):
    async def scenario(store):
        rows = map(store.append, [row("A", 1), row("gone", 1), row("B", 0)])
        stored, failure, taken = await asyncio.gather(*rows, return_exceptions=True)
        assert (stored, failure.in_doubt, taken) == (True, False, False)
        assert await stored_tables.newest(store, ["A", "B"]) == {"A": 1, "B": 0}

    commits_of(scenario)


def test_a_table_whose_code_is_taken_leaves_nothing_behind(commits_of):
    async def scenario(store):
        assert not await stored_tables.create(store, "A", row("D", 0))
        assert await stored_tables.rows_after(store, "D", -1) == []

    commits_of(scenario)
