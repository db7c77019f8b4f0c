"""The routes of the owner's page. Coming from this machine proves nothing: tunnels do too."""

import asyncio
import logging
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import StreamingResponse

from eights.catalogue import Message, render
from eights.catalogue.plain import printable
from eights.protocol.owner import PlayerChange, ServerChange
from eights.server.api.common import Bearer, PageAddress
from eights.server.api.limits import address_of
from eights.server.api.services import COUNTED, Server
from eights.server.errors import RefusedError
from eights.server.owner import backup, keys, people, settings, tables
from eights.server.players import profiles
from eights.server.storage.database import sqlite_path

log = logging.getLogger(__name__)


async def _check_key(bearer: Bearer, server: Server) -> None:
    if bearer is None or not await keys.is_owners(server.store, bearer.credentials):
        raise RefusedError(401, Message("owner.key_needed"))


router = APIRouter(
    prefix="/api/owner", tags=["owner"], dependencies=[*COUNTED, Depends(_check_key)]
)


async def _before(
    before: Annotated[
        str | None, Query(pattern=r"^[0-9]{1,12}\.[0-9]{1,20}_[0-9a-f]{1,24}$")
    ] = None,
) -> tuple[float, str] | None:
    """The `next` of the page before: a time and an id."""
    if before is None:
        return None
    at, _, id = before.partition("_")
    return float(at), id


Before = Annotated[tuple[float, str] | None, Depends(_before)]


def _record(request: Request, what: str, **details: object) -> None:
    """As a warning, so that it shows at every level of logging."""
    log.warning(f"the owner {what}", extra={"client": address_of(request), **details})


@router.get("/server")
async def about_server(page: PageAddress, server: Server) -> dict[str, Any]:
    chosen, link = await settings.read(server.store), server.tunnel.link
    rules = await settings.own_rules(server.store, chosen)
    route = f"/invited/{chosen.invitation}" if chosen.invitation else "/"
    return {
        "name": chosen.name,
        "rules": rules and rules.to_dict(),
        "members_only": chosen.invitation is not None,
        "invitation": chosen.invitation,
        "has_backups": sqlite_path(server.registry.config.database) is not None,
        "sharing": {
            "possible": server.tunnel.is_possible,
            **link._asdict(),
            "problem": link.problem and render(link.problem),
        },
        **await asyncio.to_thread(server.addresses.invite, page, route),
    }


@router.patch("/server")
async def change_server(body: ServerChange, request: Request, server: Server) -> dict[str, Any]:
    await settings.change(server.store, body)
    _record(request, "changed settings", settings=sorted(body.model_fields_set))
    return {}


@router.post("/invitation")
async def replace_invitation(request: Request, server: Server) -> dict[str, Any]:
    await server.store.write(settings.replace_invitation)
    _record(request, "replaced the invitation")
    return {}


@router.post("/link")
async def replace_link(page: PageAddress, request: Request, server: Server) -> dict[str, Any]:
    key = await server.store.write(keys.for_link)
    _record(request, "replaced the private link")
    return {"key": key, **await asyncio.to_thread(server.addresses.invite, page, keys.route(key))}


@router.put("/sharing")
async def start_sharing(request: Request, server: Server) -> dict[str, Any]:
    server.tunnel.start()
    _record(request, "asked for a public link")
    return {}


@router.delete("/sharing")
async def stop_sharing(request: Request, server: Server) -> dict[str, Any]:
    await server.tunnel.stop()
    _record(request, "stopped sharing")
    return {}


@router.get("/tables")
async def list_tables(before: Before, server: Server) -> dict[str, Any]:
    return await tables.listed(server.registry, before)


@router.post("/tables/{table}/close")
async def close_table(table: str, request: Request, server: Server) -> dict[str, Any]:
    await tables.close(server.registry, table)
    _record(request, "closed a table", table=table[:6])
    return {}


@router.delete("/tables/{table}")
async def delete_table(table: str, request: Request, server: Server) -> dict[str, Any]:
    await tables.remove(server.registry, printable(table))
    _record(request, "deleted a table", table=table[:6])
    return {}


@router.get("/players")
async def list_players(
    before: Before, server: Server, search: Annotated[str, Query(max_length=200)] = ""
) -> dict[str, Any]:
    return await people.listed(server.store, before, printable(search.strip()))


@router.patch("/players/{player}")
async def change_player(
    player: str, body: PlayerChange, request: Request, server: Server
) -> dict[str, Any]:
    if body.listed:
        raise RefusedError(403, Message("owner.cannot_list"))
    await people.change(server.registry, player, body)
    changes = body.model_dump(exclude={"name"}, exclude_none=True)
    _record(request, "changed a player", player=player, renamed=body.name is not None, **changes)
    return {}


@router.post("/players/{player}/key")
async def replace_key(
    player: str, page: PageAddress, request: Request, server: Server
) -> dict[str, Any]:
    key = await people.replace_key(server.registry, player)
    _record(request, "replaced a player's key", player=player)
    return {"key": key, **await asyncio.to_thread(server.addresses.invite, page, f"/p/{key}/home")}


@router.delete("/players/{player}")
async def delete_player(player: str, request: Request, server: Server) -> dict[str, Any]:
    await profiles.details(server.store, player)
    await server.registry.delete_player(player)
    _record(request, "deleted a player", player=player)
    return {}


@router.get("/backup", response_class=StreamingResponse)
async def download_backup(request: Request, server: Server) -> StreamingResponse:
    database = backup.database_file(server.registry.config.database)
    size, chunks = await asyncio.to_thread(backup.streamed, database)
    _record(request, "downloaded a backup", bytes=size)
    headers = {
        "Content-Disposition": f'attachment; filename="eights-{time.strftime("%Y-%m-%d")}.db"'
    }
    return StreamingResponse(chunks, media_type="application/vnd.sqlite3", headers=headers)


@router.post("/restore")
async def restore(request: Request, server: Server) -> dict[str, Any]:
    """The body is the backup. It is read only once the key has been checked."""
    database = backup.database_file(server.registry.config.database)
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        upload = Path(folder, "upload.db")
        with backup.explained(), upload.open("wb") as file:
            async for chunk in request.stream():
                await asyncio.to_thread(file.write, chunk)
        copy = await asyncio.to_thread(stack.enter_context, backup.prepared(upload, database))
        async with server.registry.paused():
            before = await asyncio.to_thread(backup.put_in_place, copy, database)
    _record(request, "restored a backup", before=before)
    return {"before": before and str(before)}
