"""A real nginx with the settings that the manual gives, which serve a table under /cards."""

import re
import shutil
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.server.postgres import free_port
from tests.server.process import ROOT, eventually, serve

TEMPORARY_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(folder, port, server):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if program is None:
        pytest.skip("nginx is not installed.")
    manual = (ROOT / "docs/operating.md").read_text(encoding="utf-8")
    [locations] = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    folders = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMPORARY_FOLDERS)
    settings = folder / "nginx.conf"
    settings.write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
        f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port};"
        f"{locations.replace(':8000', f':{server.port}')} }} }}"
    )

    def is_up():
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/cards/healthz", trust_env=False).is_success

    with subprocess.Popen([program, "-e", "stderr", "-c", settings]) as proxy:
        try:
            eventually(is_up)
            yield
        finally:
            proxy.terminate()


@contextmanager
def behind_nginx(folder, *flags, host="127.0.0.1", **details):
    """A server started as the manual says, and the address that its players use."""
    port = free_port()
    base = f"http://{host}:{port}/cards/"
    flags = ("--public-url", base, *flags)
    with serve(folder, *flags, **details) as server, nginx(folder, port, server):
        yield server, base
