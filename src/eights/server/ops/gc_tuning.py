"""Garbage collection with few long pauses.

A full collection walks every table and socket, and stops all of them while it does: most of a
second at a thousand tables. Games hold no reference cycles, but a closed socket can leave some.
"""

import asyncio
import gc
import time
from typing import Final, Protocol

STEP_SECONDS: Final = 0.25
FULL_SECONDS: Final = 3600
FEW_SOCKETS: Final = 1000


class SocketCounts(Protocol):
    open_sockets: int
    closed_sockets: int


async def collect_in_small_steps(counts: SocketCounts) -> None:
    """Collect what is new, and exempt survivors until more sockets have closed than are open."""
    closed_before, full_at = 0, time.monotonic() + FULL_SECONDS
    gc.disable()  # Automatic collections in between would walk the same objects again.
    while True:
        closed = counts.closed_sockets - closed_before
        if closed > max(FEW_SOCKETS, counts.open_sockets) or time.monotonic() > full_at:
            closed_before, full_at = counts.closed_sockets, time.monotonic() + FULL_SECONDS
            gc.unfreeze()
        gc.collect()
        gc.freeze()
        await asyncio.sleep(STEP_SECONDS)
