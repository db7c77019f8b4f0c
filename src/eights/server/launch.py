"""`eights serve --open`, for someone who double-clicks and can pass no flags."""

import socket
import threading
import webbrowser
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import Final

from eights.engine.errors import EightsError
from eights.server.api.invites import own_host
from eights.server.config import Config
from eights.server.run import listen

SPARE_PORTS: Final = 10


def listen_or_find(config: Config, key: str) -> socket.socket | int:
    """A socket at the first free port, or the port of a server that knows this owner's key.

    Ports are tried in order, so that the address, and with it what browsers keep, stays the same.
    """
    for port in range(config.port, min(config.port + SPARE_PORTS, 65535)):
        with suppress(EightsError):
            return listen(config.host, port)
        if _knows(own_host(config), port, key):
            return port
    return listen(config.host, config.port)


def open_browser(link: str) -> threading.Thread:
    """In a thread, since the call may wait until the browser is closed."""
    thread = threading.Thread(target=webbrowser.open, args=[link], daemon=True)
    thread.start()
    return thread


def _knows(host: str, port: int, key: str) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection(host, port, 5)) as other:
        other.request("GET", "/api/owner/server", headers={"Authorization": f"Bearer {key}"})
        answer = other.getresponse()
        return answer.status == 200 and b'"members_only"' in answer.read(1024 * 1024)
    return False
