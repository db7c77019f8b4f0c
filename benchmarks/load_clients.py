"""The load benchmark's players. They are lean, so that it is the server that gets measured."""

import asyncio
import json
import time
from random import random

from pydantic_core import from_json
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from eights.protocol.messages import updated
from tests.server.clients import some_move

SEATS = 4


class Client(asyncio.Protocol):
    """One WebSocket."""

    def __init__(self, table: "Table", address: str) -> None:
        self.table = table
        self.state: dict = {}
        self.is_open = asyncio.get_running_loop().create_future()
        self._protocol = ClientProtocol(parse_uri(address))

    def connection_made(self, transport) -> None:
        self.transport = transport
        self._protocol.send_request(self._protocol.connect())
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                self.is_open.set_result(None)
            elif event.opcode is Opcode.TEXT:
                self.table.hear(self, from_json(event.data))
            elif event.opcode is Opcode.CLOSE:
                self.table.faults.append(f"closed: {bytes(event.data[2:])!r}")
            else:
                self._flush()

    def send(self, **message) -> None:
        self._protocol.send_text(json.dumps(message).encode())
        self._flush()

    def _flush(self) -> None:
        self.transport.writelines(self._protocol.data_to_send())


class Table:
    """Four clients of the relay, with one message in flight. It has arrived when all have it."""

    def __init__(self, id: str) -> None:
        self.id = id
        self.clients: list[Client] = []
        self.faults: list[str] = []
        self._moves = 0
        self._waiting_for = 0
        self._arrived: asyncio.Future | None = None

    async def connect(self, port: int) -> None:
        address = f"ws://127.0.0.1:{port}/api/tables/{self.id}/socket"
        for _ in range(SEATS):
            _, client = await asyncio.get_running_loop().create_connection(
                lambda: Client(self, address), "127.0.0.1", port
            )
            await client.is_open
            self.clients.append(client)

    async def play(self, latencies: list[float], until: float, pause: float, moves: int) -> None:
        """Move until the time or the count is up, starting one move every `pause` seconds."""
        due = time.perf_counter() + pause * random()
        while moves and max(due, time.perf_counter()) < until:
            if pause:
                await asyncio.sleep(due - time.perf_counter())
            began = time.perf_counter()
            await self._send_move()
            latencies.append(time.perf_counter() - began)
            await self._deal_if_over()
            due, moves = due + pause, moves - 1

    def hear(self, client: Client, message: dict) -> None:
        self._waiting_for -= 1
        if not self._waiting_for:
            self._arrived.set_result(None)

    def _arrival(self) -> asyncio.Future:
        self._waiting_for, self._arrived = SEATS, asyncio.get_running_loop().create_future()
        return self._arrived

    def _send_move(self) -> asyncio.Future:
        self._moves += 1
        self.clients[self._moves % SEATS].send(type="move", move="play 6H", version=self._moves)
        return self._arrival()

    async def _deal_if_over(self) -> None:
        pass


class GameTable(Table):
    """Four people who play legal moves from what their sockets tell them."""

    async def sit_down(self, port: int, tokens: list[str]) -> None:
        await self.connect(port)
        for client, token in zip(self.clients, tokens, strict=True):
            client.send(type="hello", token=token)
        await self._arrival()

    def hear(self, client: Client, message: dict) -> None:
        if message["type"] == "refused":
            self.faults.append(message["detail"])
            return
        version = client.state.get("version")
        message.pop("log", None)
        client.state = updated(client.state, message)
        if client.state["version"] != version:
            super().hear(client, message)

    def _send_move(self) -> asyncio.Future:
        mover = self.clients[self.clients[0].state["turn"]]
        mover.send(type="move", move=some_move(mover.state), version=mover.state["version"])
        return self._arrival()

    async def _deal_if_over(self) -> None:
        if self.clients[0].state["round_over"]:
            for client in self.clients:
                client.send(type="ready")
            await self._arrival()
