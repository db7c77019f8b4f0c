"""How a route gets heavy work done: in low-priority processes that no table depends on."""

from typing import Annotated, Final

from fastapi import Depends, Request

from eights.server.errors import RefusedError
from eights.server.limits import address_of
from eights.server.services import Server
from eights.server.workers import Workers

MAX_JOBS: Final = 48


async def _workers(request: Request, server: Server) -> Workers:
    if server.analysis.jobs >= MAX_JOBS:
        raise RefusedError(503, "The server is busy with other reports. Try again shortly.")
    server.limiter.analyses.spend(address_of(request))
    return server.analysis


# As a route's parameter, this applies the limits before the response starts.
Analysis = Annotated[Workers, Depends(_workers)]
