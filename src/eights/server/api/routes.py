"""The HTTP routes of docs/api.md."""

import asyncio
import re
import secrets
import time
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from eights import presets
from eights.bots import LEVELS
from eights.engine.rules import Rules
from eights.server import display
from eights.server.api.invites import checked_base
from eights.server.api.limits import address_of
from eights.server.api.services import COUNTED, Server
from eights.server.errors import RefusedError, UnavailableError, not_stored
from eights.server.live.table import Table
from eights.server.tables import commands, messages
from eights.server.tables.room import digest
from eights.server.updates import reports

router = APIRouter()

_bearer = HTTPBearer(auto_error=False)


async def _any_token(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> str | None:
    if bearer is None and "authorization" in request.headers:
        raise RefusedError(401, "Send the token as Authorization: Bearer TOKEN.")
    return digest(bearer.credentials) if bearer else None


def _required(token: str | None) -> str:
    if token is None:
        raise RefusedError(401, "This needs your seat's token, as Authorization: Bearer TOKEN.")
    return token


async def _page(request: Request, base: Annotated[str, Query(max_length=300)] = "") -> str:
    return checked_base(base or str(request.base_url))


Token = Annotated[str | None, Depends(_any_token)]  # Its digest.
Page = Annotated[str, Depends(_page)]


@router.get("/healthz")
async def health(server: Server) -> Response:
    await server.registry.store.check()
    return _json({"status": "ok"})


@router.get("/metrics", include_in_schema=False)
async def report_metrics() -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


@router.get("/api/games")
async def list_games() -> Response:
    return _json(
        {
            "presets": [
                {"preset": name, **display.rules_state(Rules.preset(name))}
                for name in presets.NAMES
            ],
            "bots": [{"level": level, "name": name} for level, name in LEVELS.items()],
            "reactions": [
                {"id": id, "emoji": emoji, "text": text}
                for id, (emoji, text) in messages.REACTIONS.items()
            ],
        }
    )


@router.post("/api/rules", dependencies=COUNTED)
async def explain_rules(body: messages.WrittenRules) -> Response:
    return _json(display.rules_state(Rules.from_dict(body.rules)))


@router.get("/api/codes/{code}")
async def find_code(code: str, request: Request, server: Server) -> Response:
    server.limiter.codes.spend(address_of(request))
    table = await server.registry.store.table_with_code(re.sub("[^A-Z0-9]", "", code.upper()))
    if table is None:
        raise RefusedError(404, "No table has that code.")
    server.limiter.codes.refund(address_of(request))
    return _json({"table": table})


@router.post("/api/summaries", dependencies=COUNTED)
async def summarise(body: messages.KnownTables, server: Server) -> Response:
    summaries = []
    for known in body.tables:
        try:
            state = (await server.registry.table(known.table)).state
            member = state.room.holder(digest(known.token))
        except RefusedError as refusal:
            if refusal.status == 503:
                raise
        else:
            summaries.append(reports.summary(known.table, state, member.id))
    return _json({"tables": summaries})


@router.post("/api/tables")
async def make_table(body: messages.NewTable, request: Request, server: Server) -> Response:
    server.limiter.tables.spend(address_of(request))
    token = _new_secret()
    return _json(
        {"table": await server.registry.create(body, digest(token)), "seat": 0, "token": token}
    )


@router.post("/api/tables/{table}/seats", dependencies=COUNTED)
async def take_seat(table: str, body: messages.NewSeat, token: Token, server: Server) -> Response:
    live = await server.registry.table(table)
    name = body.name
    if body.bot is not None:
        await _act(live, token, messages.SetBot(bot=body.bot))
    elif name is None:
        raise RefusedError(422, "Give a name for a person, or a level for a bot.")
    elif body.guest:
        await live.commit(lambda state: commands.add_guest(state, _required(token), name))
    else:
        secret = _new_secret()
        await live.commit(lambda state: commands.join(state, digest(secret), name, body.replace))
        return _admission(live, secret)
    return _json({"table": table, "seat": len(live.state.room.seats) - 1})


@router.post("/api/tables/{table}/start")
async def start(table: str, token: Token, server: Server) -> Response:
    live = await server.registry.table(table)
    return _view(live, await _act(live, token, messages.Start()), server)


@router.get("/api/tables/{table}")
async def look(table: str, token: Token, server: Server) -> Response:
    live = await server.registry.table(table)
    return _view(live, None if token is None else await _attend(live, token), server)


@router.post("/api/tables/{table}/moves")
async def move(table: str, body: messages.NewMove, token: Token, server: Server) -> Response:
    try:
        live = await server.registry.table(table)
        member = await _attend(live, _required(token))
    except UnavailableError:
        raise not_stored("move") from None
    action = messages.MakeMove(move=body.move, version=body.version)
    await live.commit(lambda state: commands.act(state, _required(token), action))
    return _view(live, member, server)


@router.post("/api/tables/{table}/actions")
async def act(
    table: str,
    action: Annotated[messages.Action, Body(discriminator="type")],
    request: Request,
    token: Token,
    server: Server,
) -> Response:
    if not isinstance(action, messages.Play):
        server.limiter.requests.spend(address_of(request))
    live = await server.registry.table(table)
    await _act(live, token, action)
    return _json({"version": live.state.version})


@router.get("/api/tables/{table}/record", dependencies=COUNTED)
async def record(
    table: str, server: Server, game: Annotated[int | None, Query(ge=1, lt=2**31)] = None
) -> Response:
    state = (await server.registry.table(table)).state
    if game is not None and game > state.room.game:
        raise RefusedError(404, f"This table has not played a game {game}.")
    if game is not None and game < state.room.game:
        state = await server.registry.stored_game(table, game)
    # A long game takes a while to write out, and its finished rounds no longer change.
    return _json(await asyncio.to_thread(reports.record, state))


@router.get("/api/tables/{table}/hint")
async def hint(table: str, request: Request, token: Token, server: Server) -> Response:
    state = (await server.registry.table(table)).state
    member = state.room.holder(_required(token))
    if not state.room.has_hints:
        raise RefusedError(403, "Hints are off at this table.")
    commands.turn_of(state, member)
    assert state.game
    view, version = state.game.view(state.game.turn), state.version
    server.limiter.hints.spend(address_of(request))
    # The version is the seed, so that asking twice gives the same advice.
    advice, reason = await server.registry.bots.hint(view, seed=version)
    return _json({"move": str(advice), "reason": reason, "version": version})


@router.get("/api/tables/{table}/invite", dependencies=COUNTED)
async def invite(table: str, page: Page, server: Server) -> Response:
    code = (await server.registry.table(table)).state.room.code
    links = await asyncio.to_thread(server.addresses.invite, page, f"/t/{table}")
    return _json({"code": code, **links})


@router.post("/api/tables/{table}/transfer", dependencies=COUNTED)
async def transfer(table: str, page: Page, token: Token, server: Server) -> Response:
    live, key = await server.registry.table(table), _new_secret()
    await live.commit(lambda state: commands.offer_transfer(state, _required(token), digest(key)))
    links = await asyncio.to_thread(server.addresses.invite, page, f"/t/{table}/seat/{key}")
    return _json({"key": key, **links})


@router.post("/api/tables/{table}/claim", dependencies=COUNTED)
async def claim(table: str, body: messages.Claim, server: Server) -> Response:
    live, secret = await server.registry.table(table), _new_secret()
    await live.commit(lambda state: commands.claim(state, digest(body.key), digest(secret)))
    return _admission(live, secret)


async def _attend(table: Table, token: str) -> int:
    member = table.state.room.holder(token)
    table.presence.poll(member, time.time())
    await table.store_presence()
    return member.id


async def _act(table: Table, token: str | None, action: messages.Action) -> int:
    member = await _attend(table, _required(token))
    await table.commit(lambda state: commands.act(state, _required(token), action))
    return member


def _view(table: Table, member: int | None, server: Server) -> Response:
    state, grace = table.state, server.registry.config.grace_seconds
    about = {"version": state.version, "table": reports.table_state(table.id, state, member, grace)}
    return _json(reports.script_view(state, member) | about)


def _admission(table: Table, token: str) -> Response:
    room = table.state.room
    seats = room.seats_of(room.holder(digest(token)).id)
    return _json({"table": table.id, "seat": seats[0] if seats else None, "token": token})


def _new_secret() -> str:
    return secrets.token_hex(16)


def _json(value: Any) -> Response:
    return Response(reports.to_json(value), media_type="application/json")
