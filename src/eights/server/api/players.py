"""The routes for profiles, finished games, the leaderboard and the queue."""

import asyncio
import json
from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, Any, Final
from urllib.parse import urlsplit

from fastapi import APIRouter, Cookie, Depends, Path, Query, Request, Response
from fastapi.responses import StreamingResponse

from eights import presets
from eights.catalogue import Message
from eights.engine.errors import suggestion
from eights.engine.rules import Rules
from eights.protocol import requests
from eights.server.api.common import Bearer, PageAddress
from eights.server.api.limits import address_of
from eights.server.api.services import COUNTED, Server
from eights.server.errors import RefusedError
from eights.server.players import history, pairing, profiles
from eights.server.tables import commands
from eights.server.tables.room import Player, digest

COOKIE: Final = "eights_key"
COOKIE_SECONDS: Final = 400 * 24 * 3600  # The longest that browsers allow.

router = APIRouter(prefix="/api", tags=["players"], dependencies=COUNTED)


async def _key(bearer: Bearer) -> str:
    if bearer is None:
        raise RefusedError(401, Message("player.key_needed"))
    return profiles.plain_key(bearer.credentials)


Key = Annotated[str, Depends(_key)]


async def _me(key: Key, server: Server) -> Player:
    return await profiles.with_key(server.store, key)


Me = Annotated[Player, Depends(_me)]
RulesId = Annotated[str, Path(pattern=r"^[\w.~-]{1,64}$")]


@router.post("/players")
async def make_player(
    body: requests.NewPlayer, request: Request, response: Response, server: Server
) -> dict[str, Any]:
    server.limiter.players.spend(address_of(request))
    id, key = await profiles.create(server.store, body.name)
    _set_cookie(response, server, key, COOKIE_SECONDS)
    return {"player": id, "key": key}


@router.get("/players/{player}")
async def public_profile(player: str, server: Server) -> dict[str, Any]:
    name = (await profiles.details(server.store, player))["name"]
    return {"player": player, "name": name, **await history.totals(server.store, player)}


@router.post("/me/session")
async def session(
    bearer: Bearer,
    response: Response,
    server: Server,
    kept: Annotated[str, Cookie(alias=COOKIE)] = "",
) -> dict[str, Any]:
    """Keep the key in a cookie, or get it back from there. Safari clears a page's own storage."""
    key = profiles.plain_key(bearer.credentials if bearer else kept)
    me = await profiles.with_key(server.store, key)
    _set_cookie(response, server, key, COOKIE_SECONDS)
    return {**await profiles.details(server.store, me.id), "key": key}


@router.get("/me")
async def own_profile(me: Me, server: Server) -> dict[str, Any]:
    return await _profile(server, me, history.MAX_LISTED)


@router.patch("/me")
async def change_profile(body: requests.ProfileChange, me: Me, server: Server) -> dict[str, Any]:
    await profiles.change(server.store, me.id, body.name, body.listed)
    return await profiles.details(server.store, me.id)


@router.delete("/me")
async def delete_profile(me: Me, response: Response, server: Server) -> dict[str, Any]:
    await profiles.forget(server.store, me.id)
    _set_cookie(response, server, "", 0)
    return {}


@router.get("/me/link", dependencies=[Depends(_me)])
async def private_link(key: Key, page: PageAddress, server: Server) -> dict[str, Any]:
    return await asyncio.to_thread(server.addresses.invite, page, f"/p/{key}")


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
                yield separator + json.dumps(game | {"record": record})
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
async def save_rules(
    id: RulesId, body: requests.SavedRules, me: Me, server: Server
) -> dict[str, Any]:
    await profiles.save_rules(server.store, me.id, id, body.value)
    return {}


@router.delete("/me/rules/{id}")
async def delete_rules(id: RulesId, me: Me, server: Server) -> dict[str, Any]:
    await profiles.delete_rules(server.store, me.id, id)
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


@router.get("/leaderboard")
async def leaderboard(preset: str, server: Server) -> dict[str, Any]:
    if not server.registry.config.leaderboard:
        raise RefusedError(404, Message("player.no_leaderboard"))
    return {"players": await history.leaderboard(server.store, _checked_preset(preset))}


@router.post("/queue")
async def find_game(body: requests.FindGame, key: Key, me: Me, server: Server) -> dict[str, Any]:
    if not server.registry.config.pairing:
        raise RefusedError(404, Message("player.no_pairing"))
    rules = Rules.preset(_checked_preset(body.preset))
    rules.check_seats(body.players)
    rules.check_table(body.players)
    while True:
        ticket = await pairing.ask(server.store, server.registry.environment, me.id, key, body)
        if ticket.table is None:
            return {"table": None, "waited": ticket.waited, "waiting": ticket.waiting}
        if seat := await _seat_in_play(server, me, key, ticket):
            return seat


@router.delete("/queue")
async def stop_looking(key: Key, me: Me, server: Server) -> dict[str, Any]:
    ticket = await pairing.leave(server.store, me.id, key)
    return (ticket and await _seat_in_play(server, me, key, ticket)) or {"table": None}


async def _seat_in_play(
    server: Server, me: Player, key: str, ticket: pairing.Ticket
) -> dict[str, Any] | None:
    """The ticket's seat while its rated game is on. Afterwards the ticket is used up."""
    assert ticket.table
    for secret in (ticket.token, key):  # The seat may have moved to another of their devices.
        table = await server.registry.table_of(ticket.table, token := digest(secret))
        if table and table.state.room.rated_as and table.state.stage == "playing":
            seat = table.state.room.seats_of(table.state.room.holder(token).id)[0]
            return {"table": ticket.table, "seat": seat, "token": secret}
    await pairing.use_up(server.store, me.id, ticket.table)
    return None


async def _profile(server: Server, me: Player, max_friends: int | None) -> dict[str, Any]:
    return {
        **await profiles.details(server.store, me.id),
        **await history.statistics(server.store, me.id, max_friends),
        "tables": await profiles.tables_of(server.store, me.id),
        "rules": await profiles.rules_of(server.store, me.id),
    }


def _checked_preset(name: str) -> str:
    if name not in presets.NAMES:
        advice = suggestion(name, presets.NAMES)
        raise RefusedError(422, Message("player.no_such_preset", name=name, advice=advice))
    return name


def _set_cookie(response: Response, server: Server, key: str, seconds: int) -> None:
    """Only the session route is sent it, and no route changes anything on its word."""
    url = urlsplit(server.registry.config.public_url or "")
    response.set_cookie(
        COOKIE,
        key,
        max_age=seconds,
        path=f"{url.path or '/'}api/me/session",
        secure=url.scheme == "https",
        httponly=True,
        samesite="strict",
    )
