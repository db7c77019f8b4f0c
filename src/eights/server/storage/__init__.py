"""The database: one append-only sequence of rows for each table, on SQLite or PostgreSQL."""

from eights.server.storage.rows import Row
from eights.server.storage.store import Store

__all__ = ["Row", "Store"]
