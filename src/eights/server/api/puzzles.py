"""The routes for puzzles. Workers find them, and they are stored so that a link can share one."""

from collections.abc import Sequence
from datetime import date
from random import Random
from typing import Annotated, Any, Final

from fastapi import APIRouter, Body, Depends, Request
from pydantic import BaseModel, Field

from eights import presets
from eights.analysis.puzzles import finding
from eights.analysis.puzzles.puzzle import Attempt, Kind, Puzzle
from eights.catalogue import Message, render, tr
from eights.engine.moves import MAX_MOVE_LENGTH, Move
from eights.engine.rules import Rules
from eights.server.api.analysis import submit
from eights.server.api.players import MaybeMe
from eights.server.api.services import COUNTED, Server
from eights.server.display import game_state, log
from eights.server.errors import RefusedError
from eights.server.ops.shares import in_turn
from eights.server.players import history, stored_puzzles
from eights.server.players.stored_puzzles import DAYS_KEPT

_GAMES_SEARCHED: Final = 5

router = APIRouter(prefix="/api/puzzles", tags=["puzzles"], dependencies=COUNTED)


class Try(BaseModel):
    moves: list[Annotated[str, Field(max_length=MAX_MOVE_LENGTH)]] = Field([], max_length=20)
    first: bool = False  # It is the solver's first try, which sets the next puzzle's level.
    give_up: bool = False


async def _solver(me: MaybeMe) -> str | None:
    return me.id if me else None


Solver = Annotated[str | None, Depends(_solver)]


@router.get("/streak")
async def streak(solver: Solver, server: Server) -> dict[str, Any]:
    progress, today = await stored_puzzles.progress_of(server.store, solver), _today(server)
    is_done = progress.last_day >= today.toordinal()
    return {"today": today, "streak": progress.streak(today), "solved_today": is_done}


@router.get("/daily")
async def daily(
    request: Request, server: Server, preset: str = "vandatta", day: date | None = None
) -> dict[str, Any]:
    """The id of a game's puzzle for a day. It is null while the bots are being compiled."""
    rules, today = Rules.preset(preset), _today(server)
    preset, day = presets.find(preset) or preset, day or today
    if not 0 <= (today - day).days <= DAYS_KEPT:
        raise RefusedError(404, Message("puzzle.no_such_day", count=DAYS_KEPT))
    if (id := await stored_puzzles.of_day(server.store, preset, day)) is None:
        kinds = finding.KINDS[:: 1 if day.toordinal() % 2 else -1]
        if puzzle := await _found(request, server, rules, kinds, level=2):
            await stored_puzzles.add(server.store, puzzle, today, (preset, day))
            id = await stored_puzzles.of_day(server.store, preset, day)
    return {"puzzle": id, "day": day}


@router.post("")
async def another(
    rules: Annotated[dict[str, Any], Body(embed=True)],
    solver: Solver,
    request: Request,
    server: Server,
) -> dict[str, Any]:
    """A new puzzle at the solver's level, for any rules. It too may be null for a while."""
    progress = await stored_puzzles.progress_of(server.store, solver)
    kinds = Random().sample(finding.KINDS, 2)
    checked = await in_turn(Rules.from_dict, rules)
    puzzle = await _found(request, server, checked, kinds, progress.level)
    return {"puzzle": puzzle and await stored_puzzles.add(server.store, puzzle, _today(server))}


@router.post("/mistakes")
async def from_mistakes(solver: Solver, request: Request, server: Server) -> dict[str, Any]:
    """A puzzle that the solver missed in one of their last games."""
    await request.body()
    games = (await history.games_of(server.store, solver, None))["games"] if solver else []
    for game in Random().sample(games, min(len(games), _GAMES_SEARCHED)):
        record = await history.record_of(server.store, solver or "", game["id"])
        job = submit(
            request, server.analysis, finding.from_mistakes, record, [game["seat"]], Random()
        )
        if puzzle := await job.next():
            return {"puzzle": await stored_puzzles.add(server.store, puzzle, _today(server))}
    raise RefusedError(404, Message("puzzle.no_mistake"))


@router.post("/{id}/tries")
async def attempt(
    id: str, body: Try, solver: Solver, request: Request, server: Server
) -> dict[str, Any]:
    """The solver's view after these moves from the start, and whether they solve the puzzle."""
    puzzle, preset, day = await stored_puzzles.read(server.store, id)
    answer = await submit(request, server.replays, _after, puzzle, body).next()
    status, today = answer["status"], _today(server)
    before = progress = await stored_puzzles.progress_of(server.store, solver)
    if body.first and status != "playing":
        progress = progress.after_first_try(is_solved=status == "solved")
    if status == "solved" and day == today:
        progress = progress.after_daily(today)
    if solver and progress != before:
        await stored_puzzles.keep_progress(server.store, solver, progress)
    return {
        **answer,
        "preset": preset,
        "day": day,
        "today": today,
        "streak": progress.streak(today),
    }


def _after(puzzle: Puzzle, tried: Try) -> dict[str, Any]:
    attempt, told = Attempt(puzzle), None
    for move in () if tried.give_up else tried.moves:
        if attempt.status != "playing":
            raise RefusedError(409, Message("puzzle.over"))
        told = len(attempt.view.events)
        attempt.move(Move.parse(move))
    view, status = attempt.view, "shown" if tried.give_up else attempt.status
    words = {
        "playing": [tr(f"puzzle.{puzzle.kind}")],
        "failed": [tr(f"puzzle.failed_{puzzle.kind}")],
        "solved": [tr("puzzle.solved")],
        "shown": [],
    }[status]
    if status == "shown" or (status == "solved" and puzzle.kind == "best-move"):
        words += map(render, puzzle.explanation())
    return {
        "kind": puzzle.kind,
        "level": puzzle.level,
        "status": status,
        "words": " ".join(words),
        "solution": puzzle.solution if status == "shown" else None,
        "state": game_state(view),
        "news": log(view, () if told is None else view.events[told:], view.seat),
    }


async def _found(
    request: Request, server: Server, rules: Rules, kinds: Sequence[Kind], level: int
) -> Puzzle | None:
    """Going out needs no kernel, so a new server has such puzzles while it compiles."""
    server.analysis.prepare()
    is_starting = server.analysis.starting_for > 0
    for kind in finding.KINDS if is_starting else kinds:
        if kind == "best-move" and server.analysis.starting_for > 0:
            return None
        pool = server.replays if kind == "go-out" else server.analysis
        puzzle: Puzzle | None = await submit(
            request, pool, finding.find, rules, Random(), [kind], level
        ).next()
        if puzzle:
            return puzzle
    raise RefusedError(404, Message("puzzle.none_found"))


def _today(server: Server) -> date:
    """By the server's clock and time zone."""
    return date.fromtimestamp(server.registry.environment.now())
