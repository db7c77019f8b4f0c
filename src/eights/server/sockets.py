"""One client's WebSocket: its hello, its actions and its updates."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Final

from starlette.websockets import WebSocket, WebSocketDisconnect

from eights.engine.errors import EightsError
from eights.server import actions, messages, metrics
from eights.server.audience import Outbox
from eights.server.errors import RefusedError, status_of
from eights.server.feed import encoded
from eights.server.limits import Rate, address_of
from eights.server.room import digest
from eights.server.services import services
from eights.server.table import Table

HELLO_SECONDS: Final = 10
CLOSE_SECONDS: Final = 2

log = logging.getLogger(__name__)


async def table_socket(socket: WebSocket) -> None:
    await socket.accept()
    try:
        with (
            services(socket).limiter.socket(address_of(socket)) as rate,
            metrics.SOCKETS.track_inprogress(),
        ):
            token = await _hello(socket)
            table = await services(socket).hub.table(socket.path_params["table"])
            await _Client(socket, table, token, rate).serve()
    except WebSocketDisconnect:
        pass
    except EightsError as error:
        status = status_of(error)
        metrics.REFUSALS.labels(status).inc()
        reason = str(error).encode()[:120].decode(errors="ignore")
        # It may have closed already, or be too slow to take even this.
        with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
            async with asyncio.timeout(CLOSE_SECONDS):
                await socket.close(4000 + status, reason)


async def _hello(socket: WebSocket) -> str | None:
    """The digest of the client's token, or None for a spectator."""
    with suppress(TimeoutError):
        async with asyncio.timeout(HELLO_SECONDS):
            message = messages.parse_message(await _receive(socket))
        if isinstance(message, messages.Hello):
            return None if message.token is None else digest(message.token)
    raise RefusedError(400, "The first message must be a hello.")


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data: str | bytes = message.get("text") or message.get("bytes") or ""
    return data


class _Client:
    def __init__(self, socket: WebSocket, table: Table, token: str | None, rate: Rate) -> None:
        self._socket, self._table, self._token, self._rate = socket, table, token, rate
        self._outbox = Outbox()

    async def serve(self) -> None:
        table = self._table
        if self._token is None:
            await self._follow()
            return
        member = table.state.room.holder(self._token).id
        table.presence.connect(member)
        try:
            await table.store_presence()
            await self._follow()
        finally:
            table.presence.disconnect(member)
            table.on_change()

    async def _follow(self) -> None:
        self._table.check_open()
        self._table.audience.add(self._token, self._outbox)
        tasks = [asyncio.create_task(self._until_ended(work)) for work in (self._read, self._write)]
        try:
            if reason := await self._outbox.ended:
                raise RefusedError(reason.status, reason.reason)
        finally:
            self._table.audience.discard(self._token, self._outbox)
            for task in tasks:
                task.cancel()

    async def _until_ended(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except RefusedError as reason:
            self._outbox.end(reason)
        except (WebSocketDisconnect, RuntimeError):
            self._outbox.end()
        except Exception:
            log.exception("a socket failed", extra={"table": self._table.id[:6]})
            self._outbox.end(RefusedError(500, "Something went wrong on the server."))

    async def _write(self) -> None:
        while True:
            await self._socket.send({"type": "websocket.send", "text": await self._outbox.get()})

    async def _read(self) -> None:
        while True:
            data = await _receive(self._socket)
            self._rate.spend()
            id = None
            try:
                message = messages.parse_message(data)
                id = message.id
                await self._obey(message)
            except EightsError as error:
                status = status_of(error)
                metrics.REFUSALS.labels(status).inc()
                refusal = {"type": "refused", "id": id, "status": status, "detail": str(error)}
                self._outbox.put(encoded(refusal))
            else:
                if id is not None:
                    self._outbox.put(encoded({"type": "done", "id": id}))

    async def _obey(self, message: messages.SocketMessage) -> None:
        if isinstance(message, messages.Ping):
            self._outbox.put(encoded({"type": "pong", "now": time.time()}))
            return
        if isinstance(message, messages.Hello):
            raise RefusedError(409, "This socket has already said hello.")
        if self._token is None:
            raise RefusedError(403, "A spectator can only watch.")
        if not isinstance(message, messages.Play):
            services(self._socket).limiter.requests.spend(address_of(self._socket))
        await self._table.commit(partial(actions.act, token=self._token, action=message))
