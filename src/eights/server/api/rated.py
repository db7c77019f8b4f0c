"""The routes for rated games: the queue, what a game did to ratings, and the leaderboard."""

from typing import Any

from fastapi import APIRouter, Response

from eights import presets
from eights.bots import level_named
from eights.catalogue import Message
from eights.engine.errors import suggestion
from eights.engine.rules import Rules
from eights.protocol import requests
from eights.server.api.common import GameNumber, json_response
from eights.server.api.direct import DirectRoute
from eights.server.api.players import Key, MaybeMe, Me
from eights.server.api.services import COUNTED, Server
from eights.server.errors import RefusedError
from eights.server.live.table import LiveTable
from eights.server.owner import settings
from eights.server.players import history, ladder, profiles
from eights.server.players.pairing import Ticket
from eights.server.tables import commands
from eights.server.tables.entries import Entry
from eights.server.tables.room import Player, digest
from eights.server.tables.state import TableState

router = APIRouter(prefix="/api", tags=["players"], dependencies=COUNTED, route_class=DirectRoute)


@router.get("/leaderboard")
async def leaderboard(preset: str, server: Server, programs: bool = False) -> dict[str, Any]:
    if not server.registry.config.leaderboard:
        raise RefusedError(404, Message("player.no_leaderboard"))
    now = server.registry.environment.now()
    await _rules_of(server, preset)
    return {"players": await history.leaderboard(server.store, preset, now, of_programs=programs)}


@router.get("/ladder")
async def ladder_standing(preset: str, me: MaybeMe, server: Server) -> dict[str, Any]:
    """The bots' ratings in a game. With a key, also how the player has done against them."""
    return await ladder.standing(server.store, _measured(preset), me and me.id)


@router.get("/tables/{table}/ratings")
async def rating_changes(table: str, server: Server, game: GameNumber = None) -> dict[str, Any]:
    live = await server.registry.table(table)
    await live.commit(lambda _: None)  # This stores the result, if that is still to be done.
    number = game or live.state.room.game
    return {"seats": await history.rating_changes(server.store, table, number)}


@router.post("/queue")
async def find_game(
    body: requests.FindGame, key: Key, server: Server, wait: bool = False
) -> Response:
    """With `wait`, the answer to any but the first ask comes when there is news."""
    queue = server.registry.queue
    if known := queue.ask_again(key, body):
        known = await queue.wait_for_news(key) if wait else known
        if not known.table:
            return _waiting(known)
    me = await profiles.with_key(server.store, key)
    if body.bot is not None:
        level_named(body.bot)
        _measured(body.preset)
        if body.players != 2:
            raise RefusedError(422, Message("player.ladder_for_two"))
    elif not server.registry.config.pairing:
        raise RefusedError(404, Message("player.no_pairing"))
    (await _rules_of(server, body.preset)).check_table(body.players)
    if body.program:
        await profiles.change(server.store, me.id, requests.ProfileChange(program=True))
    for _ in range(2):  # The first ticket may be for a game that is over.
        ticket = await queue.join(me, key, body)
        if not ticket.table:
            break
        if found := await _table_in_play(server, me, key, ticket):
            table, secret = found
            if table.state.is_gathering and not body.brings_salt:
                return _waiting(ticket._replace(waiting=len(table.state.room.seats)))
            return json_response(_seat(table, secret))
    return _waiting(ticket)


@router.delete("/queue")
async def stop_looking(key: Key, me: Me, server: Server) -> dict[str, Any]:
    ticket = await server.registry.queue.leave(me, key)
    found = ticket and await _table_in_play(server, me, key, ticket)
    if not found:
        return {"table": None}
    table, secret = found
    token = digest(secret)

    def withdraw(state: TableState) -> Entry | None:
        """Until the deal it is not too late."""
        is_in_time = state.is_gathering and state.room.find(token)
        return (
            commands.act(state, token, requests.Leave(), table.environment) if is_in_time else None
        )

    await table.commit(withdraw)
    return _seat(table, secret) if table.state.room.find(token) else {"table": None}


async def _table_in_play(
    server: Server, me: Player, key: str, ticket: Ticket
) -> tuple[LiveTable, str] | None:
    """The ticket's table and token while its rated game is on. Afterwards it is used up."""
    assert ticket.table
    for secret in (ticket.token, key):  # The seat may have moved to another of their devices.
        table = await server.registry.table_of(ticket.table, digest(secret))
        if table and table.state.room.rated_as and table.state.stage != "finished":
            return table, secret
    await server.registry.queue.use_up(me, ticket.table)
    return None


def _seat(table: LiveTable, secret: str) -> dict[str, Any]:
    room = table.state.room
    seat = room.seats_of(room.holder(digest(secret)).id)[0]
    return {"table": table.id, "seat": seat, "token": secret}


def _waiting(ticket: Ticket) -> Response:
    return json_response({"table": None, "waited": ticket.waited, "waiting": ticket.waiting})


async def _rules_of(server: Server, name: str) -> Rules:
    """Of a preset, or of the server's own game."""
    if name in presets.NAMES:
        return Rules.preset(name)
    chosen = await settings.read(server.store)
    if name == chosen.game and (rules := await settings.own_rules(server.store, chosen)):
        return rules
    raise _no_such_preset(name)


def _measured(name: str) -> str:
    """Only the presets' bots have ratings."""
    if name not in presets.NAMES:
        raise _no_such_preset(name)
    return name


def _no_such_preset(name: str) -> RefusedError:
    advice = suggestion(name, presets.NAMES)
    return RefusedError(422, Message("player.no_such_preset", name=name, advice=advice))
