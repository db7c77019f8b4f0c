"""One client's WebSocket: its hello, and the answers to what it sends."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Final

from starlette.websockets import WebSocket, WebSocketDisconnect

from eights.engine.errors import EightsError
from eights.server.api.limits import address_of
from eights.server.api.services import services
from eights.server.errors import RefusedError, status_of
from eights.server.live.table import Table
from eights.server.ops import metrics
from eights.server.tables import commands, messages
from eights.server.tables.room import digest
from eights.server.updates.connection import Connection, frame

HELLO_SECONDS: Final = 10


async def table_socket(socket: WebSocket) -> None:
    await socket.accept()
    server, connection = services(socket), Connection.of(socket.scope)
    try:
        with server.limiter.socket(address_of(socket)) as rate:
            token = await _hello(socket)
            table = await server.registry.table(socket.path_params["table"])
            async with _following(table, token, connection):
                while True:
                    data = await _receive(socket)
                    rate.spend()
                    await _answer(socket, connection, table, token, data)
    except WebSocketDisconnect:
        pass
    except EightsError as error:
        connection.end(error)


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data: str | bytes = message.get("text") or message.get("bytes") or ""
    return data


async def _hello(socket: WebSocket) -> str | None:
    """The digest of the client's token, or None for a spectator."""
    with suppress(TimeoutError):
        async with asyncio.timeout(HELLO_SECONDS):
            message = messages.parse_message(await _receive(socket))
        if isinstance(message, messages.Hello):
            return None if message.token is None else digest(message.token)
    raise RefusedError(400, "The first message must be a hello.")


@asynccontextmanager
async def _following(
    table: Table, token: str | None, connection: Connection
) -> AsyncIterator[None]:
    member = None if token is None else table.state.room.holder(token).id
    table.presence.connect(member)
    try:
        await table.store_presence()
        table.check_open()
        table.subscribers.add(token, connection)
        yield
    finally:
        table.subscribers.discard(token, connection)
        table.presence.disconnect(member)
        table.on_change()


async def _answer(
    socket: WebSocket, connection: Connection, table: Table, token: str | None, data: str | bytes
) -> None:
    id = None
    try:
        message = messages.parse_message(data)
        id = message.id
        if isinstance(message, messages.Ping):
            connection.write(frame({"type": "pong", "now": time.time()}))
            return
        if isinstance(message, messages.Hello):
            raise RefusedError(409, "This socket has already said hello.")
        if token is None:
            raise RefusedError(403, "A spectator can only watch.")
        if not isinstance(message, messages.Play):
            services(socket).limiter.requests.spend(address_of(socket))
        await table.commit(partial(commands.act, token=token, action=message))
    except EightsError as error:
        status = status_of(error)
        metrics.REFUSALS.labels(status).inc()
        connection.write(
            frame({"type": "refused", "id": id, "status": status, "detail": str(error)})
        )
    else:
        if id is not None:
            connection.write(frame({"type": "done", "id": id}))
