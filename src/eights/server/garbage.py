"""Garbage collection without long pauses.

A full collection walks every table and socket, and stops all of them while it does. Games hold no
reference cycles, so nearly all of that walk is wasted.
"""

import asyncio
import gc
import sys
from typing import Final

GROWTH: Final = 2  # Memory may grow by this factor between full collections.


async def collect_in_small_steps() -> None:
    """Each second collect what is new, and exempt the survivors until memory has really grown."""
    least = 0
    while True:
        is_full = sys.getallocatedblocks() > GROWTH * least
        if is_full:
            gc.unfreeze()
        gc.collect()
        gc.freeze()
        blocks = sys.getallocatedblocks()
        least = blocks if is_full else min(least, blocks)
        await asyncio.sleep(1)
