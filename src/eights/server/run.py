"""The server process: its listening socket, its start and its stop."""

import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import uvicorn

from eights.catalogue.plain import printable
from eights.engine.errors import EightsError
from eights.server.app import create_app
from eights.server.config import Config
from eights.server.storage.database import open_database
from eights.server.tables.messages import MAX_MESSAGE_BYTES
from eights.server.updates.connection import Connection

DRAIN_SECONDS: Final = 5  # For requests in flight when the server is told to stop.
EXIT_SECONDS: Final = 20  # After this it exits even if the database has hung.

log = logging.getLogger(__name__)


def run(config: Config, announce: Callable[[int], None]) -> None:
    """Serve until SIGINT or SIGTERM. `announce` is given the port once requests are answered."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            port = listener.getsockname()[1]
            log.info("started", extra={"port": port, "database": database.name})
            announce(port)

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            watchdog = threading.Timer(EXIT_SECONDS, os._exit, [1])
            watchdog.daemon = True
            watchdog.start()
            await super().shutdown(sockets)
            log.info("stopped")

    _allow_many_sockets()
    with _listen(config.host, config.port) as listener:
        database = open_database(config.database)
        options = uvicorn.Config(
            create_app(config, database),
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=config.trusted_proxies,
            ws=Connection,
            ws_max_size=MAX_MESSAGE_BYTES,
            # Updates are a few hundred bytes. Compression would cost each socket memory and time.
            ws_per_message_deflate=False,
            ws_ping_interval=15,
            ws_ping_timeout=15,
            timeout_graceful_shutdown=DRAIN_SECONDS,
        )
        server = Server(options)
        # Uvicorn raises the signal again once it has stopped. A clean stop should exit with 0.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        server.run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise EightsError(
            f"Cannot listen on {printable(host)}, port {port}: {reason}. "
            "Choose another with --host or --port."
        ) from None
    return listener


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        # The usual soft limit of 1,024 open files would be met at 250 tables.
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
