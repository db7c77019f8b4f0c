"""The routes for finding, making and playing at tables."""

from typing import Annotated, Final

from fastapi import APIRouter, Body, Query, Request, Response

from eights.catalogue import Message
from eights.protocol import requests
from eights.server import display
from eights.server.api.actions import perform, with_whole_view
from eights.server.api.codes import id_for_code
from eights.server.api.common import (
    Bearer,
    GameNumber,
    PageAddress,
    RequestKey,
    Token,
    json_response,
    new_secret,
)
from eights.server.api.direct import DirectRoute
from eights.server.api.limits import address_of
from eights.server.api.services import COUNTED, Server
from eights.server.errors import RefusedError, UnavailableError
from eights.server.live.table import LiveTable
from eights.server.ops.shares import current_share, in_turn
from eights.server.owner import settings
from eights.server.players import profiles
from eights.server.storage import stored_tables
from eights.server.tables import commands, moves
from eights.server.tables.room import TABLE_ID_LENGTH, Player, digest
from eights.server.tables.state import TableState
from eights.server.updates import reports

_RECENT_VERSIONS: Final = 100

router = APIRouter(route_class=DirectRoute)

Since = Annotated[int | None, Query(ge=0, le=2**53)]  # A version that the client has seen.


def _required(token: str | None) -> str:
    if token is None:
        raise RefusedError(401, Message("request.token_needed"))
    return token


@router.get("/api/codes/{code}")
async def find_code(code: str, request: Request) -> Response:
    refusal = Message("table.no_such_code")
    table = await id_for_code(code, request, stored_tables.table_with_code, refusal)
    return json_response({"table": table})


@router.post("/api/summaries", dependencies=COUNTED)
async def summarise(body: requests.KnownTables, server: Server) -> Response:
    summaries = []
    for known in body.tables:
        token = digest(known.token)
        if live := await server.registry.table_of(known.table, token):
            summaries.append(reports.summary(live.id, live.state, live.state.room.holder(token).id))
    return json_response({"tables": summaries})


@router.post("/api/tables")
async def make_table(
    body: requests.NewTable, request: Request, server: Server, request_key: RequestKey = None
) -> Response:
    server.limiter.tables.spend(address_of(request))
    table = new_secret(request_key, "table")[:TABLE_ID_LENGTH]
    token, player = new_secret(request_key, "host"), await _player(server, body.player_key)
    await server.registry.create(table, body, digest(token), player)
    return json_response({"table": table, "seat": 0, "token": token})


@router.post("/api/tables/{table}/seats", dependencies=COUNTED)
async def take_seat(
    table: str,
    body: requests.NewSeat,
    token: Token,
    server: Server,
    request_key: RequestKey = None,
) -> Response:
    live = await server.registry.table(table, token, after=-1)  # A commit finds any newer rows.
    current_share().check_may_store()
    name = body.name
    if body.bot is not None:
        await _act(live, token, requests.SetBot(bot=body.bot, idempotency_key=request_key))
    elif name is None:
        raise RefusedError(422, Message("table.name_or_level"))
    elif body.guest:
        holder = _required(token)
        await live.commit(lambda state: commands.add_guest(state, holder, name, request_key))
    else:
        secret = await _join(server, live, body, new_secret(request_key, f"seat at {table}"))
        seat = min(_seats(live, secret), default=None)
        return json_response({"table": table, "seat": seat, "token": secret})
    return json_response({"table": table, "seat": len(live.state.room.seats) - 1})


@router.post("/api/tables/{table}/start")
async def start(table: str, token: Token, server: Server, since: Since = None) -> Response:
    live = await server.registry.table(table, token)
    return await _view(live, await _act(live, token, requests.Start()), since)


@router.get("/api/tables/{table}")
async def look(table: str, token: Token, server: Server, since: Since = None) -> Response:
    live = await server.registry.table(table, token, after=since)
    return await _view(live, None if token is None else await _attend(live, token), since)


@router.post("/api/tables/{table}/moves")
async def move(
    table: str, body: requests.NewMove, token: Token, server: Server, since: Since = None
) -> Response:
    try:
        live = await server.registry.table(table, token, after=body.version - 1)
        member = await _attend(live, _required(token))
    except UnavailableError:
        raise UnavailableError(Message("server.move_not_stored")) from None
    action = requests.MakeMove(move=body.move, version=body.version)
    await live.commit(lambda state: commands.act(state, _required(token), action, live.environment))
    return await _view(live, member, since)


@router.post("/api/tables/{table}/actions")
async def act(
    table: str,
    action: Annotated[requests.Action, Body(discriminator="type")],
    request: Request,
    token: Token,
    server: Server,
) -> Response:
    if action.type not in requests.PLAY:
        server.limiter.requests.spend(address_of(request))
    after = action.version - 1 if action.type == "move" else None
    live = await server.registry.table(table, token, after=after)
    await _act(live, token, action)
    return json_response({"version": live.state.version})


@router.get("/api/tables/{table}/record", dependencies=COUNTED)
async def record(table: str, server: Server, game: GameNumber = None) -> Response:
    state = await _game(server, table, game)
    # A long game takes a while to write out, and its finished rounds no longer change.
    text = await in_turn(lambda: reports.to_json(reports.record(state)))
    return Response(text, media_type="application/json")


@router.get("/api/tables/{table}/proof", dependencies=COUNTED)
async def proof(
    table: str, round: Annotated[int, Query(ge=1)], server: Server, game: GameNumber = None
) -> Response:
    state = await _game(server, table, game)
    return json_response(await in_turn(reports.proof, state, round))


@router.get("/api/tables/{table}/hint")
async def hint(table: str, request: Request, token: Token, server: Server) -> Response:
    state = (await server.registry.table(table, token)).state
    member = state.room.holder(_required(token))
    if not state.room.has_hints:
        raise RefusedError(403, Message("table.no_hints"))
    moves.check_is_to_move(state, member)
    assert state.game
    view, version = state.game.view(state.game.turn), state.version
    server.limiter.hints.spend(address_of(request))
    # The version is the seed, so that asking twice gives the same advice.
    advice, reason, is_searched = await server.registry.bots.hint(view, seed=version)
    words = {"advice": display.advice(advice, view, spoken=True), "reason": reason}
    return json_response(
        {"move": str(advice), **words, "hurried": not is_searched, "version": version}
    )


@router.get("/api/tables/{table}/invite", dependencies=COUNTED)
async def invite(table: str, page: PageAddress, server: Server) -> Response:
    code = (await server.registry.table(table)).state.room.code
    links = await in_turn(server.addresses.invite, page, f"/t/{table}")
    return json_response({"code": code, **links})


@router.post("/api/tables/{table}/transfer", dependencies=COUNTED)
async def transfer(table: str, page: PageAddress, token: Token, server: Server) -> Response:
    current_share().check_may_store()
    live, key = await server.registry.table(table, token), new_secret()
    await live.commit(lambda state: commands.offer_transfer(state, _required(token), digest(key)))
    links = await in_turn(server.addresses.invite, page, f"/t/{table}/seat/{key}")
    return json_response({"key": key, **links})


@router.post("/api/tables/{table}/claim", dependencies=COUNTED)
async def claim(table: str, body: requests.Claim, bearer: Bearer, server: Server) -> Response:
    secret, held = new_secret(), bearer.credentials if bearer and body.keep_seats else None
    key, new_token, held_token = digest(body.key), digest(secret), held and digest(held)
    live = await server.registry.table(table, held_token)
    await live.commit(
        lambda state: commands.claim(state, key, new_token, held_token, is_program=body.program)
    )
    token = held if held and not live.state.room.find(new_token) else secret
    seats = _seats(live, token)
    return json_response({"table": table, "seat": seats[0], "seats": seats, "token": token})


async def _game(server: Server, table: str, number: int | None) -> TableState:
    state = (await server.registry.table(table)).state
    if number is None or number == state.room.game:
        return state
    if number > state.room.game:
        raise RefusedError(404, Message("table.no_such_game", game=number))
    return await server.registry.stored_game(table, number)


async def _player(server: Server, key: str | None) -> Player | None:
    if key is None:
        await settings.check_invited(server.store, None)
        return None
    return await profiles.with_key(server.store, key)


async def _join(server: Server, table: LiveTable, body: requests.NewSeat, secret: str) -> str:
    """The token of the new member, or the key of a player who turns out to be there already."""
    token, player = digest(secret), await _player(server, body.player_key)
    if player:
        await profiles.add_table(server.store, player.id, table.id)
    now = table.environment.now()
    await table.commit(lambda state: commands.join(state, token, body, now, player))
    return secret if table.state.room.find(token) else profiles.plain_key(body.player_key or "")


async def _attend(table: LiveTable, token: str) -> int:
    member = table.state.room.holder(token)
    table.presence.poll(member, table.environment.now())
    await table.store_arrival(token)
    return member.id


async def _act(table: LiveTable, token: str | None, action: requests.Action) -> int:
    member = await _attend(table, _required(token))
    await perform(table, _required(token), action)
    return member


async def _view(table: LiveTable, member: int | None, since: int | None) -> Response:
    def answer() -> Response:
        return json_response(reports.seat_view(table.id, table.state, member, since))

    is_recent = since is not None and table.state.version - since < _RECENT_VERSIONS
    return answer() if is_recent else await with_whole_view(table, answer)


def _seats(table: LiveTable, token: str) -> list[int]:
    room = table.state.room
    return room.seats_of(room.holder(digest(token)).id)
