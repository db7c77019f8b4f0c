"""The server's side of the rules editor, the replay and review, and the lessons."""

from eights.server.workshop.routes import router

__all__ = ["router"]
