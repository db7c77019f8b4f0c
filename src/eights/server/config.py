"""What whoever runs the server may choose. The command line imports this, so it stays light."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Self

from eights.catalogue import Message
from eights.engine.errors import EightsError, suggestion


@dataclass(frozen=True)
class Limits:
    """Each server counts for itself."""

    # From one address.
    tables: int = 2000  # Made in ten minutes.
    players: int = 2000  # Made in ten minutes.
    exports: int = 30  # In ten minutes.
    codes: int = 200  # Wrong ones in ten minutes.
    requests: int = 6000  # In a minute, besides those that play a game.
    hints: int = 600  # In a minute.
    analyses: int = 300  # In a minute.
    sockets: int = 5000  # At once.
    burst: int = 4  # Requests served at once, and moves begun before other addresses get a turn.
    work: int = 25  # Per cent of a processor, for work whose cost depends on what was sent.
    stored: int = 30  # Megabytes of tables and rules in ten minutes.
    memory: int = 200  # Megabytes of tables at once.

    messages: int = 1000  # On one socket in ten seconds.
    spectators: int = 200  # At one table.

    @classmethod
    def from_assignments(cls, assignments: Iterable[str]) -> Self:
        names = [field.name for field in fields(cls)]
        chosen = {}
        for assignment in assignments:
            name, _, number = assignment.partition("=")
            if name not in names:
                advice = suggestion(name, names)
                raise EightsError(Message("serve.no_such_limit", name=name, advice=advice))
            if not number.isdecimal() or len(number) > 18:
                raise EightsError(Message("serve.limit_not_a_number", name=name))
            chosen[name] = int(number)
        return cls(**chosen)


@dataclass(frozen=True, kw_only=True)
class Config:
    host: str = "127.0.0.1"
    port: int = 8000
    database: str | None = None  # None is a SQLite file in the user's data folder.
    public_url: str | None = None
    find_address: bool = True  # Put this machine's network address in links made at localhost.
    share: bool = False  # Start a tunnel at once. The owner can also start one later.
    trusted_proxies: str = "127.0.0.1,::1"
    grace_seconds: float = 30
    idle_seconds: float = 300
    keep_days: float = 90
    pairing: bool = True
    leaderboard: bool = True
    workers: int = 1
    bot_workers: int = 1
    analysis_workers: int = 2
    limits: Limits = Limits()
