"""A socket that is written to without waiting, so that no client can hold up a table.

ASGI's `send` would need a task and a queue for each socket, and would frame a message again for
each of them. It also cannot cut off a client that has stopped reading. So this extends uvicorn's
protocol class, whose attributes are not public: pyproject.toml bounds uvicorn's version.
"""

import asyncio
import math
import struct
from typing import Any, ClassVar, Final, cast

from starlette.types import Scope
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from eights.catalogue import ENGLISH, render, speaking
from eights.engine.errors import EightsError
from eights.protocol.messages import ServerMessage
from eights.server.errors import status_of
from eights.server.ops import metrics
from eights.server.updates.reports import to_json

MAX_BACKLOG_BYTES: Final = 512 * 1024
MAX_HEAD_BYTES: Final = 64 * 1024
MAX_PIPELINED: Final = 32
HEAD_SECONDS: Final = 30
_DISCARD_PAUSE_SECONDS: Final = 0.25
_MAX_REASON_BYTES = 123  # The protocol's limit.


def frame(message: ServerMessage) -> bytes:
    return text_frame(to_json(message))


def text_frame(text: bytes) -> bytes:
    """As in RFC 6455, 5.2. Building four of websockets' Frames costs a twentieth of a move."""
    size = len(text)
    if size < 126:
        return struct.pack("!BB", 0x81, size) + text
    if size < 2**16:
        return struct.pack("!BBH", 0x81, 126, size) + text
    return struct.pack("!BBQ", 0x81, 127, size) + text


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


class Connection(WebSocketsSansIOProtocol):
    """Uvicorn's WebSocket, which the application can find in the scope. It must not compress."""

    language = ENGLISH
    is_lean = False
    _heard_at = -math.inf
    _unsent = b""
    _with_unsent: ClassVar[list["Connection"]] = []

    @staticmethod
    def of(scope: Scope) -> "Connection":
        connection: Connection = scope["extensions"]["eights.connection"]
        return connection

    async def run_asgi(self) -> None:
        extensions: dict[str, Any] = self.scope["extensions"]
        extensions["eights.connection"] = self
        try:
            await super().run_asgi()
        finally:
            del extensions["eights.connection"]

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # This and the errors would make cycles too.
        self.conn.parser_exc = self.conn.handshake_exc = None

    def send_receive_event_to_app(self) -> None:
        """Uvicorn stops reading after each message. This stops only if the messages queue up."""
        data, self.frames = b"".join(self.frames), []
        if self.close_sent:
            return
        if not (self.queue.empty() or self.read_paused):
            self.read_paused = True
            self.transport.pause_reading()
        self._heard_at = self.loop.time()
        self.queue.put_nowait({"type": "websocket.receive", "bytes": data})

    def send_keepalive_ping(self) -> None:
        """A client that has lately sent a message need not be asked whether it is there."""
        delay = self._heard_at + (self.ping_interval or 0) - self.loop.time()
        if delay > 1:
            self.ping_timer = self.loop.call_later(delay, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()

    def write(self, frame: bytes) -> None:
        """Send it at the end of this turn of the event loop.

        An update and its `done` then share a system call. The moves of one commit are also all
        worked out before any is sent, which keeps the processor's caches warm.
        """
        if not self._unsent:
            if not self._with_unsent:
                self.loop.call_soon(self._flush_all)
            self._with_unsent.append(self)
        self._unsent += frame

    @classmethod
    def _flush_all(cls) -> None:
        connections, cls._with_unsent = cls._with_unsent, []
        for connection in connections:
            connection._flush()

    def _flush(self) -> None:
        data, self._unsent, transport = self._unsent, b"", self.transport
        if self.close_sent or transport.is_closing():
            return
        if transport.get_write_buffer_size() > MAX_BACKLOG_BYTES:
            metrics.SLOW_CLIENTS.inc()
            transport.abort()
        else:
            transport.write(data)

    def end(self, reason: EightsError) -> None:
        """Close with 4000 plus the error's status. The application then sees a disconnect."""
        self._flush()
        if self.close_sent or self.transport.is_closing():
            return
        status = status_of(reason)
        metrics.REFUSALS.labels(status).inc()
        with speaking(self.language):
            sentence = render(reason.message).encode()[:_MAX_REASON_BYTES].decode(errors="ignore")
        self.conn.send_close(4000 + status, sentence)
        self.transport.writelines(self.conn.data_to_send())
        self.close_sent = True
        self.queue.put_nowait({"type": "websocket.disconnect", "code": 4000 + status})
        # Closing at once could reset the connection before the client has read the reason.
        self.close_timer = self.loop.call_later(self.close_timeout, self.transport.abort)
        self.transport.resume_reading()
