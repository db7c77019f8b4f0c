"""Refusals, each with the HTTP status that a route or a socket reports."""

from collections.abc import Mapping
from typing import Any

from eights.catalogue import Message, render
from eights.catalogue.plain import printable
from eights.engine.errors import EightsError
from eights.protocol.views import Refusal


class RefusedError(EightsError):
    def __init__(self, status: int, message: Message) -> None:
        super().__init__(message)
        self.status = status


class UnavailableError(RefusedError):
    """The database failed. Unless `in_doubt`, a write is known not to have happened."""

    def __init__(self, message: Message | None = None, *, in_doubt: bool = False) -> None:
        super().__init__(503, message or Message("server.no_database"))
        self.in_doubt = in_doubt


def status_of(error: EightsError) -> int:
    return error.status if isinstance(error, RefusedError) else 422


def refusal_of(error: EightsError) -> Refusal:
    return {"detail": render(error.message), "code": error.code, "params": _safe(error.params)}


def _safe(value: Any) -> Any:
    """Parameters quote what a client sent, which JSON may not be able to carry back."""
    if isinstance(value, dict):
        return {key: _safe(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_safe(item) for item in value]
    if isinstance(value, int):
        return value if abs(value) <= 2**53 else None
    return None if value is None else printable(str(value)[:300])


def malformed(finding: Mapping[str, Any]) -> RefusedError:
    """One of pydantic's findings as a refusal."""
    path = ".".join(str(part) for part in finding["loc"] if part not in ("body", "query"))
    cause = printable(finding["msg"][:300])
    if finding["type"] == "json_invalid":
        message = Message("request.not_json")
    elif isinstance(finding.get("input"), bytes):
        message = Message("request.content_type")
    elif finding["type"] == "missing":
        message = Message("request.missing_key", key=path) if path else Message("request.empty")
    elif path:
        message = Message("request.bad_key", key=path, cause=cause)
    else:
        message = Message("request.bad", cause=cause)
    return RefusedError(422, message)
