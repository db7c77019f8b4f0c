"""One client's WebSocket: its hello, and the answers to what it sends."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Final

from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from eights.catalogue import Message, current_language, speaking
from eights.catalogue.locales import best_language
from eights.engine.errors import EightsError
from eights.protocol import requests
from eights.server import display
from eights.server.api.actions import perform, with_whole_view
from eights.server.api.limits import address_of
from eights.server.api.services import services
from eights.server.display.wording import wording_of
from eights.server.errors import RefusedError, malformed, refusal_of, status_of
from eights.server.live.table import LiveTable
from eights.server.ops import metrics
from eights.server.ops.shares import current_share, in_turn
from eights.server.tables import moves
from eights.server.tables.room import digest
from eights.server.updates.connection import Connection, frame

HELLO_SECONDS: Final = 10


async def table_socket(socket: WebSocket) -> None:
    await socket.accept()
    # In a task of its own, or each message would wake every layer of middleware.
    await asyncio.create_task(_serve(socket, Connection.of(socket.scope)))


async def _serve(socket: WebSocket, connection: Connection) -> None:
    server, share = services(socket), current_share()
    connection.language = current_language()
    try:
        with server.limiter.socket(address_of(socket)) as rate:
            hello = await _hello(connection)
            token = None if hello.token is None else digest(hello.token)
            connection.is_lean = hello.lean
            if hello.lang:
                connection.language = best_language([hello.lang])
            table = await server.registry.table(socket.path_params["table"], token)
            async with _following(table, token, connection):
                with speaking(connection.language):
                    while True:
                        data = await _receive(connection)
                        rate.spend()
                        await share.admit_move()
                        await _answer(socket, connection, table, token, data)
    except WebSocketDisconnect:
        pass
    except EightsError as error:
        connection.end(error)


async def _receive(connection: Connection) -> bytes:
    message = await connection.receive()
    if message["type"] != "websocket.receive":
        raise WebSocketDisconnect
    return message["bytes"] or b""


def _parse(data: bytes) -> requests.SocketRequest:
    try:
        return requests.parse_request(data)
    except ValidationError as errors:
        raise malformed(errors.errors(include_input=False)[0]) from None


async def _hello(connection: Connection) -> requests.Hello:
    with suppress(TimeoutError):
        async with asyncio.timeout(HELLO_SECONDS):
            message = _parse(await _receive(connection))
        if isinstance(message, requests.Hello):
            return message
    raise RefusedError(400, Message("request.hello_first"))


@asynccontextmanager
async def _following(
    table: LiveTable, token: str | None, connection: Connection
) -> AsyncIterator[None]:
    def subscribe() -> None:
        table.check_open()
        table.subscribers.add(token, connection)

    member = None if token is None else table.state.room.holder(token).id
    if token is not None:
        current_share().check_may_store()  # Coming and going are rows too.
    with speaking(connection.language):
        if wording_of(table.state.rules).explained is None:
            await in_turn(display.rules_state, table.state.rules)
    table.presence.connect(member)
    try:
        await table.store_arrival(token)
        await with_whole_view(table, subscribe)
        yield
    finally:
        table.subscribers.discard(token, connection)
        table.presence.disconnect(member)
        table.on_change()


async def _answer(
    socket: WebSocket, connection: Connection, table: LiveTable, token: str | None, data: bytes
) -> None:
    id = None
    try:
        message = _parse(data)
        id = message.id
        # By the tag, since pydantic makes isinstance slow.
        if message.type == "ping":
            connection.write(frame({"type": "pong", "now": table.environment.now()}))
            return
        if message.type == "hello":
            raise RefusedError(409, Message("request.hello_twice"))
        if token is None:
            raise RefusedError(403, Message("table.spectator"))
        if message.type not in requests.PLAY:
            services(socket).limiter.requests.spend(address_of(socket))
        if message.type == "check":
            moves.checked_move(table.state, table.state.room.holder(token), message)
        else:
            await perform(table, token, message)
    except EightsError as error:
        status = status_of(error)
        metrics.REFUSALS.labels(status).inc()
        connection.write(
            frame({"type": "refused", "id": id, "status": status, **refusal_of(error)})
        )
    else:
        if id is not None:
            connection.write(frame({"type": "done", "id": id}))
