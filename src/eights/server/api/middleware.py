"""What holds for every request: its language, its address's share, safe headers, and refusals."""

from typing import Final

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from eights import catalogue
from eights.catalogue.locales import best_language
from eights.engine.errors import EightsError
from eights.engine.record import MAX_RECORD_BYTES
from eights.protocol.requests import MAX_MESSAGE_BYTES
from eights.server.api.bodies import Bodies, BodyRefusedError
from eights.server.api.limits import address_of
from eights.server.config import Limits
from eights.server.errors import RefusedError, malformed, refusal_of, status_of
from eights.server.ops import metrics
from eights.server.ops.shares import Share, Shares

_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; font-src 'self'; media-src 'self'; manifest-src 'self'; "
    "worker-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS: Final = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]
_RECORD_ROUTES: Final = ("/api/workshop/replay", "/api/workshop/review")
_SHORT_ANSWERS: Final = ("/api/queue", "/api/tables", "/seats", "/actions")
MAX_BACKUP_BYTES: Final = 1 << 30
_CODES: Final = {400: "request.unreadable", 404: "request.not_found", 405: "request.wrong_method"}


def protect(app: FastAPI, limits: Limits) -> None:
    app.add_middleware(_LimitsAndHeaders, limits=limits)
    app.add_middleware(_Language)
    for kind in (EightsError, RequestValidationError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _explain)


class Compression:
    """A table's view is asked for so often that compressing a small one is not worth the time."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._usual = GZipMiddleware(app, compresslevel=6)
        self._sparing = GZipMiddleware(app, minimum_size=16 * 1024, compresslevel=1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        app = self._sparing if "/api/tables/" in path else self._usual
        await (self._app if path.endswith(_SHORT_ANSWERS) else app)(scope, receive, send)


class _Language:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wanted = HTTPConnection(scope).query_params.get("lang") if scope.get("query_string") else ""
        with catalogue.speaking(best_language([wanted]) if wanted else catalogue.ENGLISH):
            await self._app(scope, receive, send)


class _LimitsAndHeaders:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._shares, self._bodies = app, Shares(limits), Bodies()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        with self._shares.acting_for(address_of(HTTPConnection(scope))) as share:
            if scope["path"].endswith("/moves"):
                await share.admit_move()
                await self._serve(scope, receive, send, share)
            else:
                async with share.admitted():
                    await self._serve(scope, receive, send, share)

    async def _serve(self, scope: Scope, receive: Receive, send: Send, share: Share) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        takes_records = scope["path"].endswith(_RECORD_ROUTES)
        most = MAX_RECORD_BYTES if takes_records else MAX_MESSAGE_BYTES
        # A backup goes to disk, after the owner's key has been checked.
        is_backup = scope["path"].endswith("/api/owner/restore")
        declared = int(Headers(scope=scope).get("content-length", 0))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = message["headers"] = [*message["headers"], *_HEADERS]
                if all(name != b"cache-control" for name, _ in headers):
                    headers.append((b"cache-control", b"no-store"))
            await send(message)

        most = MAX_BACKUP_BYTES if is_backup else most
        with self._bodies.limited(receive, declared, most, share, is_kept=not is_backup) as limited:
            await self._app(scope, limited, send_with_headers)


async def _explain(request: Request, error: Exception) -> JSONResponse:
    refused = _as_refusal(error)
    status = status_of(refused)
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    metrics.REFUSALS.labels(status).inc()
    return JSONResponse(refusal_of(refused), status, headers)


def _as_refusal(error: Exception) -> EightsError:
    match error:
        case EightsError():
            return error
        case RequestValidationError():
            return malformed(error.errors()[0])
        case BodyRefusedError():
            return error.refusal
        case HTTPException(status_code=status):
            return RefusedError(status, catalogue.Message(_CODES.get(status, "server.failed")))
        case ClientDisconnect():
            return RefusedError(400, catalogue.Message("request.cut_short"))
    return RefusedError(500, catalogue.Message("server.failed"))
