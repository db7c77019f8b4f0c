"""Limits of size, rate and time."""

import json
import socket
from contextlib import ExitStack, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from eights.catalogue import Message
from eights.server.api import limits
from eights.server.errors import RefusedError
from tests.server.clients import HTTP, Member, metric, ok, refusal, sql
from tests.server.process import eventually, serve
from tests.workshop.games import passing_game


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    low = ("tables=4", "codes=2", "spectators=2", "messages=20", "sockets=3", "analyses=0")
    with serve(tmp_path_factory.mktemp("strict"), *(f"--limit={each}" for each in low)) as server:
        yield server


def from_address(address):
    """The server believes a proxy on its own machine, which lets a test have many addresses."""
    return {"X-Forwarded-For": address}


@pytest.mark.slow
def test_an_address_can_make_only_so_many_tables(strict):
    def make(address):
        return HTTP.post(f"{strict.url}/api/tables", json={}, headers=from_address(address))

    assert [make(f"2001:db8::{host}").status_code for host in range(4)] == [200] * 4
    status, detail = refusal(make("2001:db8::ffff"))
    assert status == 429 and "new tables" in detail
    ok(make("2001:db8:1::1"))


def test_only_wrong_codes_count_and_then_every_code_is_refused(strict):
    code = Member.host(strict.url).view()["table"]["code"]
    tries = [code, code, code, "AAAAAA", "AAAAAA", "AAAAAA", code]
    answers = [HTTP.get(f"{strict.url}/api/codes/{each}").status_code for each in tries]
    assert answers == [200, 200, 200, 404, 404, 429, 429]


def test_spectators_and_sockets_are_limited(strict):
    north = Member.host(strict.url)

    def open_socket(member):
        return stack.enter_context(member.socket(additional_headers=from_address("192.0.2.1")))

    with ExitStack() as stack:
        open_socket(north.spectator).until(), open_socket(north.spectator).until()
        assert open_socket(north.spectator).close_code() == 4429
        open_socket(north).until()
        assert open_socket(north).close_code() == 4429


def test_a_flood_of_messages_ends_the_connection(strict):
    with Member.host(strict.url).socket() as flooder:
        with suppress(ConnectionClosed):
            for _ in range(100):
                flooder.connection.send('{"type": "ping"}')
        assert flooder.close_code() == 4429


def test_analysis_is_limited(strict):
    request = {"rules": {}, "preset": "crazy-eights", "players": 2}
    assert refusal(HTTP.post(f"{strict.url}/api/workshop/balance", json=request))[0] == 429


def test_a_large_body_is_refused(strict):
    for content in (b" " * 70_000, iter([b" " * 1000] * 70)):
        response = HTTP.post(f"{strict.url}/api/rules", content=content)
        assert refusal(response) == (413, "This request may hold at most 64 KB.")


def test_a_window_opens_again():
    rate = limits.Rate(1, 60, Message("limit.requests"), clock=iter([0, 1, 59, 60]).__next__)
    rate.spend("a"), rate.spend("b")
    with pytest.raises(RefusedError):
        rate.spend("a")
    rate.spend("a")


@pytest.mark.slow
def test_a_client_that_stops_reading_is_dropped(tmp_path):
    with serve(tmp_path, "--limit=messages=100000", "--limit=requests=100000") as server:
        north = Member.host(server.url)
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", server.port))
        stalled = north.spectator.socket(sock=narrow, max_queue=1, close_timeout=0)
        with stalled, north.socket() as host:
            for _ in range(100):
                # Each change of rules is some 8 KB. The system's own buffers take a few MB.
                for hand in (5, 6) * 25:
                    host.do("rules", rules={"hand": hand})
                if metric(server, "eights_slow_clients_total"):
                    break
            eventually(lambda: metric(server, "eights_sockets") == 1)
            assert metric(server, "eights_slow_clients_total") == 1


@pytest.mark.slow
def test_idle_tables_leave_memory_and_old_ones_the_database(tmp_path, database):
    with serve(tmp_path, "--idle-seconds=1", "--keep-days=1", database=database) as server:
        idle, old, watched = (Member.host(server.url) for _ in range(3))
        with watched.socket():
            eventually(lambda: metric(server, "eights_tables") == 1)
        assert idle.view()["players"] == ["North"]
        sql(database, "UPDATE entries SET at = at - 90000 WHERE table_id = :id", id=old.table)
        sql(database, "UPDATE entries SET at = 0 WHERE table_id = :id AND seq = 0", id=idle.table)
        server.stop()
        server.start()
        eventually(lambda: old.spectator.get().status_code == 404)
        ok(idle.get())
        assert not sql(database, "SELECT * FROM entries WHERE table_id = :id", id=old.table)
        assert len(sql(database, "SELECT * FROM tables")) == 2


@pytest.mark.slow
def test_an_address_has_its_share_of_the_queue_and_frees_it_by_leaving(tmp_path):
    body = json.dumps(passing_game(1000)).encode()
    head = f"POST /api/workshop/review HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n"
    with serve(tmp_path, "--analysis-workers=1") as server:
        url, small = f"{server.url}/api/workshop", passing_game(1)
        with ExitStack() as stack:
            # The worker is stopped, so that the jobs stay in the queue.
            ok(HTTP.get(f"{url}/settings"))
            [worker] = eventually(psutil.Process(server.process.pid).children)
            worker.suspend()
            stack.callback(worker.resume)
            with ExitStack() as clients:

                def ask_for_review(more_head=""):
                    client = socket.create_connection(("127.0.0.1", server.port))
                    clients.enter_context(client).sendall(f"{head}{more_head}\r\n".encode() + body)

                for _ in range(16):
                    ask_for_review()
                eventually(lambda: metric(server, "eights_jobs") == 16)
                assert refusal(HTTP.post(f"{url}/review", json=small))[0] == 429
                ok(HTTP.post(f"{url}/replay", json=small))
                ask_for_review("X-Forwarded-For: 192.0.2.1\r\n")
                eventually(lambda: metric(server, "eights_jobs") == 17)
            eventually(lambda: metric(server, "eights_jobs") == 0)


@pytest.mark.slow
def test_malformed_requests_for_a_seat_or_the_queue_count_too(tmp_path):
    with serve(tmp_path, "--limit=requests=2") as server:
        paths = ("queue", f"tables/{'0' * 24}/seats") * 2
        answers = [HTTP.post(f"{server.url}/api/{path}", json={"name": 1}) for path in paths]
    assert [answer.status_code for answer in answers] == [401, 422, 429, 429]
