"""The server walks each object for garbage only once, so nothing that lasts may be in a cycle."""

import asyncio
import gc
import socket
import struct
import weakref
from contextlib import ExitStack

import pytest

from eights.catalogue import Message
from eights.protocol.requests import NewTable
from eights.server.config import Config
from eights.server.errors import RefusedError
from eights.server.live.registry import Registry
from eights.server.storage import Store
from eights.server.storage.database import open_database
from eights.server.tables.environment import Environment
from tests.server.clients import Member, metric, ok, play_game
from tests.server.conftest import VANDATTA
from tests.server.process import eventually, serve


def after_a_collection(server):
    """All that is alive now is exempt from later ones."""
    before = metric(server, "eights_collection_seconds_count")
    eventually(lambda: metric(server, "eights_collection_seconds_count") > before)


def visit(server, tables):
    """Sockets that end in every way, at tables that are then let go."""
    with ExitStack() as stack:
        hosts = [Member.host(server.url, rules=VANDATTA, bots=["greedy"]) for _ in range(tables)]
        groups = []
        for north in hosts:
            members = (north, north.spectator, north.invite(), north.invite("West"))
            groups.append([stack.enter_context(member.socket()) for member in members])
        for host, *others in groups:
            for other in others:
                other.until()
            host.do("settings", settings={"bot_speed": "instant", "turn_seconds": 600})
        after_a_collection(server)
        for north, (host, watcher, removed, flooder) in zip(hosts, groups, strict=True):
            host.do("remove", name="South"), host.do("remove", name="West")
            assert removed.close_code() == flooder.close_code() == 4401
            watcher.connection.send("x" * 70_000)
            assert host.ask("move", move="draw", version=9)["status"] == 409
            ok(north.post("/start"))
            play_game(north)
        after_a_collection(server)
        for north in hosts:
            ok(north.act("leave"))
        lobby = Member.host(server.url)
        lost = [stack.enter_context(lobby.socket()) for _ in range(tables)]
        for each in lost:
            each.until()
        after_a_collection(server)
        for each in lost[::2]:  # A reset, as when a phone loses its network.
            raw = each.connection.socket
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            raw.shutdown(socket.SHUT_RDWR)


@pytest.mark.slow
def test_tables_and_sockets_are_freed_without_a_full_collection(tmp_path):
    with serve(tmp_path, "--idle-seconds=1", deals=[]) as server:
        visit(server, tables=10)
        server.pass_time(120)  # Those who polled are gone.
        eventually(lambda: metric(server, "eights_tables") == 0)
        after_a_collection(server)
        assert metric(server, "eights_late_garbage_total") < 50


def test_a_table_that_closes_in_the_middle_of_a_step_is_freed(tmp_path):
    async def test():
        store = Store(open_database(str(tmp_path / "tables.db")))
        registry = Registry(store, Config(), Environment())
        await registry.create("0" * 24, NewTable(), "token", None)
        table = await registry.table("0" * 24)
        store.append = lambda _: asyncio.Future()  # The database hangs.
        table.presence.connect(0)
        table.on_change()
        while not table._lock.locked():
            await asyncio.sleep(0)
        table.close(RefusedError(503, Message("table.released")))
        registry._release_idle_tables()
        kept, table = weakref.ref(table), None
        await asyncio.sleep(0.01)  # The cancelled step ends.
        await store.close()
        return kept() is None

    gc.disable()
    try:
        assert asyncio.run(test())
    finally:
        gc.enable()
