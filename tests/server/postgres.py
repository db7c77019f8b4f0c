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

from tests.server.process import eventually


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
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=eights", "--encoding=UTF8")

    def start(self):
        with Path(self._folder, "log").open("a") as log:
            self._process = self._open("postgres", "-h", "127.0.0.1", "-k", "", stderr=log)
        eventually(lambda: self._open("pg_isready").wait() == 0)

    def stop(self):
        """As abruptly as a crash."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def new_database(self):
        """The URL of a new, empty database."""
        self._run("createdb", name := next(self._names))
        return f"postgresql://eights@127.0.0.1:{self._port}/{name}"

    def _run(self, *command):
        assert self._open(*command).wait() == 0, command

    def _open(self, program, *arguments, stderr=None):
        address = {"PGHOST": "127.0.0.1", "PGPORT": self._port, "PGUSER": "eights"}
        return subprocess.Popen(
            [programs() / program, *arguments],
            cwd=self._folder,
            env={"PGDATA": f"{self._folder}/data", "LC_ALL": "C", **address},
            user=self._user,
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
