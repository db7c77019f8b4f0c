"""Where tables get the time and their deals. Tests pass in their own."""

import asyncio
import secrets
import time
from collections.abc import Callable, Sequence

from eights.engine.deal import Deal
from eights.engine.game import Game
from eights.engine.proof.shuffle import SEED_BYTES, Proof
from eights.engine.proof.verify import proved_deal
from eights.engine.rules import Rules


class Environment:
    def __init__(self) -> None:
        self.started_at = self.now()

    def now(self) -> float:
        return time.time()

    def call_at(self, when: float, callback: Callable[[], None]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(max(0, when - self.now()), callback)

    def new_seed(self) -> str:
        return secrets.token_hex(SEED_BYTES)

    def deal(self, proof: Proof, rules: Rules, players: Sequence[str], game: Game | None) -> Deal:
        """The next deal of `game`, or the first of a new one."""
        return proved_deal(proof, rules, players, game)
