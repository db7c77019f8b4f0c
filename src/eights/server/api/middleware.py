"""What holds for every request: a limit on its body, safe headers, and errors as sentences."""

from typing import Final

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from eights.engine.errors import EightsError
from eights.engine.record import MAX_RECORD_BYTES
from eights.server.errors import malformed, status_of
from eights.server.ops import metrics
from eights.server.tables.messages import MAX_MESSAGE_BYTES

_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; font-src 'self'; media-src 'self'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS: Final = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]
_RECORD_ROUTES: Final = ("/api/workshop/replay", "/api/workshop/review")
_SENTENCES: Final = {
    400: "The body cannot be read as JSON.",
    404: "There is nothing at this address.",
    405: "This address does not take that method.",
}


def protect(app: FastAPI) -> None:
    app.add_middleware(_Guard)
    for kind in (EightsError, RequestValidationError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _explain)


class _Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        takes_records = scope["path"].endswith(_RECORD_ROUTES)
        most = MAX_MESSAGE_BYTES + MAX_RECORD_BYTES * takes_records
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                size = f"{most >> 20} MB" if takes_records else f"{most >> 10} KB"
                raise HTTPException(413, f"This request may hold at most {size}.")
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = message["headers"] = [*message["headers"], *_HEADERS]
                if all(name != b"cache-control" for name, _ in headers):
                    headers.append((b"cache-control", b"no-store"))
            await send(message)

        await self._app(scope, receive_within_limit, send_with_headers)


async def _explain(request: Request, error: Exception) -> JSONResponse:
    headers = {}
    if isinstance(error, RequestValidationError):
        error = malformed(error.errors()[0])
    match error:
        case EightsError():
            status, detail = status_of(error), str(error)
        case HTTPException(status_code=status):
            detail, headers = _SENTENCES.get(status, error.detail), dict(error.headers or {})
        case ClientDisconnect():
            status, detail = 400, "The request was cut short."
        case _:
            status, detail = 500, "Something went wrong on the server."
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    metrics.REFUSALS.labels(status).inc()
    return JSONResponse({"detail": detail}, status, headers)
