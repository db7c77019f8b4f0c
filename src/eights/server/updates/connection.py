"""A socket that is written to without waiting, so that no client can hold up a table.

ASGI's `send` would need a task and a queue for each socket, and would frame a message again for
each of them. It also cannot cut off a client that has stopped reading. So this extends uvicorn's
protocol class, whose attributes are not public: pyproject.toml bounds uvicorn's version.
"""

from typing import Any, Final

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

from eights.catalogue import ENGLISH, render, speaking
from eights.engine.errors import EightsError
from eights.protocol.messages import ServerMessage
from eights.server.errors import status_of
from eights.server.ops import metrics
from eights.server.updates.reports import to_json

MAX_BACKLOG_BYTES: Final = 512 * 1024
_MAX_REASON_BYTES = 123  # The protocol's limit.


def frame(message: ServerMessage) -> bytes:
    return Frame(Opcode.TEXT, to_json(message)).serialize(mask=False)


class Connection(WebSocketsSansIOProtocol):
    """Uvicorn's WebSocket, which the application can find in the scope. It must not compress."""

    language = ENGLISH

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

    def write(self, frame: bytes) -> None:
        if self.close_sent or self.transport.is_closing():
            return
        if self.transport.get_write_buffer_size() > MAX_BACKLOG_BYTES:
            metrics.SLOW_CLIENTS.inc()
            self.transport.abort()
        else:
            self.transport.write(frame)

    def end(self, reason: EightsError) -> None:
        """Close with 4000 plus the error's status. The application then sees a disconnect."""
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
