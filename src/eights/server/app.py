"""The ASGI application: the routes, the socket and the page."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from fastapi import FastAPI, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from sqlalchemy import Engine
from starlette.types import Receive, Scope, Send

import eights
from eights.bots import warm_up
from eights.server import workshop
from eights.server.api import middleware, routes, sockets
from eights.server.api.invites import Addresses
from eights.server.api.limits import Limiter
from eights.server.api.services import Services
from eights.server.config import Config
from eights.server.jobs.workers import Workers
from eights.server.live.registry import Registry
from eights.server.ops.gc_tuning import collect_in_small_steps
from eights.server.storage import Store

# The system's own table of types can be wrong about these, and a browser then refuses the file.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("application/manifest+json", ".webmanifest")


class _Page(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        # Always ask again, so that an upgrade never leaves old and new modules mixed.
        response.headers["Cache-Control"] = "no-cache"
        return response


def create_app(config: Config, database: Engine) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        registry = Registry(Store(database), config)
        analysis = Workers("analysis", config.analysis_workers, niceness=19, warm_up=warm_up)
        replays = Workers("replays", config.analysis_workers, niceness=19)
        addresses = Addresses(config.host, config.public_url)
        limiter = Limiter(config.limits)
        app.state.services = Services(registry, limiter, analysis, replays, addresses)
        async with registry.running():
            collector = asyncio.create_task(collect_in_small_steps(limiter))
            yield
            collector.cancel()
            await asyncio.gather(analysis.close(), replays.close())

    app = FastAPI(
        title="eights",
        version=eights.__version__,
        lifespan=lifespan,
        # With this, it does not matter whether a proxy strips the sub-path.
        root_path=urlsplit(config.public_url or "").path.rstrip("/"),
        redirect_slashes=False,
        docs_url=None,  # These two load scripts from other hosts.
        redoc_url=None,
    )
    app.router.add_websocket_route("/api/tables/{table}/socket", sockets.table_socket)
    app.include_router(routes.router)
    app.include_router(workshop.router)
    page = _Page(directory=Path(eights.__file__).with_name("web"), html=True, check_dir=False)

    async def unrouted(scope: Scope, receive: Receive, send: Send) -> None:
        is_page = scope["type"] == "http" and scope["method"] in ("GET", "HEAD")
        await (page if is_page else app.router.not_found)(scope, receive, send)

    app.router.default = unrouted
    middleware.protect(app)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    return app
