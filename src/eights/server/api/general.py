"""The routes that concern no table or player: health, metrics, games, languages and rules."""

import gzip
from functools import lru_cache
from typing import Any

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from eights import presets
from eights.bots import LEVELS
from eights.catalogue import ENGLISH, Message, current_language, render
from eights.catalogue.locales import best_language
from eights.engine.rules import Rules
from eights.protocol import requests
from eights.server import display
from eights.server.api.common import json_response
from eights.server.api.languages import page_words
from eights.server.api.services import COUNTED, Server
from eights.server.config import Config
from eights.server.errors import RefusedError
from eights.server.ops.shares import in_turn
from eights.server.owner import settings
from eights.server.storage import cluster
from eights.server.updates.reports import to_json

router = APIRouter()


@router.get("/healthz")
async def health(server: Server) -> dict[str, Any]:
    await cluster.check(server.store)
    return {"status": "ok"}


@router.get("/metrics", include_in_schema=False)
async def report_metrics(request: Request) -> Response:
    if "x-forwarded-for" in request.headers:  # It came through a tunnel or a proxy.
        raise RefusedError(404, Message("request.not_found"))
    # A connection stays with one worker, and the next request may be for another's figures.
    headers = {"Connection": "close"}
    return Response(generate_latest(), headers=headers, media_type=CONTENT_TYPE_LATEST)


@router.get("/api/games")
async def list_games(request: Request, server: Server, brief: bool = False) -> Response:
    chosen = await settings.read(server.store)
    rules = await settings.own_rules(server.store, chosen)
    own = (chosen.name, chosen.game, rules)
    plain, packed = await in_turn(_games, server.registry.config, *own, brief, current_language())
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(plain, media_type="application/json")
    headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(packed, headers=headers, media_type="application/json")


@lru_cache(maxsize=16)
def _games(
    config: Config,
    name: str | None,
    game: str | None,
    rules: Rules | None,
    brief: bool,
    _language: str,
) -> tuple[bytes, bytes]:
    """As JSON, plain and compressed. Every page asks for it, and it is 10 ms of work."""
    plain = to_json(
        {
            "name": name,
            "own_game": rules and {"preset": game, **display.rules_state(rules)},
            "presets": [display.preset_state(preset, brief=brief) for preset in presets.NAMES],
            "bots": [
                {"level": level, "name": render(Message(f"words.level.{level}"))}
                for level in LEVELS
            ],
            "pairing": config.pairing,
            "leaderboard": config.leaderboard,
            "reactions": [
                {"id": id, "emoji": emoji, "text": render(Message(f"reaction.{id}"))}
                for id, emoji in requests.REACTIONS.items()
            ],
        }
    )
    return plain, gzip.compress(plain)


@router.get("/api/languages")
async def list_languages() -> Response:
    return json_response({"languages": page_words(ENGLISH)["languages"]})


@router.get("/api/languages/{wanted}")
async def language(wanted: str, brief: bool = False) -> Response:
    """The page's words in the first of some languages, such as sv-SE,en, that there is."""
    code = best_language(wanted.split(","))
    return json_response(await in_turn(page_words, code, brief))


@router.post("/api/rules", dependencies=COUNTED)
async def explain_rules(body: requests.WrittenRules) -> Response:
    return json_response(await in_turn(lambda: display.rules_state(Rules.from_dict(body.rules))))
