"""An old SQLite, and one that has no room to write."""

import asyncio
import sqlite3

import psutil
import pytest
from sqlalchemy import event

from eights import EightsError
from eights.protocol.requests import FindGame
from eights.server.players import profiles
from eights.server.players.pairing import Queue
from eights.server.players.results import store_result
from eights.server.storage import Store
from eights.server.storage.database import open_database
from eights.server.tables import commands
from eights.server.tables.environment import Environment
from tests.server.clients import HTTP, Member, ok, sql
from tests.server.conftest import ARRANGED
from tests.server.players.people import ONE_ROUND
from tests.server.process import eventually, serve
from tests.server.table import Table


def test_one_that_is_too_old_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(EightsError, match=r"needs 3\.32 or newer"):
        open_database(str(tmp_path / "tables.db"))


def test_the_queue_and_results_do_without_returning(tmp_path, monkeypatch):
    async def play():
        store = Store(engine)
        await profiles.create(store, "key", "North", is_program=False)
        me = await profiles.with_key(store, "key")
        await Queue(store, Environment()).join(me, "key", FindGame(preset="vandatta"))
        table = Table("North", guests=["South"], rules=ONE_ROUND, deal=ARRANGED, start=True)
        table.store(commands.add_player(table.state, "North", me))
        table.move("North", "play 6S 6C call")
        for _ in range(2):
            await store_result(store, "table", table.state)
        await store.close()

    monkeypatch.setattr(sqlite3.dbapi2, "sqlite_version_info", (3, 32, 0))  # SQLAlchemy reads it.
    engine, statements = open_database(file := str(tmp_path / "tables.db")), []
    event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    asyncio.run(play())
    assert sql(file, "SELECT wins FROM tallies WHERE kind = 'month'") == [(1,)]
    assert not [statement for statement in statements if "RETURNING" in statement]


@pytest.mark.slow
@pytest.mark.skipif(not psutil.LINUX, reason="It limits the size of another process's files.")
def test_a_server_that_cannot_write_is_not_healthy_until_it_can(tmp_path):
    def health():
        return HTTP.get(f"{server.url}/healthz")

    with serve(tmp_path) as server:
        north, process = Member.host(server.url), psutil.Process(server.process.pid)
        ok(health())
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
        eventually(lambda: health().json().get("code") == "server.cannot_write")
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        eventually(lambda: health().is_success)
        ok(north.act("rename", name="West"))
