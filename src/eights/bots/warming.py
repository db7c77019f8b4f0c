"""Getting the compiled kernel ready, before or while people play."""

from collections.abc import Callable
from functools import cache
from random import Random
from threading import Event, Thread
from typing import Final

from eights.bots.baselines import greedy_move
from eights.bots.levels import decide
from eights.engine.game import Game
from eights.kernel.compiling import calling_on_compile

_is_warm: Final = Event()
_is_done_or_compiling: Final = Event()


def warm_up(on_compile: Callable[[], object] | None = None) -> None:
    """Load or compile all that bots, hints, review and balance need.

    `on_compile` is called once if the cache does not have it, so that the wait can be explained.
    """
    game = Game("vandatta", ["North", "South"], seed=0)
    while not (view := game.view(game.turn)).playable:
        game.move(greedy_move(view, Random(0)))
    with calling_on_compile(on_compile or bool):
        decide("expert", view, Random(0), effort=0.001)
    _is_warm.set()


@cache
def warm_up_in_background() -> None:
    def work() -> None:
        try:
            warm_up(_is_done_or_compiling.set)
        finally:
            _is_done_or_compiling.set()

    Thread(target=work, name="warm-up", daemon=True).start()


def is_ready() -> bool:
    """Whether a search can start now. It waits for the cache to load, but never for a compile."""
    if not _is_warm.is_set():
        warm_up_in_background()
        _is_done_or_compiling.wait()
    return _is_warm.is_set()
