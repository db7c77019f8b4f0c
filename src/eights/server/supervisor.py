"""`eights serve --workers N`: starts the workers, and hands each connection to one of them.

Any worker can serve any table, like any other server on the database. But if they shared the
listening socket, as uvicorn's workers do, a table's players would land on several, and each of
those would have to follow every move. So the first request's table picks the worker.
With two workers that halves a move's processor time: 0.76 ms, against 1.51 ms when spread.
"""

import asyncio
import logging
import pickle
import re
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Final

from eights.catalogue import Message
from eights.engine.errors import EightsError
from eights.server import worker
from eights.server.config import Config
from eights.server.ops.open_files import allow_many_open_files
from eights.server.storage.database import is_postgres, open_database

RESTART_SECONDS: Final = 1
REQUEST_SECONDS: Final = 30  # For a connection to send its first bytes.
_TABLE = re.compile(rb"[A-Z]+ \S*/api/tables/([0-9a-f]{24})")
_METRICS = re.compile(rb"GET /metrics(?:\?worker=(\d{1,3}))? ")

log = logging.getLogger(__name__)


def supervise(
    config: Config, listener: socket.socket, announce: Callable[[], None], log_level: str
) -> None:
    """Serve until SIGINT or SIGTERM. `announce` is called once every worker is ready."""
    if sys.platform == "win32" or not is_postgres(config.database):
        raise EightsError(Message("serve.workers_need"))
    allow_many_open_files()
    open_database(config.database).dispose()  # So that a failure is told once, and plainly.
    asyncio.run(_Supervisor(config, log_level).run(listener, announce))


class _Supervisor:
    def __init__(self, config: Config, log_level: str) -> None:
        self._size, self._settings = config.workers, pickle.dumps((config, log_level))
        self._channels: dict[int, socket.socket] = {}  # Of the workers that are ready.
        self._all_ready = asyncio.Event()
        self._turns = count()

    async def run(self, listener: socket.socket, announce: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()
        tasks = [asyncio.create_task(self._keep_running(number)) for number in range(self._size)]
        tasks.append(asyncio.create_task(self._accept(listener, announce)))
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, tasks[-1].cancel)
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        listener.close()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        with suppress(asyncio.CancelledError):
            ended.pop().result()

    async def _keep_running(self, number: int) -> None:
        while True:
            status = await self._run_worker(number)
            if not self._all_ready.is_set():
                raise EightsError(Message("serve.worker_failed"))
            log.warning("a worker ended", extra={"worker": number, "status": status})
            await asyncio.sleep(RESTART_SECONDS)

    async def _run_worker(self, number: int) -> int:
        channel, theirs = socket.socketpair()
        channel.sendall(self._settings)
        channel.setblocking(False)
        command = (sys.executable, "-P", "-m", worker.__name__)
        with theirs:  # In a session of its own, so that Ctrl-C reaches only the supervisor.
            process = await asyncio.create_subprocess_exec(
                *command, stdin=theirs.fileno(), start_new_session=True
            )
        try:
            with suppress(ConnectionError):
                if await asyncio.get_running_loop().sock_recv(channel, 1):
                    self._channels[number] = channel
            if len(self._channels) == self._size:
                self._all_ready.set()
            return await process.wait()
        finally:
            self._channels.pop(number, None)
            channel.close()
            await process.wait()

    async def _accept(self, listener: socket.socket, announce: Callable[[], None]) -> None:
        await self._all_ready.wait()
        port = listener.getsockname()[1]
        log.info("started", extra={"port": port, "workers": self._size})
        announce()
        listener.setblocking(False)
        loop = asyncio.get_running_loop()
        while True:
            try:
                client, _ = await loop.sock_accept(listener)
            except OSError:  # Too many are open, or this one has gone again.
                await asyncio.sleep(0.1)
            else:
                self._await_request(client)

    def _await_request(self, client: socket.socket) -> None:
        def go_on() -> None:
            timer.cancel()
            loop.remove_reader(client.fileno())
            with client, suppress(OSError):
                if request := client.recv(1024, socket.MSG_PEEK):
                    self._hand_over(client, request)

        loop = asyncio.get_running_loop()
        timer = loop.call_later(REQUEST_SECONDS, go_on)
        loop.add_reader(client.fileno(), go_on)

    def _hand_over(self, client: socket.socket, request: bytes) -> None:
        """If the worker is down or far behind, the next one takes its place."""
        if metrics := _METRICS.match(request):
            numbers = [int(metrics[1] or 0)]
        else:
            table = _TABLE.match(request)
            first = int(table[1], 16) if table else next(self._turns)
            numbers = [(first + step) % self._size for step in range(self._size)]
        for number in numbers:
            with suppress(KeyError, OSError):
                socket.send_fds(self._channels[number], [b"+"], [client.fileno()])
                return
