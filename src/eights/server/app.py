"""The ASGI application: the routes, the socket and the page."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from urllib.parse import unquote, urlsplit

from fastapi import FastAPI
from sqlalchemy import Engine

import eights
from eights.bots import warm_up
from eights.server import workshop
from eights.server.api import (
    general,
    middleware,
    owner,
    players,
    puzzles,
    rated,
    sockets,
    tables,
    tournaments,
)
from eights.server.api.invites import Addresses, own_address
from eights.server.api.limits import Limiter
from eights.server.api.page import Page
from eights.server.api.services import Services
from eights.server.config import Config
from eights.server.jobs.workers import Workers
from eights.server.live.registry import Registry
from eights.server.ops.gc_tuning import collect_in_small_steps
from eights.server.owner.address import AddressBook
from eights.server.sharing.tunnel import Link, Tunnel
from eights.server.storage import Store
from eights.server.tables.environment import Environment
from eights.server.tournaments.stored import Tournaments


def create_app(
    config: Config,
    database: Engine,
    environment: Environment | None = None,
    on_link: Callable[[Link], None] = lambda _: None,
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        registry = Registry(Store(database), config, environment or Environment())
        analysis = Workers("analysis", config.analysis_workers, niceness=19, warm_up=warm_up)
        replays = Workers("replays", config.analysis_workers, niceness=19)
        limiter = Limiter(config.limits)
        book = AddressBook(registry.store, Addresses(config).base_for(own_address(config)))
        tunnel = Tunnel(config, on_link, book.note)
        addresses = Addresses(config, lambda: tunnel.link.public_address)
        app.state.services = Services(
            registry, limiter, analysis, replays, addresses, tunnel, Tournaments(registry.store)
        )
        async with registry.running():
            collector = asyncio.create_task(collect_in_small_steps(lambda: registry.is_empty))
            await book.note(None)
            if config.share:
                tunnel.start()
            yield
            await tunnel.stop()
            collector.cancel()
            await asyncio.gather(analysis.close(), replays.close())

    prefix = urlsplit(config.public_url or "").path.rstrip("/")
    app = FastAPI(
        title="eights",
        version=eights.__version__,
        lifespan=lifespan,
        servers=[{"url": prefix}] if prefix else None,
        redirect_slashes=False,
        docs_url=None,  # These two load scripts from other hosts.
        redoc_url=None,
    )
    app.router.add_websocket_route("/api/tables/{table}/socket", sockets.table_socket)
    # The busiest routes come first, and unnested: FastAPI matches an included router's twice.
    app.router.routes.extend([*tables.router.routes, *rated.router.routes])
    app.include_router(general.router)
    app.include_router(players.router)
    app.include_router(owner.router)
    app.include_router(workshop.router)
    app.include_router(puzzles.router)
    app.include_router(tournaments.router)
    app.router.default = Page(app.router, unquote(prefix))
    middleware.protect(app, config.limits)
    app.add_middleware(middleware.Compression)
    return app
