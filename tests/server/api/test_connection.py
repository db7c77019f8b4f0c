"""A socket's messages, however the network cuts them into reads. No server runs here."""

import asyncio
from itertools import pairwise
from random import Random
from unittest.mock import Mock

import pytest
from uvicorn import Config
from uvicorn.server import ServerState
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from eights.server.updates.connection import Connection


def masked(data, opcode=Opcode.TEXT, *, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def received(reads):
    """What the application gets, and how many reads the library's parser was given."""
    messages = []

    async def app(_scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        while (event := await receive())["type"] == "websocket.receive":
            messages.append(event["bytes"])

    async def run():
        connection = Connection(Config(app, log_config=None), state := ServerState(), {})
        connection.connection_made(Mock(get_extra_info=lambda *_: None, is_closing=lambda: False))
        connection.data_received(ClientProtocol(parse_uri("ws://table")).connect().serialize())
        await asyncio.sleep(0)
        connection.conn.receive_data = parser = Mock(wraps=connection.conn.receive_data)
        for number, data in enumerate(reads):
            connection.data_received(data)
            if number % 4 == 3:
                await asyncio.sleep(0)
        connection.connection_lost(None)
        await asyncio.gather(*state.tasks)
        return parser.call_count

    return messages, asyncio.run(run())


def test_only_a_short_text_goes_round_the_parser():
    texts = [b"", b"8", b"8" * 125]
    reads = [masked(b"", Opcode.PING), *map(masked, texts), masked(b"8" * 126)]
    assert received(reads) == ([*texts, b"8" * 126], 2)


def test_part_of_a_frame_is_not_taken_for_a_whole_one():
    inner = masked(b"8")
    assert received([bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0]), inner])[0] == [inner]


@pytest.mark.parametrize(
    "reads",
    [
        [Frame(Opcode.TEXT, b"eights").serialize(mask=False)],
        [masked(b"8", fin=False), masked(b"8")],
    ],
    ids=["no mask", "within another message"],
)
def test_a_frame_that_breaks_the_protocol_is_no_message(reads):
    assert received(reads)[0] == []


@pytest.mark.parametrize("seed", range(30))
def test_the_messages_are_the_same_wherever_the_reads_end(seed):
    rng = Random(seed)
    texts = [b"%d" % n * rng.choice([0, 1, 40, 40, 125, 200]) for n in range(10)]
    frames = []
    for text in texts:
        in_parts = [masked(text[:9], fin=False), masked(b"", Opcode.PING)]
        in_parts.append(masked(text[9:], Opcode.CONT))
        frames += in_parts if rng.random() < 0.2 else [masked(text)]
    whole = rng.randrange(len(frames))
    rest = b"".join(frames[whole:])
    cuts = sorted({0, len(rest), *rng.choices(range(len(rest)), k=8)})
    assert received([*frames[:whole], *(rest[a:b] for a, b in pairwise(cuts))])[0] == texts
