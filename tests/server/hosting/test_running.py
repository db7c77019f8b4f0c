"""Starting and stopping the server, its page, and running it behind nginx."""

import json
import os
import resource
import subprocess
import sys
from socket import AF_INET, create_server
from types import SimpleNamespace

import psutil
import pytest

from eights.server.api import invites
from eights.server.config import Config
from eights.server.ops.open_files import allow_many_open_files
from tests.nginx import behind_nginx
from tests.server.clients import HTTP, Member, metric, ok, refusal
from tests.server.process import eventually, serve


@pytest.mark.slow
def test_a_graceful_stop_closes_sockets_and_workers_and_keeps_the_game(tmp_path, database):
    with serve(tmp_path, database=database) as server:
        assert "--host 0.0.0.0" in server.banner
        north = Member.host(server.url, guests=["South"], start=True)
        Member.host(server.url, bots=["expert"], start=True)
        [worker] = eventually(psutil.Process(server.process.pid).children)
        with north.socket() as socket:
            socket.move()
            assert metric(server, "eights_move_seconds_count") == 1
            assert server.stop() == 0
            assert socket.close_code() == 1012
        assert not worker.is_running()
        events = [json.loads(line)["event"] for line in server.log.read_text().splitlines()]
        assert events == ["started", "table made", "table made", "stopped"]

        server.start()
        with north.socket() as again:
            assert again.until() | {"table": None} == socket.state | {"table": None}


def test_the_page_is_compressed_and_confined(server):
    page = HTTP.get(f"{server.url}/")
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in policy
    script = HTTP.get(f"{server.url}/app.js")
    assert script.headers["content-type"].startswith("text/javascript")
    assert script.headers["content-encoding"] == "gzip"
    assert script.headers["cache-control"] == "no-cache"
    for path in ("%2e%2e/files.py", "%00", "n" * 5000, "docs"):
        assert refusal(HTTP.get(f"{server.url}/{path}"))[0] == 404


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--limit", "table=5"], "Did you mean 'tables'?"),
        (["--public-url", "example.org"], "is not an address"),
        (["--port", "{taken}"], "Choose another with --host or --port."),
        (["--workers", "2"], "needs a PostgreSQL database"),
        (["--database", "mysql://here/there"], "The database must be"),
    ],
)
def test_a_server_that_cannot_start_says_why(tmp_path, flags, words):
    with create_server(("127.0.0.1", 0)) as taken:
        flags = [flag.format(taken=taken.getsockname()[1]) for flag in flags]
        result = subprocess.run(
            [sys.executable, "-m", "eights", "serve", *flags],
            env=os.environ | {"EIGHTS_PORT": "0", "EIGHTS_DATABASE": str(tmp_path / "tables.db")},
            capture_output=True,
            text=True,
        )
    assert result.returncode == 1 and words in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("host", "seen", "shared"),
    [
        ("0.0.0.0", "http://localhost:8000/", "http://192.168.1.8:8000/"),
        ("0.0.0.0", "http://[::1]:8000", "http://192.168.1.8:8000/"),
        ("0.0.0.0", "http://table.local:8000/", "http://table.local:8000/"),
        ("127.0.0.1", "http://localhost:8000/", "http://localhost:8000/"),
    ],
)
def test_a_link_made_on_localhost_works_on_the_home_network(monkeypatch, host, seen, shared):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "192.168.0.2",
        "wifi": "192.168.1.8",
    }

    addresses = {name: [SimpleNamespace(family=AF_INET, address=at)] for name, at in cards.items()}
    stats = {name: SimpleNamespace(isup=name != "eth0") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    invite = invites.Addresses(Config(host=host)).invite(seen, "/t/8")
    assert (invite["link"], invite["local_only"]) == (f"{shared}#/t/8", "localhost" in shared)


@pytest.mark.slow
def test_the_manuals_nginx_settings_serve_a_table_under_a_sub_path(tmp_path):
    with behind_nginx(tmp_path, "--limit=tables=1") as (server, public_url):
        base = public_url.rstrip("/")
        assert "app.js" in HTTP.get(base, follow_redirects=True).text
        assert HTTP.get(f"{base}/cards/card.js").is_success
        for path in ("metrics", "cards/metrics", "metrics%0A", "cards/metrics%0A"):
            assert HTTP.get(f"{base}/{path}").status_code == 404
        north = Member.host(base, guests=["South"], start=True)
        assert ok(north.get("/invite"))["link"] == f"{base}/#/t/{north.table}"
        with north.socket() as socket:
            socket.move()
        assert north.via(server).view()["version"] == 2
        posing = {"X-Forwarded-For": "192.0.2.1"}
        assert HTTP.post(f"{base}/api/tables", json={}, headers=posing).status_code == 429


@pytest.mark.slow
def test_a_prefix_works_whether_the_proxy_strips_it_or_not(tmp_path):
    """The page has a folder called cards, like the manual's prefix."""
    with serve(tmp_path, "--public-url=https://example.org/cards/") as server:
        for base in (server.url, f"{server.url}/cards"):
            for path in ("", "app.js", "cards/card.js", "api/games"):
                assert HTTP.get(f"{base}/{path}").is_success, path
            with Member.host(base).socket() as socket:
                socket.until()
        assert HTTP.get(f"{server.url}/metrics").is_success
        for path in ("cards/metrics", "cards/cards/cards/card.js"):
            assert refusal(HTTP.get(f"{server.url}/{path}"))[0] == 404


@pytest.mark.parametrize(
    ("own", "config"),
    [("172.17.0.2", Config(host="0.0.0.0")), ("10.88.0.2", Config(host="::", find_address=False))],
)
def test_a_containers_own_address_is_in_no_link(monkeypatch, own, config):
    address = SimpleNamespace(family=AF_INET, address=own)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"eth0": [address]})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth0": SimpleNamespace(isup=True)})
    invite = invites.Addresses(config).invite("http://localhost:8000/", "/t/8")
    assert (invite["link"], invite["local_only"]) == ("http://localhost:8000/#/t/8", True)


def test_the_limit_on_open_files_is_raised_as_far_as_macos_allows(monkeypatch):
    limits = [256, resource.RLIM_INFINITY]

    def set_limit(_, wanted):
        if not 0 < wanted[0] <= 24_576:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits)
    monkeypatch.setattr(resource, "setrlimit", set_limit)
    allow_many_open_files()
    assert limits == [24_576, resource.RLIM_INFINITY]
