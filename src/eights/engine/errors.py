"""Errors that a user can cause. Each message is a sentence fit to show to them."""


class EightsError(Exception):
    """The base of every error that bad input raises."""


class NotationError(EightsError):
    """Text that is not a card or a move."""


class IllegalMoveError(EightsError):
    """A readable move that the rules do not allow now."""


class RulesError(EightsError):
    """Rules that cannot be played, or a table that they cannot seat."""

    def __init__(self, reason: str, key: str | None = None) -> None:
        super().__init__(f"{key}: {reason}" if key else reason)
        self.reason = reason
        self.key = key


class RecordError(EightsError):
    """A record that cannot be read or replayed. Rounds and moves count from 1."""

    def __init__(self, reason: str, round: int | None = None, move: int | None = None) -> None:
        place = f"Round {round}, move {move}: " if move else f"Round {round}: " if round else ""
        super().__init__(place + reason)
        self.reason = reason
        self.round = round
        self.move = move
