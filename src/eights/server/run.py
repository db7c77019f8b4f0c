"""The server process: its listening socket, its start and its stop."""

import asyncio
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from typing import Final

import uvicorn

from eights.catalogue import Message
from eights.catalogue.plain import printable
from eights.engine.errors import EightsError
from eights.protocol.requests import MAX_MESSAGE_BYTES
from eights.server.api.http_connection import HttpConnection
from eights.server.app import create_app
from eights.server.config import Config
from eights.server.ops.open_files import allow_many_open_files
from eights.server.ops.shares import SWITCH_SECONDS
from eights.server.sharing.tunnel import Link
from eights.server.storage.database import description, open_database
from eights.server.tables.environment import Environment
from eights.server.updates.connection import Connection

DRAIN_SECONDS: Final = 5  # For requests in flight when the server is told to stop.
EXIT_SECONDS: Final = 20  # After this it exits even if the database has hung.

log = logging.getLogger(__name__)


class Server(uvicorn.Server):
    """Serves until SIGINT or SIGTERM, and calls `on_start` once requests are answered."""

    def __init__(
        self,
        config: Config,
        on_start: Callable[[], None],
        environment: Environment | None = None,
        on_link: Callable[[Link], None] = lambda _: None,
    ) -> None:
        allow_many_open_files()
        sys.setswitchinterval(SWITCH_SECONDS)
        self._on_start = on_start
        self._app = create_app(config, open_database(config.database), environment, on_link)
        options = uvicorn.Config(
            self._app,
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=config.trusted_proxies,
            http=HttpConnection,
            ws=Connection,
            ws_max_size=MAX_MESSAGE_BYTES,
            # Updates are a few hundred bytes. Compression would cost each socket memory and time.
            ws_per_message_deflate=False,
            ws_ping_interval=15,  # This also keeps a proxy from closing a quiet socket.
            ws_ping_timeout=15,
            timeout_graceful_shutdown=DRAIN_SECONDS,
        )
        super().__init__(options)
        # Uvicorn raises the signal again once it has stopped. A clean stop should exit with 0.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self.handle_exit)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        watchdog = threading.Timer(EXIT_SECONDS, os._exit, [1])
        watchdog.daemon = True
        watchdog.start()
        self._app.state.services.registry.queue.answer_all()
        await super().shutdown(sockets)
        log.info("stopped")

    async def adopt(self, client: socket.socket) -> None:
        """Serve a connection that another process has accepted."""
        protocol = HttpConnection(self.config, self.server_state, self.lifespan.state)
        await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, client)


def run(
    config: Config,
    listener: socket.socket,
    announce: Callable[[], None],
    on_link: Callable[[Link], None],
    environment: Environment | None = None,
) -> None:
    """`announce` is called once requests are answered, and `on_link` with the tunnel's news."""

    def on_start() -> None:
        log.info("started", extra={"port": config.port, "database": description(config.database)})
        announce()

    Server(config, on_start, environment, on_link).run([listener])


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        message = Message("serve.cannot_listen", host=printable(host), port=port, cause=reason)
        raise EightsError(message) from None
    return listener
