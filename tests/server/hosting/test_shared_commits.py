"""Rows wait for each other only where that saves commits and holds nobody up."""

import asyncio

import pytest
from sqlalchemy import event

from eights.server.storage import Row, Store, stored_tables
from eights.server.storage.database import open_database


def row(table, seq):
    return Row(table, seq, 1, "server", 0.0, "{}")


@pytest.fixture
def commits_of(tmp_path, monkeypatch):
    """Runs a scenario on tables A, B and C, where a batch that waits for nothing never ends."""
    monkeypatch.setattr("eights.server.storage.appender._GATHER_SECONDS", 3600)
    engine, commits = open_database(str(tmp_path / "tables.db")), []

    async def run(scenario):
        store = Store(engine)
        for table in "ABC":
            await stored_tables.create(store, table, row(table, 0))
        event.listen(engine, "commit", commits.append)
        await asyncio.wait_for(scenario(store), 30)
        return len(commits)

    yield lambda scenario: asyncio.run(run(scenario))
    engine.dispose()


def test_a_table_that_moves_alone_never_waits(commits_of):
    async def scenario(store):
        for seq, table in enumerate("AABCA", 1):
            assert await store.append(row(table, seq))

    assert commits_of(scenario) == 5


def test_after_a_shared_commit_rows_gather_until_one_of_its_tables_is_back(commits_of):
    async def scenario(store):
        await asyncio.gather(store.append(row("A", 1)), store.append(row("B", 1)))
        early = store.append(row("C", 1))
        await asyncio.sleep(0.1)
        assert not early.done()
        assert await asyncio.gather(early, store.append(row("A", 2))) == [True, True]

    assert commits_of(scenario) == 2
