"""The load benchmark's players. They do little, so that it is the server that gets measured."""

import asyncio
import struct
import time
from random import random

import orjson
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from tests.server.clients import some_move

SEATS = 4


class Client(asyncio.Protocol):
    """One WebSocket. It reads frames itself: the library takes longer than the server does."""

    def __init__(self, table: "Table", address: str) -> None:
        self.table = table
        self.state: dict = {}
        self.is_open = asyncio.get_running_loop().create_future()
        self._request = ClientProtocol(parse_uri(address)).connect().serialize()
        self._unread = b""

    def connection_made(self, transport) -> None:
        self.transport = transport
        transport.write(self._request)

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self.is_open.done():
            if b"\r\n\r\n" not in data:
                self._unread = data
                return
            self.is_open.set_result(None)
            data = data.partition(b"\r\n\r\n")[2]
        while len(data) > 1:
            start, size = 2, data[1]
            if size >= 126:
                start = 4 if size == 126 else 10
                size = int.from_bytes(data[2:start])
            if len(data) < start + size:
                break
            opcode, payload, data = data[0] & 15, data[start : start + size], data[start + size :]
            if opcode == Opcode.TEXT:
                self.table.hear(self, orjson.loads(payload))
            elif opcode == Opcode.PING:
                self._write(Opcode.PONG, payload)
            else:
                self.table.faults.append(f"closed: {payload[2:]!r}")
        self._unread = data

    def send(self, **message) -> None:
        self._write(Opcode.TEXT, orjson.dumps(message))

    def _write(self, opcode: int, payload: bytes) -> None:
        """A mask of zeros leaves the payload as it is."""
        assert len(payload) < 126
        self.transport.write(struct.pack("BB4x", 0x80 | opcode, 0x80 | len(payload)) + payload)


class Table:
    """Four clients of the relay, with one message in flight. It has arrived when all have it."""

    def __init__(self, id: str) -> None:
        self.id = id
        self.clients: list[Client] = []
        self.faults: list[str] = []
        self._moves = 0
        self._waiting_for = 0
        self._arrived: asyncio.Future | None = None

    async def connect(self, ports: list[int]) -> None:
        """The seats take the ports in turn."""
        for seat in range(SEATS):
            port = ports[seat % len(ports)]
            address = f"ws://127.0.0.1:{port}/api/tables/{self.id}/socket"
            _, client = await asyncio.get_running_loop().create_connection(
                lambda address=address: Client(self, address), "127.0.0.1", port
            )
            await client.is_open
            self.clients.append(client)

    def close(self) -> None:
        for client in self.clients:
            client.transport.close()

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
    """Four people who play legal moves from what their sockets tell them.

    Like the page, they give each action an id, and ask for the lean protocol. A server that does
    not know it answers with the full one.
    """

    async def sit_down(self, ports: list[int], tokens: list[str], is_lean: bool) -> None:
        await self.connect(ports)
        for client, token in zip(self.clients, tokens, strict=True):
            client.send(type="hello", token=token, lean=is_lean)
        await self._arrival()
        self.clients[0].send(type="start", id=0)
        await self._arrival()

    def hear(self, client: Client, message: dict) -> None:
        state, version = client.state, client.state.get("version")
        match message["type"]:
            case "update":
                state |= message["set"]
                if "own" in message:
                    state |= message["own"]["set"]
            case "state":
                state |= message["state"]
            case "refused":
                self.faults.append(message["detail"])
        if state.get("version") != version:
            super().hear(client, message)

    def _send_move(self) -> asyncio.Future:
        mover = self.clients[self.clients[0].state["turn"]]
        mover.send(type="move", move=some_move(mover.state), version=mover.state["version"], id=1)
        return self._arrival()

    async def _deal_if_over(self) -> None:
        if self.clients[0].state["round_over"]:
            for client in self.clients:
                client.send(type="ready", id=2)
            await self._arrival()
