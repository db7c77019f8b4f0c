"""The routes for tournaments and seasons."""

from collections import defaultdict
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from eights.catalogue import Message, tr
from eights.engine.rules import Rules
from eights.protocol.requests import NewTournament
from eights.server.api.codes import id_for_code
from eights.server.api.common import PageAddress, RequestKey, json_response, new_secret
from eights.server.api.limits import address_of
from eights.server.api.players import MaybeMe, Me
from eights.server.api.services import COUNTED, Server
from eights.server.errors import RefusedError
from eights.server.ops.shares import current_share, in_turn
from eights.server.tables.room import TABLE_ID_LENGTH
from eights.server.tournaments import entering, running
from eights.server.tournaments.standings import Standing, as_csv
from eights.server.tournaments.stored import Tournament

router = APIRouter(prefix="/api", tags=["tournaments"], dependencies=COUNTED)


async def _tournament(id: str, server: Server) -> Tournament:
    return await server.tournaments.read(id)


Wanted = Annotated[Tournament, Depends(_tournament)]


async def _organised(tournament: Wanted, me: Me) -> Tournament:
    if me.id != tournament.row.organiser:
        raise RefusedError(403, Message("tournament.organiser_only"))
    return tournament


Organised = Annotated[Tournament, Depends(_organised)]


@router.post("/tournaments")
async def make_tournament(
    body: NewTournament, me: Me, request: Request, server: Server, request_key: RequestKey = None
) -> dict[str, Any]:
    server.limiter.tables.spend(address_of(request))
    current_share().check_may_store()
    rules = await in_turn(Rules.from_dict, body.rules)
    rules.check_table(body.table_size)
    id = new_secret(request_key, f"tournament of {me.id}")[:TABLE_ID_LENGTH]
    current_share().note_stored(await entering.create(server.store, id, me.id, body, rules))
    return {"tournament": id}


@router.get("/tournaments/codes/{code}")
async def find_tournament(code: str, request: Request) -> dict[str, Any]:
    id = await id_for_code(code, request, entering.with_code, Message("tournament.not_found"))
    return {"tournament": id}


@router.get("/tournaments/{id}")
async def read_tournament(
    tournament: Wanted, me: MaybeMe, server: Server, most: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    """`most` cuts the lists of standings and tables short."""
    if tournament.in_play and not tournament.is_checked:
        tournament.is_checked = True
        await running.end_stalled_tables(server.registry, tournament)
        tournament = await server.tournaments.read(tournament.row.id)
    row, names = tournament.row, defaultdict(list)
    for entrant in tournament.entrants.values():
        names[entrant.table_id].append(entrant.name)
    live = await running.table_of(server.registry, tournament, me.id) if me else None
    table = live.id if live else None
    return json_response(
        {
            **{key: getattr(row, key) for key in ("name", "code", "game", "games", "table_size")},
            "rules_name": tr("game.title", name=row.game_name),
            "season": row.season and {"season": row.season, "name": row.season_name},
            "stage": tournament.stage,
            "players": len(tournament.standings),
            "standings": [
                {**each, "in": tournament.is_in(each["player"])}
                for each in tournament.standings[:most]
            ],
            "tables": [
                {"table": each.table_id, "number": each.number, "players": names[each.table_id]}
                for each in tournament.in_play[:most]
            ],
            "table": table,
            "you": me and _own_part(tournament, me.id, table),
        }
    )


def _own_part(tournament: Tournament, player: str, table: str | None) -> dict[str, Any]:
    entrant, row = tournament.entrants.get(player), tournament.row
    is_in = tournament.is_in(player)
    if entrant and is_in and table is None and entrant.since_game < row.game:
        # If their table is still in play, they have left it.
        is_in = all(each.table_id != entrant.table_id for each in tournament.in_play)
    return {
        "organiser": player == row.organiser,
        "in": is_in,
        "removed": bool(entrant and entrant.removed),
        "standing": next((each for each in tournament.standings if each["player"] == player), None),
    }


@router.get("/tournaments/{id}/invite")
async def invitation(tournament: Wanted, page: PageAddress, server: Server) -> dict[str, Any]:
    route = f"/tournament/{tournament.row.id}"
    invite = await in_turn(server.addresses.invite, page, route)
    return invite | {"code": tournament.row.code}


@router.post("/tournaments/{id}/players")
async def enter(tournament: Wanted, me: Me, server: Server) -> dict[str, Any]:
    await entering.enter(server.store, tournament, me.id)
    return {"player": me.id}


@router.delete("/tournaments/{id}/players/{player}")
async def withdraw(player: str, tournament: Wanted, me: Me, server: Server) -> dict[str, Any]:
    """A player leaves, or the organiser removes another. A game of theirs that is on is lost."""
    if player != me.id:
        await _organised(tournament, me)
    if player not in tournament.entrants:
        raise RefusedError(404, Message("player.not_found"))
    await entering.withdraw(server.store, tournament.row.id, player, is_removed=player != me.id)
    await running.unseat(server.registry, await server.tournaments.read(tournament.row.id), player)
    return {}


@router.post("/tournaments/{id}/start")
async def start(tournament: Organised, server: Server) -> dict[str, Any]:
    await running.start(server.registry, tournament)
    return {"game": tournament.row.game + 1}


@router.post("/tournaments/{id}/finish")
async def finish(tournament: Organised, server: Server) -> dict[str, Any]:
    await running.finish(server.store, tournament.row.id)
    return {}


@router.post("/tournaments/{id}/tables/{table}/end")
async def end_table(table: str, tournament: Organised, server: Server) -> dict[str, Any]:
    if all(each.table_id != table for each in tournament.tables):
        raise RefusedError(404, Message("table.not_found"))
    await running.end_table(server.registry, tournament.row.id, table, None)
    return {}


@router.get("/tournaments/{id}/standings.csv")
async def export_tournament(tournament: Wanted) -> Response:
    return _spreadsheet(tournament.standings)


@router.get("/seasons/{id}")
async def read_season(id: str, server: Server) -> Response:
    return json_response(await server.tournaments.season(id))


@router.get("/seasons/{id}/standings.csv")
async def export_season(id: str, server: Server) -> Response:
    return _spreadsheet((await server.tournaments.season(id))["standings"])


def _spreadsheet(standings: list[Standing]) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="standings.csv"'}
    return Response(as_csv(standings), media_type="text/csv", headers=headers)
