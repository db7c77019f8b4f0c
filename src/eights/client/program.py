"""A program in a seat at a server's table."""

import time
from collections.abc import Callable
from contextlib import closing
from random import Random
from typing import TYPE_CHECKING

from eights import presets
from eights.bots import is_ready, level_named, make_bot, needs_kernel, warm_up_in_background
from eights.bots.reactions import first_reaction
from eights.engine.moves import Move
from eights.engine.view import View

if TYPE_CHECKING:
    from eights.client.seat import Seat


def join(
    link: str,
    bot: str | Callable[[View], Move | str | None],
    *,
    name: str = "Program",
    code: str | None = None,
    games: int = 1,
    round_ended: Callable[[View], object] | None = None,
    key: str | None = None,
    rated: str | None = None,
    against: str = "next",
) -> list[View]:
    """Take a seat, play some games, and give each game's last view.

    `link` is an invitation, or with `code` a server's address. `bot` is a built-in level, or a
    function from the seat's view to its move. Offered a move out of turn, it may give None to wait.
    `round_ended` is given each round's last view.

    `key` is a profile's. With a game's name as `rated`, `link` is a server's address and the games
    are rated ones, `against` a level, the `next` one to beat, or other `programs`.
    """
    from eights.client.rated import program_key, rated_seat
    from eights.client.seat import Address, Seat, server_in, sit_down

    choose = _built_in(level_named(bot)) if isinstance(bot, str) else bot
    if rated is None:
        address = Address.parse(link, code)
        token = sit_down(address, name, is_program=True, player_key=key)
        return _play(Seat(address, token), choose, games, round_ended)
    server, preset = server_in(link), presets.find(rated) or rated
    key = key or program_key(server, name)
    seats = (Seat(*rated_seat(server, key, preset, against)) for _ in range(games))
    return [view for seat in seats for view in _play(seat, choose, 1, round_ended)]


def _play(
    seat: "Seat",
    choose: Callable[[View], Move | str | None],
    games: int,
    round_ended: Callable[[View], object] | None,
) -> list[View]:
    from eights.protocol import requests

    finished: list[View] = []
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

    with closing(seat):
        while True:
            handled = kind, version = seat.wait_for(task)
            if kind == "move":
                assert seat.pushed
                view = View.from_dict(seat.pushed[1])
                move = choose(view)
                if view.turn == view.seat or _is_legal(view, move):
                    seat.attempt(requests.MakeMove(move=str(move), version=version))
                continue
            if (view := View.from_dict(seat.ask())).round_over and round_ended:
                round_ended(view)
            if view.game_over:
                finished.append(view)
            if len(finished) >= games:
                return finished
            seat.attempt(requests.Ready())


def _is_legal(view: View, move: Move | str | None) -> bool:
    """A program that knows only of turns gives an offer some other answer, and so waits."""
    return move not in (None, "wait") and view.refusal(Move.parse(str(move))) is None


def _built_in(level: str) -> Callable[[View], Move | None]:
    """Others are waiting, so it plays without search until the kernel is compiled."""
    rng, searches = Random(), needs_kernel(level)
    if searches:
        warm_up_in_background()

    def choose(view: View) -> Move | None:
        if reaction := first_reaction([(level, view)], "normal", rng):
            time.sleep(reaction.seconds)
            return reaction.move
        if view.turn != view.seat:
            return None
        return make_bot(level, float(not searches or is_ready()))(view, rng)

    return choose
