"""A private, throw-away PostgreSQL cluster."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path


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
        self.port = free_port()
        self._folder = folder
        self._names = (f"eights_{number}" for number in count())
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=eights", "--encoding=UTF8")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")

    def stop(self):
        """As abruptly as a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self):
        """The URL of a new, empty database."""
        name = next(self._names)
        self._run("createdb", "--host=127.0.0.1", f"--port={self.port}", "--username=eights", name)
        return f"postgresql://eights@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        subprocess.run(
            [programs() / program, *arguments],
            cwd=self._folder,
            env={"PGDATA": f"{self._folder}/data", "LC_ALL": "C"},
            user=self._user,
            stdout=subprocess.DEVNULL,
            check=True,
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
