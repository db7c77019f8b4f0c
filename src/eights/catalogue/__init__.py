"""Every sentence that a player reads, by code. `english/words.toml` explains the templates."""

from eights.catalogue.message import Message, has_message, render

__all__ = ["Message", "has_message", "render"]
