"""A direct route answers as FastAPI's own does."""

import asyncio
from typing import Annotated

import httpx
import pytest
from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.routing import APIRoute

from eights.protocol.requests import NewMove
from eights.server.api.common import PageAddress, RequestKey, Token, json_response
from eights.server.api.direct import DirectRoute
from eights.server.api.middleware import protect
from eights.server.api.tables import Since
from eights.server.config import Limits

MOVE = '{"move": "draw", "version": 3}'
JSON = {"Content-Type": "application/json"}


def outcome(route_class, path, headers, body):
    """The status, the answer, and the requests that a dependency has counted."""
    router, counted = APIRouter(route_class=route_class), []

    async def count(request: Request):
        counted.append(request.url.path)
        return len(counted)

    @router.post("/plain/{seat}", dependencies=[Depends(count)])
    async def plain(
        seat: int, body: NewMove, token: Token, since: Since = None, key: RequestKey = None
    ) -> Response:
        return json_response([seat, body.model_dump(), token, since, key])

    @router.post("/nested/{seat}")
    async def nested(page: PageAddress, number: Annotated[int, Depends(count)]) -> Response:
        return json_response([page, number])

    @router.post("/data/{seat}", dependencies=[Depends(count)])
    async def data(seat: int) -> list[int]:
        return [seat]

    app = FastAPI()
    app.router.routes.extend(router.routes)
    protect(app, Limits())
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://table")
    answer = asyncio.run(client.post(path, headers=headers, content=body))
    return answer.status_code, answer.json(), counted


@pytest.mark.parametrize("route", ["plain", "nested", "data"])
@pytest.mark.parametrize(
    ("path", "headers", "body"),
    [
        *((path, JSON, MOVE) for path in ("1", "x", "1?since=2", "1?since=", "1?since=-1")),
        *((path, JSON, MOVE) for path in ("1?since=1&since=2", "1?base=http://a.example/")),
        *(("1", JSON, body) for body in ("", "null", "[]", "{", "[" * 5000, b"\xff", "0" * 9**6)),
        *(("1", JSON, body) for body in (MOVE.replace("3", '"3"'), MOVE.encode("utf-8-sig"))),
        *(("1", {"Content-Type": kind}, MOVE) for kind in ("text/plain", "application/json; a=b")),
        *(("1", JSON | {"Authorization": token}, MOVE) for token in ("Bearer 8", "8")),
        *(("1", JSON | {"Idempotency-Key": key}, MOVE) for key in ("8" * 16, "8", "")),
        ("1", {}, MOVE),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_it_gives_the_same_answer_and_runs_each_dependency_as_often(route, path, headers, body):
    request = f"/{route}/{path}", headers, body
    assert outcome(DirectRoute, *request) == outcome(APIRoute, *request)


def test_a_well_formed_request_is_not_left_to_fastapi(monkeypatch):
    monkeypatch.setattr(APIRoute, "get_route_handler", lambda _: None)
    _, answer, _ = outcome(DirectRoute, "/plain/1?since=2", JSON, MOVE)
    assert answer == [1, {"move": "draw", "version": 3}, None, 2, None]
