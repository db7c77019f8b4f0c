"""Limits on requests' bodies: the size of each, how slowly it may come, and their sum."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

from eights import catalogue
from eights.protocol.requests import MAX_MESSAGE_BYTES
from eights.server.errors import RefusedError
from eights.server.ops.shares import Share

SILENCE_SECONDS: Final = 20
SLOWEST_BYTES_PER_SECOND: Final = 20_000
# Bodies that are being received or worked on. A move is too small to count, and a body that is
# no record counts for its address alone, so that uploads cannot shut anyone else out of a game.
_UNCOUNTED_BYTES: Final = 4096
MAX_BYTES_OF_ADDRESS: Final = 40 << 20
MAX_BYTES_OF_RECORDS: Final = 100 << 20


class BodyRefusedError(HTTPException):
    """While FastAPI reads a body, it turns every other kind of exception into a 400."""

    def __init__(self, status: int, message: catalogue.Message) -> None:
        super().__init__(status)
        self.refusal = RefusedError(status, message)


class Bodies:
    def __init__(self) -> None:
        self.record_bytes = 0

    @contextmanager
    def limited(
        self, receive: Receive, declared: int, most: int, share: Share, *, is_kept: bool = True
    ) -> Iterator[Receive]:
        """`receive` for one request. Unless `is_kept`, the body goes to disk, at any pace."""
        body = _Body(self, share, receive, declared, most, is_kept)
        try:
            yield body.receive
        finally:
            body.reserve(0)


class _Body:
    def __init__(
        self, all: Bodies, share: Share, receive: Receive, declared: int, most: int, is_kept: bool
    ) -> None:
        self._all, self._share, self._receive = all, share, receive
        self._declared, self._most, self._is_kept = declared, most, is_kept
        self._received = self._reserved = 0
        self._is_whole = False
        self._began = time.monotonic()

    async def receive(self) -> Message:
        if self._is_whole:  # Only the client's going is still to come.
            return await self._receive()
        self._allow(self._declared)
        earned = self._began + self._received / SLOWEST_BYTES_PER_SECOND - time.monotonic()
        patience = SILENCE_SECONDS + min(0, earned) if self._is_kept else None
        try:
            async with asyncio.timeout(patience):
                message = await self._receive()
        except TimeoutError:
            raise BodyRefusedError(408, catalogue.Message("request.too_slow")) from None
        self._received += len(message.get("body", b""))
        self._is_whole = not message.get("more_body")
        self._allow(self._received)
        return message

    def reserve(self, size: int) -> None:
        more, self._reserved = size - self._reserved, size
        self._share.uploading_bytes += more
        if self._most > MAX_MESSAGE_BYTES:
            self._all.record_bytes += more

    def _allow(self, size: int) -> None:
        if size > self._most:
            most = self._most
            unit, amount = ("megabytes", most >> 20) if most >> 20 else ("kilobytes", most >> 10)
            raise BodyRefusedError(413, catalogue.Message(f"limit.{unit}", size=amount))
        if not self._is_kept or size <= max(self._reserved, _UNCOUNTED_BYTES):
            return
        more = size - self._reserved
        if self._share.uploading_bytes + more > MAX_BYTES_OF_ADDRESS:
            raise BodyRefusedError(429, catalogue.Message("limit.uploads"))
        if size > MAX_MESSAGE_BYTES and self._all.record_bytes + more > MAX_BYTES_OF_RECORDS:
            raise BodyRefusedError(503, catalogue.Message("job.busy"))
        self.reserve(size)
