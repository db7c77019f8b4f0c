"""The parts of a running server, as routes and sockets reach them."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from starlette.requests import HTTPConnection

from eights.server.api.invites import Addresses
from eights.server.api.limits import Limiter, address_of
from eights.server.jobs.workers import Workers
from eights.server.live.registry import Registry
from eights.server.sharing.tunnel import Tunnel
from eights.server.storage import Store
from eights.server.tournaments.stored import Tournaments


@dataclass(frozen=True)
class Services:
    registry: Registry
    limiter: Limiter
    analysis: Workers
    replays: Workers  # They need no kernel, so they do not wait behind its compilation.
    addresses: Addresses
    tunnel: Tunnel
    tournaments: Tournaments

    @property
    def store(self) -> Store:
        return self.registry.store


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found


async def _services(request: Request) -> Services:
    return services(request)


async def _count(request: Request) -> None:
    services(request).limiter.requests.spend(address_of(request))


Server = Annotated[Services, Depends(_services)]
COUNTED = [Depends(_count)]  # For routes that are no part of playing a game.
