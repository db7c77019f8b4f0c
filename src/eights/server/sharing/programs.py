"""Tailscale Funnel and cloudflared: finding them, starting them, and reading what they say."""

import json
import os
import re
import shutil
import subprocess
import sys
from abc import ABC, abstractmethod
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import ClassVar, Final

from eights.catalogue import Message

ANSWER_SECONDS: Final = 10

# A program installed after the server started, or a Mac's app, is not on the server's PATH.
USUAL_FOLDERS: Final = {
    "win32": (
        r"%ProgramFiles%\Tailscale",
        r"%ProgramFiles%\cloudflared",
        r"%ProgramFiles(x86)%\cloudflared",
        r"%LOCALAPPDATA%\Microsoft\WinGet\Links",
    ),
    "darwin": ("/Applications/Tailscale.app/Contents/MacOS", "/opt/homebrew/bin", "/usr/local/bin"),
}


class Program(ABC):
    """One run of a tunnel program, and what is known of it so far."""

    name: ClassVar[str]
    keeps_address: ClassVar[bool]

    def __init__(self, path: str) -> None:
        self.path = path
        self.address: str | None = None
        self.is_connected = False
        self.is_spent = False  # It will never connect again.
        self.approval: str | None = None  # A page on which the user must allow the tunnel.

    @abstractmethod
    def command(self, origin: str, folder: Path) -> list[str]:
        """What to run. `folder` is empty, and lasts as long as the run."""

    @abstractmethod
    def read(self, line: str) -> None: ...

    @abstractmethod
    def check(self) -> bool:
        """Whether it is connected now. A program can be alive and not be. This blocks."""


class Tailscale(Program):
    name, keeps_address = "tailscale", True

    def command(self, origin: str, folder: Path) -> list[str]:
        # In the foreground, the funnel ends with the process and leaves no setting behind.
        return [self.path, "funnel", origin]

    def read(self, line: str) -> None:
        # Its own address is the only one that it writes with no path.
        if found := re.fullmatch(r"(https://[\w.-]+(?::\d+)?)/?", line):
            self.address, self.is_connected, self.approval = f"{found[1]}/", True, None
        elif re.fullmatch(r"https://\w+\.tailscale\.com/f/\S+", line):
            self.approval = line

    def check(self) -> bool:
        try:
            answer = subprocess.run(
                [self.path, "status", "--json"],
                input=b"",
                capture_output=True,
                env=environment(),
                timeout=ANSWER_SECONDS,
            )
            status = json.loads(answer.stdout)
        except (OSError, ValueError, subprocess.TimeoutExpired):
            return False
        is_online = (status.get("Self") or {}).get("Online", True)
        return bool(status.get("BackendState") == "Running" and is_online)


class Cloudflared(Program):
    name, keeps_address = "cloudflared", False
    _metrics_port: int | None = None

    def command(self, origin: str, folder: Path) -> list[str]:
        # Without a file of ours it reads the user's, whose ingress rules take every request.
        settings = folder / "config.yml"
        settings.write_text("{}\n")
        return [
            *(self.path, "tunnel", "--config", str(settings), "--no-autoupdate"),
            *("--metrics", "127.0.0.1:0", "--grace-period", "1s", "--url", origin),
        ]

    def read(self, line: str) -> None:
        # Its log also names its terms, its documentation and, on failure, api.trycloudflare.com.
        if found := re.search(r"https://(?!api\.)[\w-]+\.trycloudflare\.com(?::\d+)?(?!\S)", line):
            self.address = self.address or f"{found[0]}/"
        elif found := re.search(r"metrics server on 127\.0\.0\.1:(\d+)", line):
            self._metrics_port = int(found[1])
        elif "Registered tunnel connection" in line:
            self.is_connected = True
        elif "Unauthorized: Tunnel not found" in line and self.address:
            # Cloudflare deletes a quick tunnel that was away, but cloudflared tries for ever.
            self.is_spent = True

    def check(self) -> bool:
        if self._metrics_port is None:
            return self.is_connected
        try:
            with closing(HTTPConnection("127.0.0.1", self._metrics_port, ANSWER_SECONDS)) as own:
                own.request("GET", "/ready")
                return own.getresponse().status == 200
        except (OSError, HTTPException):
            return False


def installed() -> list[Program]:
    """Those that are on this computer, the better first."""
    usual = map(os.path.expandvars, USUAL_FOLDERS.get(sys.platform, ()))
    folders = os.pathsep.join([*os.get_exec_path(), *usual])
    kinds: tuple[type[Program], ...] = (Tailscale, Cloudflared)
    return [kind(path) for kind in kinds if (path := shutil.which(kind.name, path=folders))]


def environment() -> dict[str, str]:
    """cloudflared takes settings from TUNNEL_ variables, and Tailscale's Mac app needs telling."""
    own = {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}
    return own | {"TAILSCALE_BE_CLI": "1"}


def how_to_get_one() -> Message:
    commands = {
        "win32": "winget install --id Cloudflare.cloudflared",
        "darwin": "brew install cloudflared",
    }
    return Message(
        "share.no_program",
        tailscale="https://tailscale.com/download",
        cloudflared=commands.get(sys.platform, "https://pkg.cloudflare.com"),
    )
