"""A real Caddy on loopback. Its certificates are its own authority's, so it asks nobody."""

import os
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

from tests.server.postgres import free_port
from tests.server.process import eventually

OPTIONS = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    http_port %d
    https_port %d
    servers {
        protocols h1 h2
    }
}
"""


@dataclass
class Caddy:
    port: int
    authority: Path

    @property
    def tls(self):
        return ssl.create_default_context(cafile=self.authority)

    def client(self, host, source="127.0.0.1"):
        """Someone at this loopback address, who opens `host` and checks its certificate."""

        def name_host(request):
            request.extensions["sni_hostname"] = host

        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.port}",
            headers={"Host": f"{host}:{self.port}"},
            transport=httpx.HTTPTransport(verify=self.tls, local_address=source),
            event_hooks={"request": [name_host]},
            timeout=60,
            trust_env=False,
        )

    def has_certificate(self, host):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as plain:
            self.tls.wrap_socket(plain, server_hostname=host).close()
            return True


@contextmanager
def caddy(folder, sites, hosts, **variables):
    program = shutil.which("caddy") or pytest.skip("Caddy is not installed.")
    running = Caddy(free_port(), folder / "caddy/pki/authorities/local/root.crt")
    (folder / "Caddyfile").write_text(OPTIONS % (free_port(), running.port) + sites)
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    command, env = [program, "run", "--config", folder / "Caddyfile"], os.environ | home | variables
    with (
        (folder / "caddy.log").open("w") as log,
        subprocess.Popen(command, env=env, stderr=log) as process,
    ):
        try:
            eventually(lambda: process.poll() or all(map(running.has_certificate, hosts)))
            assert process.poll() is None, (folder / "caddy.log").read_text()
            yield running
        finally:
            process.kill()
