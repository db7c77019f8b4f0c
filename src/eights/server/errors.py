"""Refusals, each with the HTTP status that a route or a socket reports."""

from collections.abc import Mapping
from typing import Any

from eights.catalogue.plain import printable, quoted
from eights.engine.errors import EightsError


class RefusedError(EightsError):
    def __init__(self, status: int, reason: str) -> None:
        super().__init__(status, reason)
        self.status = status
        self.reason = reason

    def __str__(self) -> str:
        return self.reason


class UnavailableError(RefusedError):
    """The database failed. Unless `in_doubt`, a write is known not to have happened."""

    def __init__(self, reason: str = "", *, in_doubt: bool = False) -> None:
        super().__init__(503, reason or "The server cannot reach its database. Try again shortly.")
        self.in_doubt = in_doubt


def not_stored(what: str) -> UnavailableError:
    return UnavailableError(f"The {what} was not made, because it could not be stored. Try again.")


def no_such_table() -> RefusedError:
    return RefusedError(404, "There is no such table. It may have been cleared away.")


def not_a_member() -> RefusedError:
    return RefusedError(401, "That token holds no seat at this table.")


def status_of(error: EightsError) -> int:
    return error.status if isinstance(error, RefusedError) else 422


def malformed(finding: Mapping[str, Any]) -> RefusedError:
    """One of pydantic's findings as a sentence."""
    path = ".".join(str(part) for part in finding["loc"] if part not in ("body", "query"))
    if finding["type"] == "json_invalid":
        return RefusedError(422, "This is not valid JSON.")
    if isinstance(finding.get("input"), bytes):
        return RefusedError(422, "Send the body as JSON, with Content-Type: application/json.")
    subject = quoted(path) if path else "The message"
    if finding["type"] == "missing":
        return RefusedError(422, f"{subject} is missing.")
    return RefusedError(422, f"{subject} is not valid. {printable(finding['msg'][:300])}.")
