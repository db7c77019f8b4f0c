"""What holds for every request: its language, a limit on its body, safe headers, and refusals."""

from typing import Final

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from eights import catalogue
from eights.catalogue.locales import best_language
from eights.engine.errors import EightsError
from eights.engine.record import MAX_RECORD_BYTES
from eights.protocol.requests import MAX_MESSAGE_BYTES
from eights.server.errors import RefusedError, malformed, refusal_of, status_of
from eights.server.ops import metrics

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
MAX_BACKUP_BYTES: Final = 1 << 30
_CODES: Final = {400: "request.unreadable", 404: "request.not_found", 405: "request.wrong_method"}


class _TooLargeError(HTTPException):
    """While FastAPI reads a body, it turns every other kind of exception into a 400."""

    def __init__(self, most: int) -> None:
        super().__init__(413)
        unit, size = ("megabytes", most >> 20) if most >> 20 else ("kilobytes", most >> 10)
        self.refusal = RefusedError(413, catalogue.Message(f"limit.{unit}", size=size))


def protect(app: FastAPI) -> None:
    app.add_middleware(_LimitsAndHeaders)
    app.add_middleware(_Language)
    for kind in (EightsError, RequestValidationError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _explain)


class _Language:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wanted = HTTPConnection(scope).query_params.get("lang") if scope.get("query_string") else ""
        with catalogue.speaking(best_language([wanted] if wanted else [])):
            await self._app(scope, receive, send)


class _LimitsAndHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        takes_records = scope["path"].endswith(_RECORD_ROUTES)
        most = MAX_RECORD_BYTES if takes_records else MAX_MESSAGE_BYTES
        if scope["path"].endswith("/api/owner/restore"):  # It goes to disk, after the key's check.
            most = MAX_BACKUP_BYTES
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                raise _TooLargeError(most)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = message["headers"] = [*message["headers"], *_HEADERS]
                if all(name != b"cache-control" for name, _ in headers):
                    headers.append((b"cache-control", b"no-store"))
            await send(message)

        await self._app(scope, receive_within_limit, send_with_headers)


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
        case _TooLargeError():
            return error.refusal
        case HTTPException(status_code=status):
            return RefusedError(status, catalogue.Message(_CODES.get(status, "server.failed")))
        case ClientDisconnect():
            return RefusedError(400, catalogue.Message("request.cut_short"))
    return RefusedError(500, catalogue.Message("server.failed"))
