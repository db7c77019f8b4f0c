"""What the owner has chosen. It is in the database, so that it holds for every server there."""

import hashlib
import json
import secrets
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection, select

from eights.catalogue import Message
from eights.catalogue.plain import printable
from eights.engine.rules import Rules
from eights.protocol.owner import ServerChange
from eights.server.errors import RefusedError
from eights.server.storage import Store
from eights.server.storage.schema import settings
from eights.server.storage.stored_settings import get, put


class Settings(NamedTuple):
    name: str | None = None
    game: str | None = None  # The id of the server's own game, under which its rules are stored.
    invitation: str | None = None  # While there is one, a new profile needs it.


_CHOSEN = f"SELECT name, value FROM settings WHERE name IN {Settings._fields}"


async def read(store: Store) -> Settings:
    return Settings(**dict(await store.glance(_CHOSEN)))


async def own_rules(store: Store, chosen: Settings) -> Rules | None:
    if chosen.game is None:
        return None
    found = await store.read(select(settings.c.value).where(settings.c.name == chosen.game))
    return _parsed(found[0].value) if found else None


async def check_invited(store: Store, invitation: str | None) -> None:
    """For someone who has no profile."""
    needed = (await read(store)).invitation
    if needed and invitation != needed:
        raise RefusedError(403, Message("owner.members_only"))


async def change(store: Store, wanted: ServerChange) -> None:
    values: dict[str, str | None] = {}
    if wanted.name is not None:
        values["name"] = printable(" ".join(wanted.name.split())) or None
    if wanted.rules is not None:
        rules = Rules.from_dict(wanted.rules).to_dict()
        values |= {"game": _id_of(rules), _id_of(rules): json.dumps(rules)}
    elif "rules" in wanted.model_fields_set:
        values["game"] = None

    def work(connection: Connection) -> None:
        if wanted.members_only is not None:
            invitation = get(connection, "invitation") or secrets.token_hex(12)
            put(connection, "invitation", invitation if wanted.members_only else None)
        for name, value in values.items():
            put(connection, name, value)

    await store.write(work)


def replace_invitation(connection: Connection) -> None:
    if get(connection, "invitation"):
        put(connection, "invitation", secrets.token_hex(12))


def _id_of(rules: dict[str, object]) -> str:
    """Ratings go by it. So a new name keeps them, and other rules start afresh."""
    play = json.dumps(rules | {"name": ""}, sort_keys=True)
    return f"own-{hashlib.sha256(play.encode()).hexdigest()[:8]}"


@lru_cache(maxsize=1)
def _parsed(text: str) -> Rules:
    return Rules.from_dict(json.loads(text))
