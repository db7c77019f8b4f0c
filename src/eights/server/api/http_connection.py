"""Limits on an HTTP connection, below what middleware can see.

This extends uvicorn's protocol class, whose attributes are not public: pyproject.toml bounds
uvicorn's version.
"""

import asyncio
from typing import Any, Final, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

MAX_HEAD_BYTES: Final = 64 * 1024
MAX_PIPELINED: Final = 32
HEAD_SECONDS: Final = 30
_DISCARD_PAUSE_SECONDS: Final = 0.25


class _JoinedWrites:
    """A response's transport, which sends its head together with its body: one system call."""

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport, self._loop = transport, loop
        self._head: bytes | None = b""  # None once it has gone.
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if self._head == b"":
            self._head = data
            self._loop.call_soon(self._send)  # In case no body follows at once.
        else:
            self._send(data)

    def close(self) -> None:
        self._send()
        self._transport.close()

    def _send(self, data: bytes = b"") -> None:
        data, self._head = (self._head or b"") + data, None
        if data and not self._transport.is_closing():
            self._transport.write(data)


class HttpConnection(HttpToolsProtocol):
    """Uvicorn waits for ever for a request's head, and keeps any amount of it, or of requests.

    It also reads the rest of a refused body as fast as that comes.
    """

    _head_bytes: int | None = 0  # None while a body is being read.
    _head_timer: asyncio.TimerHandle | None = None
    _serving: RequestResponseCycle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._expect_request()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_expecting()
        if self._serving:  # Uvicorn tells only the last request of a pipeline.
            self._serving.disconnected = True
            self._serving.message_event.set()

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > MAX_HEAD_BYTES or len(self.pipeline) > MAX_PIPELINED:
            self.transport.abort()
        elif self._head_bytes is None and self.cycle and self.cycle.response_complete:
            # Closing would cost a browser that is still sending the reason for the refusal.
            self.flow.pause_reading()
            self.loop.call_later(_DISCARD_PAUSE_SECONDS, self._read_on)

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._expect_request()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._serving = cycle
        cycle.transport = cast(Any, _JoinedWrites(self.transport, self.loop))
        super()._start_asgi_task(cycle, app)

    def _read_on(self) -> None:
        if not self.transport.is_closing():
            self.flow.resume_reading()

    def _expect_request(self) -> None:
        self._stop_expecting()
        self._head_timer = self.loop.call_later(HEAD_SECONDS, self._close_unless_busy)

    def _stop_expecting(self) -> None:
        if self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None

    def _close_unless_busy(self) -> None:
        self._head_timer = None
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()

    def handle_websocket_upgrade(self) -> None:
        self._stop_expecting()
        super().handle_websocket_upgrade()
        del self.parser  # It refers back to this, and a cycle that has lasted is not collected.
