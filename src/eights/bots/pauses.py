"""How long a bot waits before it moves, so that people can follow the play."""

from typing import Final, Literal

Speed = Literal["slow", "normal", "fast", "instant"]

SECONDS_PER_MOVE: Final[dict[Speed, float]] = {
    "slow": 2.0,
    "normal": 1.1,
    "fast": 0.45,
    "instant": 0.0,
}


def pause_before_move(speed: Speed, *, has_drawn: bool, opens_round: bool) -> float:
    """In seconds. A turn that goes on after a draw is quicker, and a new deal takes a look."""
    return SECONDS_PER_MOVE[speed] * (0.5 if has_drawn else 1.5 if opens_round else 1)
