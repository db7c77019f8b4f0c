"""What the server's owner may send."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field


class _Change(BaseModel):
    """What is left out stays as it is."""

    model_config = ConfigDict(strict=True, extra="forbid")


class ServerChange(_Change):
    name: Annotated[str, Field(max_length=40)] | None = None
    rules: dict[str, Any] | None = None  # Null takes the server's own rules away.
    members_only: bool | None = None


class PlayerChange(_Change):
    name: Annotated[str, Field(max_length=200)] | None = None
    listed: bool | None = None
    banned: bool | None = None
