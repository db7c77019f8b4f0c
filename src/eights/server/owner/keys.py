"""The owner's keys, which are stored as digests.

One is the private link's. The other is the launcher's, so that a start, which opens the owner's
page, does not sign out the owner's phone.
"""

import secrets
from typing import Final

from sqlalchemy import Connection, delete, select

from eights.server.storage import Store
from eights.server.storage.schema import settings
from eights.server.storage.stored_settings import put
from eights.server.tables.room import digest

NAMES: Final = ("owner_key", "launcher_key")


def replace_all(connection: Connection) -> str:
    """A new key for the private link. Every key before it stops working."""
    connection.execute(delete(settings).where(settings.c.name.in_(NAMES)))
    return for_link(connection)


def for_link(connection: Connection) -> str:
    return _new(connection, "owner_key")


def for_launcher(connection: Connection) -> str:
    return _new(connection, "launcher_key")


async def is_owners(store: Store, key: str) -> bool:
    found = select(settings).where(settings.c.name.in_(NAMES), settings.c.value == digest(key))
    return bool(await store.read(found))


def route(key: str) -> str:
    return f"/owner/{key}"


def _new(connection: Connection, name: str) -> str:
    key = secrets.token_hex(16)
    put(connection, name, digest(key))
    return key
