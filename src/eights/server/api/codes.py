"""Finding what a typed code stands for. Only wrong codes count against an address."""

import re
from collections.abc import Awaitable, Callable

from fastapi import Request

from eights.catalogue import Message
from eights.server.api.limits import address_of
from eights.server.api.services import services
from eights.server.errors import RefusedError
from eights.server.storage import Store

Finder = Callable[[Store, str], Awaitable[str | None]]


async def id_for_code(typed: str, request: Request, find: Finder, refusal: Message) -> str:
    server, address = services(request), address_of(request)
    server.limiter.codes.spend(address)
    id = await find(server.store, re.sub("[^A-Z0-9]", "", typed.upper()))
    if id is None:
        raise RefusedError(404, refusal)
    server.limiter.codes.refund(address)
    return id
