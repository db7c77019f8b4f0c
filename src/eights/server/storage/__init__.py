"""The database: one append-only sequence of rows for each table, on SQLite or PostgreSQL."""

from eights.server.storage.store import Row, Store

__all__ = ["Row", "Store"]
