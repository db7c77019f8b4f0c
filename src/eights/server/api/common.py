"""What the groups of routes share: a request's token and page, and the form of an answer."""

from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from eights.catalogue import Message
from eights.server.api.invites import checked_base
from eights.server.errors import RefusedError
from eights.server.tables.room import digest
from eights.server.updates import reports

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _any_token(request: Request, bearer: Bearer) -> str | None:
    if bearer is None and "authorization" in request.headers:
        raise RefusedError(401, Message("request.token_form"))
    return digest(bearer.credentials) if bearer else None


async def _page(request: Request, base: Annotated[str, Query(max_length=300)] = "") -> str:
    return checked_base(base or str(request.base_url))


Token = Annotated[str | None, Depends(_any_token)]  # Its digest.
PageAddress = Annotated[str, Depends(_page)]


def json_response(value: Any) -> Response:
    return Response(reports.to_json(value), media_type="application/json")
