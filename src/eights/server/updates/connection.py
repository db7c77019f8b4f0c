"""A socket that is written to without waiting, so that no client can hold up a table.

ASGI's `send` would need a task and a queue for each socket, and would frame a message again for
each of them. It also cannot cut off a client that has stopped reading. So this extends uvicorn's
protocol class, whose attributes are not public: pyproject.toml bounds uvicorn's version.
"""

import asyncio
import math
import struct
from collections import deque
from typing import Any, ClassVar, Final, cast

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import apply_mask  # type: ignore[attr-defined]

from eights.catalogue import ENGLISH, render, speaking
from eights.engine.errors import EightsError
from eights.protocol.messages import ServerMessage
from eights.server.errors import status_of
from eights.server.ops import metrics
from eights.server.updates.reports import to_json

MAX_BACKLOG_BYTES: Final = 512 * 1024
_MAX_REASON_BYTES = 123  # The protocol's limit.
_WHOLE_TEXT, _MASKED = 0x81, 0x80  # A frame's first byte, and a bit of its second.


def frame(message: ServerMessage) -> bytes:
    return text_frame(to_json(message))


def text_frame(text: bytes) -> bytes:
    """As in RFC 6455, 5.2. Building four of websockets' Frames costs a twentieth of a move."""
    size = len(text)
    if size < 126:
        return struct.pack("!BB", _WHOLE_TEXT, size) + text
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, size) + text
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, size) + text


class _Inbox:
    """As much of a queue as uvicorn uses, for one reader. Asyncio's takes 13 calls a message."""

    __slots__ = ("_events", "_loop", "_wanted")

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._events: deque[Any] = deque()
        self._wanted: asyncio.Future[Any] | None = None

    def empty(self) -> bool:
        return not self._events

    def put_nowait(self, event: Any) -> None:
        if self._wanted and not self._wanted.done():
            self._wanted.set_result(event)
        else:
            self._events.append(event)

    def get(self) -> asyncio.Future[Any]:
        self._wanted = wanted = self._loop.create_future()
        if self._events:
            wanted.set_result(self._events.popleft())
        return wanted


class Connection(WebSocketsSansIOProtocol):
    """Uvicorn's WebSocket, which the application can find in the scope. It must not compress."""

    language = ENGLISH
    is_lean = False
    _heard_at = -math.inf
    _is_between_frames = True  # Certainly, since each read so far has been one whole frame.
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

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.queue = cast(Any, _Inbox(self.loop))

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # This and the errors would make cycles too.
        self.conn.parser_exc = self.conn.handshake_exc = None

    def data_received(self, data: bytes) -> None:
        """Nearly every read is one short text, which goes round the library's parser."""
        if self.handshake_initiated:
            size = len(data) - 6  # After two bytes of head and four of mask.
            self._is_between_frames &= 0 <= size < 126 and data[1] == _MASKED | size
            if self._is_between_frames and data[0] == _WHOLE_TEXT and not self.frames:
                self._deliver(apply_mask(data[6:], data[2:6]))
                return
        super().data_received(data)

    def send_receive_event_to_app(self) -> None:
        data, self.frames = b"".join(self.frames), []
        self._deliver(data)

    def _deliver(self, data: bytes) -> None:
        """Uvicorn stops reading after each message. This stops only if the messages queue up."""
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
