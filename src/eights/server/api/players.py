"""The routes for profiles and their finished games."""

import json
import re
from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, Any, Final
from urllib.parse import urlsplit

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPBearer

from eights.catalogue import Message
from eights.protocol import requests
from eights.server.api.common import Bearer, PageAddress, RequestKey, json_response, new_secret
from eights.server.api.limits import address_of
from eights.server.api.services import COUNTED, Server
from eights.server.errors import RefusedError
from eights.server.ops.shares import in_turn
from eights.server.owner import settings
from eights.server.players import history, profiles, saved_rules, stored_puzzles
from eights.server.tables import commands
from eights.server.tables.room import Player, digest
from eights.server.tournaments import entering

COOKIE: Final = "eights_key"
COOKIE_SECONDS: Final = 400 * 24 * 3600  # The longest that browsers allow.

router = APIRouter(prefix="/api", tags=["players"], dependencies=COUNTED)


class _AnyKey(HTTPBearer):
    async def __call__(self, request: Request) -> str:  # type: ignore[override]
        bearer = await super().__call__(request)
        if bearer is None:
            raise RefusedError(401, Message("player.key_needed"))
        return profiles.plain_key(bearer.credentials)


Key = Annotated[str, Depends(_AnyKey(scheme_name="HTTPBearer", auto_error=False))]


async def _me(key: Key, server: Server) -> Player:
    return await profiles.with_key(server.store, key)


async def _maybe_me(bearer: Bearer, server: Server) -> Player | None:
    return await profiles.with_key(server.store, bearer.credentials) if bearer else None


Me = Annotated[Player, Depends(_me)]
MaybeMe = Annotated[Player | None, Depends(_maybe_me)]
RulesId = Annotated[str, Path(pattern=r"^[\w.~-]{1,64}$")]


@router.post("/players")
async def make_player(
    body: requests.NewPlayer,
    request: Request,
    response: Response,
    server: Server,
    request_key: RequestKey = None,
) -> dict[str, Any]:
    server.limiter.players.spend(address_of(request))
    await settings.check_invited(server.store, body.invitation)
    key = new_secret(request_key, "player")
    id = await profiles.create(server.store, key, body.name, is_program=body.program)
    if body.listed:
        await profiles.change(server.store, id, requests.ProfileChange(listed=True))
    _set_cookie(request, response, server, key)
    return {"player": id, "key": key}


@router.get("/players/{player}")
async def public_profile(player: str, server: Server) -> dict[str, Any]:
    details = await profiles.details(server.store, player)
    del details["listed"]
    return details | await history.totals(server.store, player)


@router.post("/me/session")
async def session(
    bearer: Bearer, request: Request, response: Response, server: Server
) -> dict[str, Any]:
    """Keep the key in a cookie, or get it back from there. Safari clears a page's own storage."""
    # Up to version 0.3.0 the name had no port.
    kept = request.cookies.get(_cookie_name(request, server)) or request.cookies.get(COOKIE, "")
    key = profiles.plain_key(bearer.credentials if bearer else kept)
    me = await profiles.with_key(server.store, key)
    _set_cookie(request, response, server, key)
    return {**await profiles.details(server.store, me.id), "key": key}


@router.get("/me")
async def own_profile(me: Me, server: Server) -> Response:
    return Response(
        json.dumps(await _profile(server, me, history.MAX_LISTED)), media_type="application/json"
    )


@router.patch("/me")
async def change_profile(body: requests.ProfileChange, me: Me, server: Server) -> dict[str, Any]:
    await profiles.change(server.store, me.id, body)
    return await profiles.details(server.store, me.id)


@router.delete("/me")
async def delete_profile(
    me: Me, request: Request, response: Response, server: Server
) -> dict[str, Any]:
    await server.registry.delete_player(me.id)
    _set_cookie(request, response, server, "")
    return {}


@router.get("/me/link", dependencies=[Depends(_me)])
async def private_link(key: Key, page: PageAddress, server: Server) -> dict[str, Any]:
    return await in_turn(server.addresses.invite, page, f"/p/{key}")


@router.get("/me/export")
async def export(me: Me, request: Request, server: Server) -> StreamingResponse:
    """All that is stored about the player, with the record of each game."""
    server.limiter.exports.spend(address_of(request))
    profile = await _profile(server, me, None)

    async def parts() -> AsyncIterator[str]:
        yield f'{{"profile": {json.dumps(profile)}, "games": ['
        before, separator = None, "\n"
        while True:
            page = await history.games_of(server.store, me.id, before)
            for game in page["games"]:
                record = await history.record_of(server.store, me.id, game["id"])
                yield separator + await in_turn(json.dumps, game | {"record": record})
                separator = ",\n"
            if (before := page["next"]) is None:
                break
        yield "]}\n"

    headers = {"Content-Disposition": 'attachment; filename="eights-profile.json"'}
    return StreamingResponse(parts(), media_type="application/json", headers=headers)


@router.get("/me/games")
async def own_games(
    me: Me, server: Server, before: Annotated[int | None, Query(ge=1, lt=2**31)] = None
) -> dict[str, Any]:
    return await history.games_of(server.store, me.id, before)


@router.get("/me/games/{game}/record")
async def own_record(
    game: Annotated[int, Path(ge=1, lt=2**31)], me: Me, server: Server
) -> dict[str, Any]:
    return await history.record_of(server.store, me.id, game)


@router.put("/me/rules/{id}")
async def save_rules(id: RulesId, body: requests.SavedRules, me: Me, server: Server) -> Response:
    value = await saved_rules.save(server.store, me.id, id, body.value, body.base)
    return json_response({"value": value, "combined": value != body.value})


@router.delete("/me/rules/{id}")
async def delete_rules(id: RulesId, me: Me, server: Server) -> dict[str, Any]:
    await saved_rules.forget(server.store, me.id, id)
    return {}


@router.post("/me/tables")
async def add_seats(body: requests.KnownTables, me: Me, server: Server) -> dict[str, Any]:
    """Join seats that were taken without a key to the profile. Dead tokens are passed over."""
    for known in body.tables:
        token = digest(known.token)
        if table := await server.registry.table_of(known.table, token):
            await profiles.add_table(server.store, me.id, table.id)
            await table.commit(partial(commands.add_player, token=token, player=me))
    return {"tables": await profiles.tables_of(server.store, me.id)}


async def _profile(server: Server, me: Player, max_friends: int | None) -> dict[str, Any]:
    return {
        **await profiles.details(server.store, me.id),
        **await history.statistics(server.store, me.id, max_friends),
        "tables": await profiles.tables_of(server.store, me.id),
        "rules": await saved_rules.all_of(server.store, me.id),
        "tournaments": await entering.of_player(server.store, me.id),
        "puzzles": (await stored_puzzles.progress_of(server.store, me.id))._asdict(),
    }


def _cookie_name(request: Request, server: Server) -> str:
    """Browsers keep one cookie of a name for all the ports of a host, so the name has the port."""
    public_url = server.registry.config.public_url
    authority = (public_url and urlsplit(public_url).netloc) or request.headers.get("host", "")
    found = re.search(r":([0-9]{1,5})$", authority)
    return f"{COOKIE}_{found[1]}" if found else COOKIE


def _set_cookie(request: Request, response: Response, server: Server, key: str) -> None:
    """Only the session route is sent it, and no route changes anything on its word."""
    url = urlsplit(server.registry.config.public_url or "")
    response.set_cookie(
        _cookie_name(request, server),
        key,
        max_age=COOKIE_SECONDS if key else 0,
        path=f"{url.path or '/'}api/me/session",
        secure="https" in (url.scheme, request.url.scheme),
        httponly=True,
        samesite="strict",
    )
