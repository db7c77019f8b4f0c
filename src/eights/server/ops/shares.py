"""Each address's share of the server's time, disk and memory.

These go by what a request costs, since one set of rules can cost a hundred times another. The
share is in a context variable, so whatever a request sets going is charged to it as well.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar, copy_context
from typing import Any, Final, TypeVar
from weakref import WeakValueDictionary

from eights.catalogue import Message
from eights.server.config import Limits
from eights.server.errors import RefusedError

STORED_WINDOW_SECONDS: Final = 600
_PLACE_SECONDS: Final = 0.02
MAX_WAITING: Final = 100  # For one address's turn at costly work.
# While that work runs, the event loop waits this long for the interpreter after each system call.
SWITCH_SECONDS: Final = 0.001

_Result = TypeVar("_Result")

_THREAD: Final = ThreadPoolExecutor(1, "costly-work")
_current: ContextVar["Share"] = ContextVar("share")


class Turn:
    """Counts the processor time of an address's costly work."""

    seconds = 0.0

    def here(self, function: Callable[..., _Result], *args: Any) -> _Result:
        """For work that reads a live table, which only the event loop may do."""
        began = time.thread_time()
        try:
            return function(*args)
        finally:
            self.seconds += time.thread_time() - began

    async def aside(self, function: Callable[..., _Result], *args: Any) -> _Result:
        """On the one thread that all addresses share."""
        context, loop = copy_context(), asyncio.get_running_loop()
        return await loop.run_in_executor(_THREAD, lambda: context.run(self.here, function, *args))


class Share:
    def __init__(self, limits: Limits) -> None:
        self.held_bytes = 0  # Of the tables that are in memory for it.
        self.uploading_bytes = 0
        self._limits = limits
        self._stored_bytes = 0
        self._moves = asyncio.Semaphore(max(1, limits.burst))
        self._requests = asyncio.Semaphore(max(1, limits.burst))
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def admit_move(self) -> None:
        """Only a few of its moves start in one pass of the event loop. Others' go in between."""
        await self._moves.acquire()
        asyncio.get_running_loop().call_soon(self._moves.release)

    @asynccontextmanager
    async def admitted(self) -> AsyncIterator[None]:
        """Only a few of its other requests are served at once. A slow one gives up its place."""
        await self._requests.acquire()
        loop, has_place = asyncio.get_running_loop(), True

        def give_up_place() -> None:
            nonlocal has_place
            if has_place:
                has_place = False
                self._requests.release()

        timer = loop.call_later(_PLACE_SECONDS, give_up_place)
        try:
            yield
        finally:
            timer.cancel()
            loop.call_soon(give_up_place)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[Turn]:
        """One piece of costly work at a time, and then a rest that is in proportion to it."""
        if self._waiting >= MAX_WAITING:
            raise RefusedError(429, Message("limit.work"))
        self._waiting += 1
        try:
            await self._turn.acquire()
        finally:
            self._waiting -= 1
        turn = Turn()
        try:
            yield turn
        finally:
            rest = turn.seconds * (100 / max(1, self._limits.work) - 1)
            asyncio.get_running_loop().call_later(max(0, rest), self._turn.release)

    def note_stored(self, size: int) -> None:
        if not self._stored_bytes:
            asyncio.get_running_loop().call_later(STORED_WINDOW_SECONDS, self._forget_stored)
        self._stored_bytes += size

    def check_may_store(self) -> None:
        if self._stored_bytes >= self._limits.stored << 20:
            raise RefusedError(429, Message("limit.stored"))

    def check_may_hold(self) -> None:
        if self.held_bytes >= self._limits.memory << 20:
            raise RefusedError(429, Message("limit.memory"))

    @property
    def is_short_of_memory(self) -> bool:
        return 2 * self.held_bytes >= self._limits.memory << 20

    def _forget_stored(self) -> None:
        self._stored_bytes = 0


class Shares:
    """A share lasts while a request, a table or a timer refers to it, so none pile up."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._by_address: WeakValueDictionary[str, Share] = WeakValueDictionary()

    @contextmanager
    def acting_for(self, address: str) -> Iterator[Share]:
        share = self._by_address.get(address)
        if share is None:
            share = self._by_address[address] = Share(self._limits)
        token = _current.set(share)
        try:
            yield share
        finally:
            _current.reset(token)


def current_share() -> Share:
    """Outside a request, the server's own work starts with an empty one."""
    return _current.get(None) or Share(Limits())


async def in_turn(function: Callable[..., _Result], *args: Any) -> _Result:
    """Do work whose cost depends on what a client has sent, without holding up the tables."""
    async with current_share().turn() as turn:
        return await turn.aside(function, *args)
