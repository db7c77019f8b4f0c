"""`eights serve --workers N`."""

import socket
from contextlib import ExitStack

import httpx
import psutil
import pytest

from tests.server.clients import HTTP, Member, metric, ok, sql
from tests.server.conftest import VANDATTA
from tests.server.process import eventually, serve

pytestmark = [pytest.mark.slow, pytest.mark.postgres]


def sockets_by_worker(server):
    return [metric(server, "eights_sockets", worker=number) for number in (0, 1)]


def table_for(server, worker):
    while True:
        north = Member.host(server.url, rules=VANDATTA, settings={"hints": False})
        if int(north.table, 16) % 2 == worker:
            return north, north.invite()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_tables_sockets_share_a_worker_and_outlast_its_crash(cluster, tmp_path):
    with serve(tmp_path, "--workers=2", database=cluster.new_database()) as server:
        supervisor = psutil.Process(server.process.pid)
        workers = supervisor.children()
        with ExitStack() as stack:
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))  # Silent.
            tables = [table_for(server, worker) for worker in (0, 1)]
            for (north, south), expected in zip(tables, ([3, 0], [3, 3]), strict=True):
                pages = [stack.enter_context(m.socket()) for m in (north, south, north.spectator)]
                pages[0].do("start")
                pages[pages[0].state["turn"]].move("draw")
                for page in pages:
                    page.until(lambda state: state["version"] == 2)
                assert sockets_by_worker(server) == expected

        workers[0].kill()
        # Until it is reaped, its other threads can keep its channel open.
        eventually(lambda: not workers[0].is_running())
        for north, _ in tables:
            with north.socket() as page:
                assert page.until()["version"] == 2
        eventually(lambda: len(supervisor.children()) == 2 and answers(server))

        with tables[0][0].socket() as page:
            page.until()
            workers = supervisor.children()
            assert server.stop() == 0
            assert page.close_code() == 1012
        assert not any(map(is_alive, workers))
        assert "traceback" not in server.log.read_text().lower()


def answers(server):
    try:
        return sockets_by_worker(server)
    except httpx.TransportError:
        return None


def test_workers_stop_when_their_supervisor_is_killed(cluster, tmp_path):
    with serve(tmp_path, "--workers=2", database=cluster.new_database()) as server:
        ok(HTTP.get(f"{server.url}/healthz"))
        workers = psutil.Process(server.process.pid).children()
        assert len(workers) == len(sql(server.database, "SELECT id FROM servers")) == 2
        server.kill()
        eventually(lambda: not any(map(is_alive, workers)))
        assert sql(server.database, "SELECT id FROM servers") == []
