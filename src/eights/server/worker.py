"""One process of `eights serve --workers N`.

Its standard input is a socket to the supervisor. That brings its settings and then its clients'
connections, and ends when the supervisor stops or dies.
"""

import asyncio
import logging
import pickle
import socket
import sys

from eights.engine.errors import EightsError
from eights.server.ops import logs
from eights.server.run import Server

log = logging.getLogger("eights.server.worker")


def main() -> None:
    channel = socket.socket(fileno=sys.stdin.fileno())
    config, log_level = pickle.load(sys.stdin.buffer)
    logs.configure(log_level)
    adoptions: set[asyncio.Task[None]] = set()

    def on_start() -> None:
        asyncio.get_running_loop().add_reader(channel, take_client)
        channel.send(b"+")

    def take_client() -> None:
        try:
            data, numbers, *_ = socket.recv_fds(channel, 1, 1)
        except ConnectionError:
            data, numbers = b"", []
        if not data:
            asyncio.get_running_loop().remove_reader(channel)
            server.should_exit = True
        for number in numbers:
            client = socket.socket(fileno=number)
            client.set_inheritable(False)
            adoptions.add(task := asyncio.create_task(server.adopt(client)))
            task.add_done_callback(adoptions.discard)

    try:
        server = Server(config, on_start)
    except EightsError as error:
        log.error("a worker could not start", extra={"error": str(error)})
        sys.exit(1)
    server.run([])


if __name__ == "__main__":
    main()
