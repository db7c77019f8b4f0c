"""The rules of one game: the keys, their checks, and the files that people write."""

from eights.engine.rules.rules import Rules

__all__ = ["Rules"]
