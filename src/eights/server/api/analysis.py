"""How a route gets heavy work done: in low-priority processes that no table depends on."""

from typing import Annotated, Final

from fastapi import Depends, Request

from eights.server.api.limits import address_of
from eights.server.api.services import Server, Services
from eights.server.errors import RefusedError
from eights.server.jobs.workers import Workers

MAX_JOBS: Final = 48


def _admit(request: Request, server: Services) -> None:
    if server.analysis.jobs + server.replays.jobs >= MAX_JOBS:
        raise RefusedError(503, "The server is busy with other reports. Try again shortly.")
    server.limiter.analyses.spend(address_of(request))


async def _analysis(request: Request, server: Server) -> Workers:
    _admit(request, server)
    return server.analysis


async def _replays(request: Request, server: Server) -> Workers:
    _admit(request, server)
    return server.replays


# As a route's parameter, each applies the limits before the response starts.
Analysis = Annotated[Workers, Depends(_analysis)]
Replays = Annotated[Workers, Depends(_replays)]
