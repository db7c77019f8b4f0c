"""A private, throw-away PostgreSQL cluster."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
from sqlalchemy import make_url

from tests.server.process import eventually

_USER = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.


def programs():
    """The folder of PostgreSQL's server programs, or None. Debian keeps them off the path."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).resolve().parent if found else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    def __init__(self, folder):
        self._port = str(free_port())
        self._folder = folder
        self._names = (f"eights_{number}" for number in count())
        if _USER:
            shutil.chown(folder, _USER)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=eights", "--encoding=UTF8")

    @property
    def pid(self):
        return self._process.pid

    def start(self):
        with Path(self._folder, "log").open("a") as log:
            self._process = self._open("postgres", "-h", "127.0.0.1", "-k", "", stderr=log)
        eventually(lambda: self._open("pg_isready").wait() == 0)

    def stop(self):
        """As abruptly as a crash."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def new_database(self, *options):
        """The URL of a new, empty database."""
        self._run("createdb", *options, name := next(self._names))
        return f"postgresql://eights@127.0.0.1:{self._port}/{name}"

    def _run(self, *command):
        assert self._open(*command).wait() == 0, command

    def _open(self, program, *arguments, stderr=None):
        address = {"PGHOST": "127.0.0.1", "PGPORT": self._port, "PGUSER": "eights"}
        return subprocess.Popen(
            [programs() / program, *arguments],
            cwd=self._folder,
            env={"PGDATA": f"{self._folder}/data", "LC_ALL": "C", **address},
            user=_USER,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
        )


@contextmanager
def running_cluster():
    with tempfile.TemporaryDirectory(prefix="eights-pg-") as folder:
        cluster = Cluster(folder)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()


@contextmanager
def pgbouncer(database):
    """The URL of the same database through PgBouncer, in transaction mode."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if program is None:
        pytest.skip("PgBouncer is not installed.")
    url, port = make_url(database), free_port()
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as settings:
        settings.write(
            f"[databases]\n{url.database} = host={url.host} port={url.port} user=eights\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
        )
        settings.flush()
        Path(settings.name).chmod(0o644)

        def is_up():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        with subprocess.Popen([program, "--quiet", settings.name], user=_USER) as pooler:
            try:
                eventually(is_up)
                yield str(url.set(port=port))
            finally:
                pooler.kill()
