"""Notes where the server is, for `eights owner link` and to tell when a public address changes."""

from contextlib import suppress
from typing import Final

from sqlalchemy import Connection

from eights.server.errors import UnavailableError
from eights.server.storage import Store
from eights.server.storage.stored_settings import get, put

CURRENT: Final = "address"
LAST_PUBLIC: Final = "shared_address"


class AddressBook:
    def __init__(self, store: Store, usual: str) -> None:
        self._store, self._usual = store, usual

    async def note(self, public: str | None) -> str | None:
        """Store the tunnel's address, or that there is none. This gives the last one before it."""

        def work(connection: Connection) -> str | None:
            before = get(connection, LAST_PUBLIC)
            put(connection, CURRENT, public or self._usual)
            put(connection, LAST_PUBLIC, public or before)
            return before

        with suppress(UnavailableError):  # The link works without it.
            return await self._store.write(work)
        return None
