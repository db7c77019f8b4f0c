"""Garbage collection with few long pauses.

A full collection walks every table and socket, and stops all of them while it does: most of a
second at a thousand tables. Games hold no reference cycles, but a closed socket can leave some.
"""

import asyncio
import gc
import time
from typing import Final

from eights.server.limits import Limiter

STEP_SECONDS: Final = 0.25
FULL_SECONDS: Final = 3600
FEW_SOCKETS: Final = 1000


async def collect_in_small_steps(limiter: Limiter) -> None:
    """Collect what is new, and exempt survivors until more sockets have closed than are open."""
    closed_before, full_at = 0, time.monotonic() + FULL_SECONDS
    while True:
        closed = limiter.closed_sockets - closed_before
        if closed > max(FEW_SOCKETS, limiter.open_sockets) or time.monotonic() > full_at:
            closed_before, full_at = limiter.closed_sockets, time.monotonic() + FULL_SECONDS
            gc.unfreeze()
        gc.collect()
        gc.freeze()
        await asyncio.sleep(STEP_SECONDS)
