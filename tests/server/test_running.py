"""Starting and stopping the server, its page, and running it behind nginx."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from socket import AF_INET, create_server
from types import SimpleNamespace

import psutil
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from eights import EightsError
from eights.server.api import invites
from eights.server.config import Config
from eights.server.storage import schema
from eights.server.storage.database import open_database
from tests.nginx import nginx
from tests.server.clients import HTTP, Member, metric, ok, refusal, sql
from tests.server.postgres import free_port
from tests.server.process import eventually, serve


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


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--limit", "table=5"], "Did you mean 'tables'?"),
        (["--public-url", "example.org"], "is not an address"),
        (["--port", "{taken}"], "Choose another with --host or --port."),
        (["--database", "mysql://here/there"], "The database must be"),
    ],
)
def test_a_server_that_cannot_start_says_why(tmp_path, flags, words):
    with create_server(("127.0.0.1", 0)) as taken:
        flags = [flag.format(taken=taken.getsockname()[1]) for flag in flags]
        result = subprocess.run(
            [sys.executable, "-m", "eights", "serve", *flags],
            env={"EIGHTS_PORT": "0", "EIGHTS_DATABASE": str(tmp_path / "tables.db")},
            capture_output=True,
            text=True,
        )
    assert result.returncode == 1 and words in result.stderr and "Traceback" not in result.stderr


def test_the_migrations_give_the_schema_and_refuse_a_newer_one(database):
    engine = open_database(database)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    engine.dispose()
    sql(database, "UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(EightsError, match="newer eights"):
        open_database(database)


def test_servers_can_start_together_on_an_empty_database(database):
    program = "import sys, eights.server.storage.database as d; d.open_database(sys.argv[1])"
    with ThreadPoolExecutor(2) as threads:
        commands = [[sys.executable, "-c", program, database]] * 2
        assert list(threads.map(subprocess.call, commands)) == [0, 0]


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("North owes South a rematch.\n" * 20)
    with pytest.raises(EightsError, match="not a database"):
        open_database(str(file))
    assert file.read_text() == "North owes South a rematch.\n" * 20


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


def test_the_manuals_nginx_settings_serve_a_table_under_a_sub_path(tmp_path):
    port = free_port()
    base = f"http://127.0.0.1:{port}/cards"
    flags = ("--public-url", base, "--limit=tables=1")
    with serve(tmp_path, *flags) as server, nginx(tmp_path, port, server):
        assert "app.js" in HTTP.get(base, follow_redirects=True).text
        assert HTTP.get(f"{base}/app.js").is_success
        assert HTTP.get(f"{base}/metrics").status_code == 404
        north = Member.host(base, guests=["South"], start=True)
        assert ok(north.get("/invite"))["link"] == f"{base}/#/t/{north.table}"
        with north.socket() as socket:
            socket.move()
        assert north.via(server).view()["version"] == 2
        posing = {"X-Forwarded-For": "192.0.2.1"}
        assert HTTP.post(f"{base}/api/tables", json={}, headers=posing).status_code == 429
