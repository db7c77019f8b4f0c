"""A program in a seat at a server's table."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from random import Random

from eights.bots import make_bot
from eights.engine.moves import Move
from eights.engine.view import View


def join(
    link: str,
    bot: str | Callable[[View], Move | str],
    *,
    name: str = "Program",
    code: str | None = None,
    games: int = 1,
) -> list[View]:
    """Take a seat, play some games, and give each game's last view.

    `link` is an invitation, or with `code` a server's address. `bot` is a built-in level, or a
    function from the seat's view to its move.
    """
    from eights.client.seat import Address, Seat, sit_down
    from eights.protocol import requests

    choose = partial(_built_in, make_bot(bot), Random()) if isinstance(bot, str) else bot
    address = Address.parse(link, code)
    finished: dict[int, View] = {}
    handled = None

    def task() -> tuple[str, int] | None:
        """What there is to do, and at which version, unless that is done already."""
        state = seat.state
        if state.get("round_over"):
            due = ("ready", state["version"])
        elif seat.pushed and seat.pushed[0] == state["version"]:
            due = ("move", state["version"])
        else:
            return None
        return None if due == handled else due

    with closing(Seat(address, sit_down(address, name, is_program=True))) as seat:
        while True:
            handled = kind, version = seat.wait_for(task)
            if kind == "move":
                assert seat.pushed
                move = choose(View.from_dict(seat.pushed[1]))
                seat.attempt(requests.MakeMove(move=str(move), version=version))
                continue
            if seat.state["game_over"]:
                finished[version] = View.from_dict(seat.ask())
            if len(finished) >= games:
                return list(finished.values())
            seat.attempt(requests.Ready())


def _built_in(bot: Callable[[View, Random], Move], rng: Random, view: View) -> Move:
    return bot(view, rng)
