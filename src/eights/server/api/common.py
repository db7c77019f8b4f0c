"""What the groups of routes share: a request's token and page, and the form of an answer."""

import hmac
import secrets
from typing import Annotated, Any

from fastapi import Depends, Header, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import AfterValidator

from eights.catalogue import Message
from eights.server.api.invites import checked_base
from eights.server.errors import RefusedError
from eights.server.tables.room import digest
from eights.server.updates import reports

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


class _AnyToken(HTTPBearer):
    """A subclass, since a `DirectRoute` takes no dependency of a dependency."""

    async def __call__(self, request: Request) -> str | None:  # type: ignore[override]
        bearer = await super().__call__(request)
        if bearer is None and "authorization" in request.headers:
            raise RefusedError(401, Message("request.token_form"))
        return digest(bearer.credentials) if bearer else None


def _checked_key(key: str) -> str:
    if not 16 <= len(key) <= 200:
        raise RefusedError(422, Message("request.idempotency_key"))
    return key


async def _page(request: Request, base: Annotated[str, Query(max_length=300)] = "") -> str:
    return checked_base(base or str(request.base_url))


# Its digest.
Token = Annotated[str | None, Depends(_AnyToken(scheme_name="HTTPBearer", auto_error=False))]
RequestKey = Annotated[
    Annotated[str, AfterValidator(_checked_key)] | None, Header(alias="idempotency-key")
]
GameNumber = Annotated[int | None, Query(ge=1, lt=2**31)]
PageAddress = Annotated[str, Depends(_page)]


def new_secret(request_key: str | None = None, purpose: str = "") -> str:
    """With an idempotency key it is the same each time, on any server, and none has to store it."""
    if request_key is None:
        return secrets.token_hex(16)
    return hmac.digest(request_key.encode(), purpose.encode(), "sha256").hex()[:32]


def json_response(value: Any) -> Response:
    return Response(reports.to_json(value), media_type="application/json")
