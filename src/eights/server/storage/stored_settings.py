"""Named values that hold for every server on the database."""

from sqlalchemy import Connection, delete, select

from eights.server.storage.database import upsert
from eights.server.storage.schema import settings


def get(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(settings.c.value).where(settings.c.name == name))
    return value


def put(connection: Connection, name: str, value: str | None) -> None:
    if value is None:
        connection.execute(delete(settings).where(settings.c.name == name))
    else:
        new = upsert(connection, settings).values(name=name, value=value)
        connection.execute(
            new.on_conflict_do_update(index_elements=["name"], set_={"value": value})
        )
