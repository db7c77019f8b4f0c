"""Stand-in tunnel programs, and a real TLS proxy where their services would be."""

import json
import os
import shlex
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.caddy import caddy
from tests.server.postgres import free_port

STAND_IN = Path(__file__).with_name("stand_in.py")
QUICK = "quick-run-1.trycloudflare.com"
LASTING = "den.tailnet.test"  # For a name under ts.net, Caddy would ask a real Tailscale.


class Internet:
    """Both programs come first on `env`'s PATH, so a real one is never run."""

    def __init__(self, folder, proxy, relay):
        self.folder, self.proxy = folder, proxy
        self.env = {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}", "TUNNEL_NAME": "work"}
        (folder / "ports.json").write_text(json.dumps({"proxy": proxy.port, "relay": relay}))
        for name in ("tailscale", "cloudflared"):
            command = shlex.join([sys.executable, "-I", str(STAND_IN), str(folder), name])
            (folder / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            (folder / name).chmod(0o755)

    def address(self, host):
        return f"https://{host}:{self.proxy.port}/"

    def set(self, **states):
        for name, is_on in states.items():
            file = self.folder / name.replace("_", "-")
            file.touch() if is_on else file.unlink()

    @property
    def runs(self):
        """The process id of each tunnel so far."""
        file = self.folder / "runs"
        return list(map(int, file.read_text().split())) if file.exists() else []


@contextmanager
def internet(folder):
    folder.mkdir()
    relay = free_port()
    sites = f"*.trycloudflare.com, {LASTING} {{\n reverse_proxy 127.0.0.1:{relay}\n}}\n"
    with caddy(folder, sites, [QUICK, LASTING]) as proxy:
        yield Internet(folder, proxy, relay)
