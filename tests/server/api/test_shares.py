"""An address's share of time, disk and memory, and limits on what is still arriving."""

import asyncio
import gc
import socket
import time
import weakref
from contextlib import ExitStack, suppress

import pytest

from eights.engine.record import MAX_RECORD_BYTES
from eights.server import display
from eights.server.api import bodies
from eights.server.config import Limits
from eights.server.errors import RefusedError
from eights.server.ops import shares
from eights.server.ops.shares import Share
from tests.server.api.test_limits import from_address
from tests.server.clients import HTTP, Member, metric, ok
from tests.server.costly import costly_rules
from tests.server.players.people import Person
from tests.server.process import eventually, serve
from tests.server.table import Table


def make_table(server, address, seed):
    request = {"rules": costly_rules(seed), "guests": ["South"], "start": True}
    return HTTP.post(f"{server.url}/api/tables", json=request, headers=from_address(address))


def test_one_address_rests_after_its_work_and_another_does_not():
    async def test():
        busy, other, order = Share(Limits(work=25)), Share(Limits()), []

        async def work(share, name):
            async with share.turn() as turn:
                turn.seconds = 0.02
                order.append((name, time.monotonic()))

        await asyncio.gather(work(busy, "first"), work(busy, "second"), work(other, "other"))
        return dict(order)

    began = asyncio.run(test())
    assert list(began) == ["first", "other", "second"] and began["second"] - began["first"] > 0.05


def test_only_so_much_work_may_wait():
    async def test():
        async def work():
            async with share.turn():
                await asyncio.sleep(0)

        share = Share(Limits())
        asks = [work() for _ in range(shares.MAX_WAITING + 2)]
        return await asyncio.gather(*asks, return_exceptions=True)

    *done, refused = asyncio.run(test())
    assert not any(done) and isinstance(refused, RefusedError)


async def as_request(share):
    async with share.admitted():
        pass


@pytest.mark.parametrize("admit", [Share.admit_move, as_request])
def test_one_from_elsewhere_starts_in_the_middle_of_a_flood(admit):
    async def test():
        async def ask(share, name):
            await admit(share)
            order.append(name)

        flood, other, order = Share(Limits(burst=4)), Share(Limits()), []
        await asyncio.gather(*[ask(flood, "flood") for _ in range(100)], ask(other, "other"))
        return order

    assert asyncio.run(test()).index("other") == 4


def test_nothing_keeps_the_rules_of_a_table_that_is_gone():
    table = Table("North", rules=costly_rules(0), guests=["South"], start=True)
    table.move("North", table.view("North")["legal_moves"][0])
    assert display.rules_state(table.state.rules)
    rules = weakref.ref(table.state.rules)
    del table
    Table("North").view()  # The last table's wait is cached.
    gc.collect()
    assert rules() is None


@pytest.mark.slow
def test_an_address_that_has_stored_its_share_can_only_play_on(request, shared_server):
    server = shared_server(request, "sqlite", "--limit=stored=1", "--limit=work=100")
    me = Person.new(server, "North")
    north = me.host(guests=["South"], start=True)
    answers = (make_table(server, "127.0.0.1", seed) for seed in range(100))
    assert next(each for each in answers if each.is_error).json()["code"] == "limit.stored"
    for refused in (north.act("rename", name="West"), me.ask("PUT", "me/rules/one", value={})):
        assert refused.json()["code"] == "limit.stored"
    ok(north.move("play 6S 6C call"))
    ok(make_table(server, "192.0.2.2", 0))


@pytest.mark.slow
def test_tables_in_use_are_limited_by_memory_and_unused_ones_make_room(request, shared_server):
    server = shared_server(request, "sqlite", "--limit=memory=2")
    with ExitStack() as stack:
        for seed in range(4):
            made = ok(make_table(server, "192.0.2.3", seed))
            stack.enter_context(Member(server.url, made["table"]).socket()).until()
        assert make_table(server, "192.0.2.3", 9).json()["code"] == "limit.memory"
        ok(make_table(server, "192.0.2.4", 9))
    eventually(lambda: metric(server, "eights_tables") == 1)
    ok(make_table(server, "192.0.2.3", 9))


def connected(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


@pytest.mark.slow
def test_drawing_an_invitations_qr_code_is_costly_work(tmp_path):
    with serve(tmp_path, "--limit=work=1") as server, ExitStack() as stack:
        stack.callback(server.kill)  # Or it would wait for the requests that are left.
        north = Person.new(server, "North")
        for kind, address in (("table", "192.0.2.6"), ("tournament", "192.0.2.7")):
            id = ok(north.ask("POST", f"{kind}s", name="North"))[kind]
            head = [f"GET /api/{kind}s/{id}/invite HTTP/1.1", f"X-Forwarded-For: {address}"]
            for _ in range(shares.MAX_WAITING + 50):
                client = stack.enter_context(connected(server))
                client.sendall("\r\n".join([*head, "Host: x", "", ""]).encode())
            assert b"limit.work" in client.recv(2000)


def test_an_upload_past_the_share_is_refused_before_it_is_sent(server):
    def announce(length):
        client = stack.enter_context(connected(server))
        head = ["POST /api/workshop/review HTTP/1.1", "Host: x", "X-Forwarded-For: 192.0.2.5"]
        head += [f"Content-Length: {length}", "Expect: 100-continue", "", ""]
        client.sendall("\r\n".join(head).encode())
        return int(client.recv(1000).split()[1])

    with ExitStack() as stack:
        assert announce(MAX_RECORD_BYTES + 1) == 413
        assert [announce(MAX_RECORD_BYTES) for _ in range(3)] == [100, 100, 429]
        ok(make_table(server, "192.0.2.5", 0))
    with ExitStack() as stack:
        eventually(lambda: announce(MAX_RECORD_BYTES) == 100)


def test_a_body_that_stops_coming_times_out_and_frees_its_room(monkeypatch):
    async def read():
        with bodies.Bodies().limited(asyncio.Future, 50_000, 60_000, share) as receive:
            await receive()

    share = Share(Limits())
    monkeypatch.setattr(bodies, "SILENCE_SECONDS", 0.01)
    with pytest.raises(bodies.BodyRefusedError) as refused:
        asyncio.run(read())
    assert (refused.value.status_code, share.uploading_bytes) == (408, 0)


@pytest.mark.parametrize(
    "endless",
    [b"GET / HTTP/1.1\r\nX: " + b"x" * 200_000, b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n" * 200],
    ids=["head", "pipeline"],
)
def test_a_connection_that_sends_without_end_is_cut_off(server, endless):
    answer = b""
    with connected(server) as client, suppress(ConnectionError):
        client.settimeout(10)
        client.sendall(endless)
        answer = client.recv(1000)
    assert answer == b""
