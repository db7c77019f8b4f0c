"""How a route gets heavy work done: in low-priority processes that no table depends on."""

import asyncio
from collections.abc import Callable
from typing import Any, Final

from fastapi import Request

from eights.catalogue import Message
from eights.server.api.limits import address_of
from eights.server.api.services import services
from eights.server.errors import RefusedError
from eights.server.jobs.queue import Job
from eights.server.jobs.workers import Workers

# Running or waiting, in each pool.
MAX_JOBS: Final = 48
MAX_JOBS_OF_ADDRESS: Final = 16

_watchers: set[asyncio.Task[None]] = set()  # The event loop alone would not keep them.


def submit(
    request: Request, pool: Workers, function: Callable[..., Any], *args: Any, is_long: bool = False
) -> Job:
    """Queue a job for as long as the client stays. The request's body must have been read."""
    address = address_of(request)
    if pool.jobs_of(address) >= MAX_JOBS_OF_ADDRESS:
        raise RefusedError(429, Message("limit.jobs"))
    if pool.jobs >= MAX_JOBS:
        raise RefusedError(503, Message("job.busy"))
    services(request).limiter.analyses.spend(address)
    pool.submit(job := Job(function, *args, owner=address, is_long=is_long))

    async def abandon_when_gone() -> None:
        # ASGI reports a disconnect when the response is complete, too.
        while (await request.receive())["type"] != "http.disconnect":
            pass
        pool.abandon(job)

    _watchers.add(watcher := asyncio.create_task(abandon_when_gone()))
    watcher.add_done_callback(_watchers.discard)
    return job
