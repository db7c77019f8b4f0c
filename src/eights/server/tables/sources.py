"""Where tables get the time and their deals. Tests pass in their own."""

import asyncio
import time
from collections.abc import Callable, Sequence

from eights.engine.deal import Deal
from eights.engine.game import Game, next_deal, rounds_of
from eights.engine.rules import Rules


class Sources:
    def now(self) -> float:
        return time.time()

    def call_at(self, when: float, callback: Callable[[], None]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(max(0, when - self.now()), callback)

    def first_deal(self, rules: Rules, players: Sequence[str]) -> Deal:
        return rounds_of(Game(rules, players))[0].deal

    def next_deal(self, game: Game) -> Deal:
        return next_deal(game)
