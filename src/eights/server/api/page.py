"""What answers a path that no route has: the page's files, and the same under a proxy's prefix."""

import mimetypes
import re
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response
from starlette.routing import Router
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

import eights

# The system's own table of types can be wrong about these, and a browser then refuses the file.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("application/manifest+json", ".webmanifest")

# Only those that have their lines to themselves, so no string or pattern is mistaken for one.
_COMMENT_LINES: Final = re.compile(rb"^ *(//.*|/\*\*((?!\*/)[\s\S])*\*/\r?)$", re.MULTILINE)


class _Files(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        # Always ask again, so that an upgrade never leaves old and new modules mixed.
        response.headers["Cache-Control"] = "no-cache"
        if isinstance(response, FileResponse) and str(response.path).endswith(".js"):
            del response.headers["Content-Length"], response.headers["Accept-Ranges"]
            script = _without_comments(Path(response.path), response.headers["ETag"])
            return Response(script, headers=response.headers)
        return response


@lru_cache(maxsize=256)
def _without_comments(file: Path, _version: str) -> bytes:
    """Comments and types are a fifth of what a phone would load. Each line keeps its number."""
    return _COMMENT_LINES.sub(lambda found: b"\n" * found[0].count(b"\n"), file.read_bytes())


class Page:
    """A proxy may strip `prefix` or leave it on, and it may be a folder's name too, as /cards is.

    So a path is tried as it came, and only then without the prefix.
    """

    def __init__(self, router: Router, prefix: str) -> None:
        self._router, self._prefix = router, prefix
        self._files = _Files(directory=Path(eights.__file__).with_name("web"), html=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["method"] in ("GET", "HEAD"):
            try:
                return await self._files(scope, receive, send)
            except HTTPException as error:
                if error.status_code != 404:
                    raise
        if self._has_prefix(scope):
            return await self._router({**scope, "root_path": self._prefix}, receive, send)
        return await self._router.not_found(scope, receive, send)

    def _has_prefix(self, scope: Scope) -> bool:
        path: str = scope["path"]
        if not self._prefix or scope.get("root_path"):
            return False
        # The metrics have one path, which is the one that a proxy is told to keep closed.
        is_metrics = path.startswith(f"{self._prefix}/metrics")
        return f"{path}/".startswith(f"{self._prefix}/") and not is_metrics
