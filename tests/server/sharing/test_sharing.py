"""`--share`, the owner's button, and a domain of one's own."""

import asyncio
import json
import os
import signal
import socket

import psutil
import pytest
from websockets.sync.client import connect

from eights.server.config import Config
from eights.server.sharing import programs
from eights.server.sharing.tunnel import Tunnel, origin_of
from tests.caddy import caddy
from tests.server.clients import HTTP, Member, ok
from tests.server.owner import Owner
from tests.server.process import ROOT, eventually, serve
from tests.server.sharing.internet import LASTING, QUICK, internet


@pytest.fixture
def outside(tmp_path):
    with internet(tmp_path / "internet") as running:
        yield running


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def check_visitors(proxy, host):
    """On a server that lets each address make one table."""
    with proxy.client(host, "127.0.0.2") as east, proxy.client(host, "127.0.0.3") as west:
        seat = ok(east.post("/api/tables", json={}))
        posing = {"X-Forwarded-For": "127.0.0.9"}
        assert east.post("/api/tables", json={}, headers=posing).status_code == 429
        assert west.post("/api/tables", json={}).status_code == 200
        assert east.get("/metrics").status_code == 404
        assert east.get("/api/owner/tables").status_code == 401
        assert "Secure" in east.post("/api/players", json={"name": "East"}).headers["set-cookie"]
        path = f"/api/tables/{seat['table']}"
        link = ok(east.get(f"{path}/invite"))["link"]
    assert link == f"https://{host}:{proxy.port}/#/t/{seat['table']}"
    plain = socket.create_connection(("127.0.0.1", proxy.port))
    with connect(f"wss://{host}:{proxy.port}{path}/socket", sock=plain, ssl=proxy.tls) as page:
        page.send(json.dumps({"type": "hello", "token": seat["token"]}))
        assert json.loads(page.recv(60))["state"]["table"]["you"]["host"]


@pytest.mark.slow
def test_cloudflared_is_driven_through_its_troubles_and_stops_with_the_server(outside, tmp_path):
    with serve(tmp_path, "--share", "--limit=tables=1", env=outside.env) as server:
        owner = Owner(server)
        first = eventually(lambda: owner.sharing("up"))
        assert (first["address"], first["has_changed"]) == (outside.address(QUICK), False)
        check_visitors(outside.proxy, QUICK)
        assert HTTP.get(f"{server.url}/metrics").status_code == 200
        north = Member.host(server.url)
        assert ok(north.get("/invite"))["link"].startswith(first["address"])

        outside.set(offline=True)
        eventually(lambda: owner.sharing("down"))
        outside.set(offline=False)
        assert eventually(lambda: owner.sharing("up")) == first

        outside.set(deleted=True)
        second = outside.address(QUICK.replace("1", "2"))
        eventually(lambda: ok(north.get("/invite"))["link"].startswith(second))
        assert owner.sharing("up")["has_changed"] and has_ended(outside.runs[0])
        assert Owner(server).link.startswith(second)

        server.process.send_signal(signal.SIGINT)
        said = server.banner + server.process.stdout.read()
        assert server.stop() == 0 and has_ended(outside.runs[1])
    for words in (first["address"], second, "link is down", "address has changed", server.database):
        assert words in said


@pytest.mark.slow
def test_tailscale_comes_first_when_asked_for_and_outlasts_no_killed_server(outside, tmp_path):
    outside.set(signed_in=True, unapproved=True)
    with serve(tmp_path, "--limit=tables=1", env=outside.env) as server:
        owner = Owner(server)
        assert owner.sharing("off") and outside.runs == []
        owner.do("PUT", "sharing")
        owner.do("PUT", "sharing")
        assert "/f/funnel" in eventually(lambda: owner.sharing("approval"))["address"]
        outside.set(unapproved=False)
        first = eventually(lambda: owner.sharing("up"))
        assert (first["address"], first["lasts"]) == (outside.address(LASTING), True)
        check_visitors(outside.proxy, LASTING)

        [tunnel] = outside.runs
        os.kill(tunnel, signal.SIGKILL)
        assert eventually(lambda: len(outside.runs) == 2 and owner.sharing("up")) == first
        owner.do("DELETE", "sharing")
        assert has_ended(outside.runs[1]) and owner.get("server")["local_only"]

        outside.set(denied=True)
        owner.do("PUT", "sharing")
        assert "trycloudflare" in eventually(lambda: owner.sharing("up"))["address"]
        server.kill()
        eventually(lambda: has_ended(outside.runs[2]))


def failure_of_sharing():
    async def share():
        news = asyncio.Queue()
        Tunnel(Config(), news.put_nowait, None).start()
        assert (await news.get()).state == "starting"
        return str((await news.get()).problem)

    return asyncio.run(share())


def test_a_failure_is_explained(outside, monkeypatch):
    monkeypatch.setattr(programs, "USUAL_FOLDERS", {})
    monkeypatch.setenv("PATH", str(outside.folder))
    outside.set(offline=True)
    assert "failed to request quick Tunnel" in failure_of_sharing()
    (outside.folder / "cloudflared").unlink()
    assert "sign in" in failure_of_sharing()
    (outside.folder / "tailscale").unlink()
    assert "https://tailscale.com/download" in failure_of_sharing()


@pytest.mark.parametrize(
    ("config", "origin"),
    [
        (Config(host="0.0.0.0"), "http://127.0.0.1:8000"),
        (Config(host="::"), "http://[::1]:8000"),
        (Config(host="192.168.1.8"), None),
        (Config(trusted_proxies="10.0.0.0/8"), None),
        (Config(public_url="https://example.org/"), None),
        (Config(workers=2), None),
    ],
)
def test_only_a_server_that_can_tell_its_visitors_apart_is_shared(config, origin):
    assert origin_of(config) == origin


@pytest.mark.slow
def test_the_caddyfile_serves_a_domain(tmp_path):
    with serve(tmp_path, "--limit=tables=1") as server:
        variables = {"EIGHTS_DOMAIN": "cards.test", "EIGHTS_UPSTREAM": f"127.0.0.1:{server.port}"}
        sites = f'import "{ROOT / "Caddyfile"}"\n'
        with caddy(tmp_path, sites, ["cards.test"], **variables) as proxy:
            check_visitors(proxy, "cards.test")
