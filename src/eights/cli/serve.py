"""`eights serve`: tables in the browser."""

import gc
import sys
from enum import StrEnum
from typing import Annotated, Any

import typer

from eights.catalogue import Message
from eights.engine.errors import EightsError
from eights.server.config import Config, Limits


class LogLevel(StrEnum):
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def _option(name: str, help: str, **details: Any) -> Any:
    variable = _variable(name)
    return typer.Option(f"--{name}", help=help, envvar=variable, show_envvar=False, **details)


def _switch(name: str, help: str) -> Any:
    return typer.Option(help=help, envvar=_variable(name), show_envvar=False)


def _variable(name: str) -> str:
    return f"EIGHTS_{name.upper().replace('-', '_')}"


DatabaseOption = Annotated[
    str | None, _option("database", "A PostgreSQL URL or a SQLite file.", metavar="URL")
]


def serve(
    context: typer.Context,
    host: Annotated[
        str, _option("host", "Where to listen. 0.0.0.0 opens the server to the network.")
    ] = Config.host,
    port: Annotated[
        int, _option("port", "The port; 0 picks a free one.", min=0, max=65535)
    ] = Config.port,
    share: Annotated[
        bool, _option("share", "Get a public link, through Tailscale Funnel or cloudflared.")
    ] = Config.share,
    opens_page: Annotated[bool, _option("open", "Open the owner's page in the browser.")] = False,
    database: DatabaseOption = None,
    public_url: Annotated[
        str | None,
        _option("public-url", "The address that players use, behind a proxy.", metavar="URL"),
    ] = None,
    find_address: Annotated[
        bool, _switch("find-address", "Put this machine's network address in invitations.")
    ] = Config.find_address,
    trusted_proxies: Annotated[
        str, _option("trusted-proxies", "Addresses whose X-Forwarded-For is believed.")
    ] = Config.trusted_proxies,
    grace_seconds: Annotated[
        float, _option("grace-seconds", "How long a table waits for someone.", min=0, max=86_400)
    ] = Config.grace_seconds,
    idle_seconds: Annotated[
        float, _option("idle-seconds", "How long an unused table stays in memory.", min=1)
    ] = Config.idle_seconds,
    keep_days: Annotated[
        float, _option("keep-days", "How long an unused table is kept; 0 is for ever.", min=0)
    ] = Config.keep_days,
    pairing: Annotated[
        bool, _switch("pairing", "Pair strangers for rated games.")
    ] = Config.pairing,
    leaderboard: Annotated[
        bool, _switch("leaderboard", "Show the ratings of players who agree to it.")
    ] = Config.leaderboard,
    workers: Annotated[
        int, _option("workers", "Processes that serve tables, on PostgreSQL.", min=1, max=256)
    ] = Config.workers,
    bot_workers: Annotated[
        int, _option("bot-workers", "Processes for the bots that search, and hints.", min=1)
    ] = Config.bot_workers,
    analysis_workers: Annotated[
        int, _option("analysis-workers", "Processes for balance reports and reviews.", min=1)
    ] = Config.analysis_workers,
    limit: Annotated[
        list[str] | None,
        _option("limit", "Change a limit, as in tables=500.", metavar="NAME=NUMBER"),
    ] = None,
    log_level: Annotated[
        LogLevel | None,
        _option("log-level", "What to log. By default warning in a terminal, otherwise info."),
    ] = None,
) -> None:
    """Play in the browser, with friends or against bots.

    Each option is also an environment variable: --keep-days is EIGHTS_KEEP_DAYS.
    """
    gc.disable()  # Importing the server makes no garbage, and looking for some slows the start.
    from eights.cli.serving import serve_tables
    from eights.server.api.invites import checked_base
    from eights.server.ops import logs
    from eights.server.sharing.tunnel import origin_of

    gc.enable()

    config = Config(
        host=host,
        port=port,
        share=share,
        database=database,
        public_url=checked_base(public_url).rstrip("/") + "/" if public_url else None,
        find_address=find_address,
        trusted_proxies=trusted_proxies,
        grace_seconds=grace_seconds,
        idle_seconds=idle_seconds,
        keep_days=keep_days,
        pairing=pairing,
        leaderboard=leaderboard,
        workers=workers,
        bot_workers=bot_workers,
        analysis_workers=analysis_workers,
        limits=Limits.from_assignments(limit or []),
    )
    if share and origin_of(config) is None:
        raise EightsError(Message("share.impossible"))
    logs.configure(level := log_level or ("warning" if sys.stderr.isatty() else "info"))
    serve_tables(config, str(level), opens_page=opens_page, environment=context.obj)
