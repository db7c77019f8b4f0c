"""Opening a database, wherever it is and whatever stands in front of it."""

import asyncio
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count, takewhile
from threading import Timer

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import make_url

from eights import EightsError
from eights.server.storage import Row, Store, schema, stored_tables
from eights.server.storage import cluster as servers
from eights.server.storage.database import open_database
from tests.server import postgres
from tests.server.clients import Member, ok, play_game, sql
from tests.server.conftest import VANDATTA
from tests.server.process import eventually, serve

OPEN = "import sys, eights.server.storage.database as d; d.open_database(sys.argv[1])"


def test_the_migrations_give_the_schema_and_refuse_a_newer_one(database):
    engine = open_database(database)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    engine.dispose()
    sql(database, "UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(EightsError, match="newer eights"):
        open_database(database)


@pytest.mark.slow
def test_servers_can_start_together_on_an_empty_database(database):
    with ThreadPoolExecutor(2) as threads:
        commands = [[sys.executable, "-c", OPEN, database]] * 2
        assert list(threads.map(subprocess.call, commands)) == [0, 0]


def test_a_new_file_that_another_server_has_locked_is_waited_for(tmp_path):
    file = tmp_path / "tables.db"
    with closing(sqlite3.connect(file, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        Timer(0.2, other.rollback).start()
        engine = open_database(str(file))
    with engine.connect() as connection:
        pragmas = ("journal_mode", "synchronous", "fullfsync")
        found = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas]
    engine.dispose()
    assert found == ["wal", 2, 1]


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("North owes South a rematch.\n" * 20)
    with pytest.raises(EightsError, match="not a database"):
        open_database(str(file))
    assert file.read_text() == "North owes South a rematch.\n" * 20


@pytest.mark.postgres
@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_cannot_hold_every_name_is_refused(cluster, encoding):
    database = cluster.new_database(f"--encoding={encoding}", "--template=template0")
    with pytest.raises(EightsError, match=f"encoding is {encoding}"):
        open_database(database)


@pytest.mark.postgres
@pytest.mark.parametrize(
    "form",
    [
        "postgresql://eights:two%20words@{host}:{port}/{name}",
        "postgresql://eights@{host}:{port}/{name}?options=-c%20statement_timeout%3D9000",
        "postgresql://eights@/{name}?host={host}:{port}",
    ],
)
def test_new_rows_are_announced_however_the_url_is_written(cluster, form, caplog):
    plain = make_url(database := cluster.new_database())
    url = form.format(host=plain.host, port=plain.port, name=plain.database)
    listeners = "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = :name"

    async def test():
        store, heard = Store(open_database(url)), asyncio.Queue()
        listening = asyncio.create_task(servers.listen(store, lambda *row: heard.put_nowait(row)))
        await asyncio.to_thread(eventually, lambda: sql(database, listeners, name=plain.database))
        await servers.beat(store)
        await stored_tables.create(store, "CODE", Row("table", 0, 1, "another", 0, "{}"))
        assert await asyncio.wait_for(heard.get(), 60) == ("table", 0)
        listening.cancel()
        await store.close()

    asyncio.run(test())
    assert "words" not in caplog.text


@pytest.mark.postgres
def test_a_row_is_announced_only_to_the_other_servers_that_hold_its_table(cluster):
    import psycopg

    database, places = cluster.new_database(), count(1)

    async def test():
        writer, holder, other = stores = [Store(open_database(database)) for _ in range(3)]
        for store in stores:
            await servers.beat(store)
        await stored_tables.create(writer, "CODE", Row("table", 0, 1, writer.server, 0, "{}"))
        channels = {f"eights_{store.server}": store for store in stores}

        async def told():
            await writer.append(Row("table", next(places), 1, writer.server, 0, "{}"))
            listener.execute("NOTIFY done")
            heard = (notification.channel for notification in listener.notifies(timeout=60))
            return [channels[channel] for channel in takewhile("done".__ne__, heard)]

        with psycopg.connect(database, autocommit=True) as listener:
            for channel in (*channels, "done"):
                listener.execute(f"LISTEN {channel}")
            assert await told() == []
            await servers.hold(holder, "table")
            assert await told() == [holder]
            await servers.release(holder, ["table"])
            assert await told() == []

            await servers.hold(other, "table")
            assert await told() == [other]
            sql(database, "UPDATE servers SET seen_at = 0 WHERE id <> :id", id=writer.server)
            assert await told() == []
        for store in stores:
            await servers.leave(store)
            await store.close()
        assert sql(database, "SELECT * FROM holders") == []

    asyncio.run(test())


@pytest.mark.postgres
def test_a_server_that_takes_up_a_table_waits_for_a_row_that_is_being_stored(cluster):
    """That row's trigger has run without it, so it must find the row when it reads."""
    engine = open_database(database := cluster.new_database())
    waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = :name"

    async def test():
        store = Store(engine)
        await stored_tables.create(store, "CODE", Row("table", 0, 1, "another", 0, "{}"))
        with engine.begin() as slow:
            slow.exec_driver_sql("INSERT INTO entries VALUES ('table', 1, 1, 'another', 0, '{}')")
            holding = asyncio.create_task(servers.hold(store, "table"))
            name = make_url(database).database
            await asyncio.to_thread(eventually, lambda: sql(database, waiting, name=name), 5)
        await holding
        await store.close()

    asyncio.run(test())


@pytest.mark.postgres
def test_a_game_is_played_through_pgbouncer_in_transaction_mode(cluster, tmp_path):
    with (
        postgres.pgbouncer(cluster.new_database()) as database,
        serve(tmp_path, database=database) as server,
    ):
        hosts = [Member.host(server.url, rules=VANDATTA, bots=["greedy"]) for _ in range(3)]
        for host in hosts:
            ok(host.post("/start"))
        with ThreadPoolExecutor() as threads:
            assert all(view["winners"] for view in threads.map(play_game, hosts))
    assert "database error" not in server.log.read_text()
