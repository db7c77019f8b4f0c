"""The workshop's routes. None keeps state in its process, so any server can answer any of them."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from typing import Annotated, Any, Final
from urllib.parse import urlsplit

from fastapi import APIRouter, Body, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse

from eights import presets
from eights.engine.errors import EightsError
from eights.engine.rules import Rules
from eights.engine.rules.file import parse_keys
from eights.server.api.analysis import submit
from eights.server.api.common import PageAddress
from eights.server.api.invites import is_local
from eights.server.api.players import Me
from eights.server.api.services import COUNTED, Server
from eights.server.errors import refusal_of
from eights.server.jobs.queue import Job, Progress
from eights.server.ops.shares import in_turn
from eights.server.workshop import accuracy, editor, jobs, lessons, links, replays

KEEP_ALIVE_SECONDS: Final = 20  # Proxies end a response that is silent for a minute.

router = APIRouter(prefix="/api/workshop", tags=["workshop"], dependencies=COUNTED)


async def _file(request: Request) -> bytes:
    return await request.body()


async def _answer(function: Callable[..., Any], *args: Any) -> Response:
    text = await in_turn(lambda: json.dumps(function(*args)))
    return Response(text, media_type="application/json")


def _takes_file(media_type: str) -> dict[str, Any]:
    schema = {"type": "string", "format": "binary"}
    return {"requestBody": {"required": True, "content": {media_type: {"schema": schema}}}}


File = Annotated[bytes, Depends(_file)]
Written = Annotated[dict[str, Any], Body(embed=True)]
Preset = Annotated[str, Body(examples=list(presets.NAMES))]


@router.get("/settings")
async def settings(server: Server) -> Response:
    """The schema of a rules file, and every preset spelled out."""
    # The editor is opening, so a report will be wanted soon.
    server.analysis.prepare()
    return await _answer(editor.catalogue)


@router.post("/rules/describe")
async def describe_rules(rules: Written, preset: Preset) -> Response:
    """Rules in words, as a file and as a link's code, or else their conflict."""
    return await _answer(editor.described, rules, preset)


@router.post("/rules/open")
async def open_rules(rules: Written) -> Response:
    """The keys of a rules file spelled out, with the preset to compare them to."""
    return await _answer(editor.opened, rules)


@router.post("/rules/import", openapi_extra=_takes_file("application/toml"))
async def import_rules(file: File) -> Response:
    """The same for a TOML file."""
    return await _answer(lambda: editor.opened(parse_keys(file)))


@router.post("/unpack")
async def unpack(code: Annotated[str, Body(embed=True)]) -> Response:
    """The rules or the record in a link's code."""
    return Response(await in_turn(links.unpack, code), media_type="application/json")


@router.get("/address")
def address(page: PageAddress, server: Server) -> dict[str, Any]:
    """The address for links: a page at localhost is elsewhere for the phones on its network."""
    base = server.addresses.base_for(page)
    return {"base": base, "local_only": is_local(urlsplit(base).hostname or "")}


@router.post("/balance")
async def balance(
    rules: Written,
    preset: Preset,
    players: Annotated[int, Body()],
    request: Request,
    server: Server,
) -> dict[str, Any]:
    """The balance report."""
    checked = await in_turn(Rules.from_dict, rules)
    job = submit(request, server.analysis, jobs.balance_report, checked, players, preset)
    report: dict[str, Any] = await job.next()
    return report


@router.post("/replay", openapi_extra=_takes_file("application/json"))
async def replay(
    file: File, request: Request, server: Server, start: Annotated[int, Query(ge=0)] = 0
) -> Response:
    """A record's outline, and a page of its steps with all hands open."""
    job = submit(request, server.replays, replays.page, file, start)
    return Response(await job.next(), media_type="application/json")


@router.post("/review", openapi_extra=_takes_file("application/json"))
async def review(file: File, request: Request, server: Server) -> StreamingResponse:
    """Lines of JSON: progress, and last the review or a refusal."""
    job = submit(request, server.analysis, jobs.game_review, file, is_long=True)
    # Without the header, nginx would hold the progress back until the end.
    headers = {"X-Accel-Buffering": "no"}
    return StreamingResponse(job_lines(job), media_type="application/x-ndjson", headers=headers)


@router.post("/accuracy")
async def own_accuracy(me: Me, request: Request, server: Server) -> dict[str, Any]:
    """The player's accuracy in their latest games. Each call reviews one more of them."""

    async def review_seat(record: dict[str, Any], seat: int) -> tuple[int, list[str]]:
        await request.body()
        job = submit(request, server.analysis, jobs.own_mistakes, record, seat, is_long=True)
        while isinstance(news := await job.next(), Progress):
            pass
        return news[0], news[1]

    return await accuracy.review_next(server.store, me.id, review_seat)


async def job_lines(job: Job, keep_alive: float = KEEP_ALIVE_SECONDS) -> AsyncIterator[str]:
    while True:
        try:
            async with asyncio.timeout(keep_alive):
                news = await job.next()
        except TimeoutError:
            yield " "  # JSON allows it in front of the next line.
            continue
        except EightsError as error:
            news = refusal_of(error)
        yield json.dumps(news._asdict() if isinstance(news, Progress) else news) + "\n"
        if not isinstance(news, Progress):
            return


@router.get("/lessons")
async def list_lessons() -> Response:
    """The lessons of each game, in order."""
    return await _answer(lambda: {"courses": lessons.courses()})


@router.post("/lessons/{lesson}")
async def take_step(
    lesson: str, step: Annotated[int, Body(ge=0)], move: Annotated[str | None, Body()] = None
) -> Response:
    """A step's position, or what follows a move there."""
    return await _answer(lessons.take_step, lesson, step, move)
