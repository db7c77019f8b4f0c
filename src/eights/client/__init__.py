"""One interface to a table, in this process or on a server. `join` is public."""

from eights.client.program import join

__all__ = ["join"]
