"""The readable engine's speed, replay time by length, and the time to the first prompt."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from eights import Game, Move, Rules
from eights.bots import make_bot
from eights.engine.record import from_record, to_record

PLAYERS = ("North", "South")
Chooser = Callable[[Game, Random], Move]
RANDOM_BOT = make_bot("random")


def from_the_list(game: Game, rng: Random) -> Move:
    return rng.choice(game.legal_moves())


def through_a_view(game: Game, rng: Random) -> Move:
    return RANDOM_BOT(game.view(game.turn), rng)


def play(game: Game, choose: Chooser, rng: Random) -> int:
    moves = 0
    while not game.game_over:
        if game.round_over:
            game.next_round()
        game.move(choose(game, rng))
        moves += 1
    return moves


def moves_a_second(preset: str, choose: Chooser) -> float:
    rng, moves, start = Random(0), 0, time.process_time()
    while moves < 100_000:
        moves += play(Game(preset, PLAYERS, seed=moves), choose, rng)
    return moves / (time.process_time() - start)


def long_record(rounds: int) -> tuple[dict[str, Any], int]:
    game = Game(Rules.preset("vandatta").changed({"rounds": rounds}), PLAYERS, seed=1)
    moves = play(game, through_a_view, Random(1))
    return to_record(game), moves


def replay_seconds(record: dict[str, Any]) -> float:
    start = time.process_time()
    from_record(record)
    return time.process_time() - start


def seconds_to_first_prompt() -> float:
    """Timed to the exit that end of input causes there, so it errs on the long side."""
    with tempfile.TemporaryDirectory() as folder:
        save = Path(folder, "game.json")
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "eights", "play", "--plain", "--seed", "1", "--save", save],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            env=os.environ | {"XDG_DATA_HOME": folder},
            check=True,
        )
        return time.perf_counter() - start


def main() -> None:
    for preset in ("crazy-eights", "vandatta"):
        for choose in (from_the_list, through_a_view):
            how = choose.__name__.replace("_", " ")
            print(f"{preset}, random moves {how}: {moves_a_second(preset, choose):,.0f} a second")
    for rounds in (100, 1000):
        record, moves = long_record(rounds)
        seconds = median(replay_seconds(record) for _ in range(3))
        print(f"replay of {moves:,} moves: {seconds:.2f} s, {seconds / moves * 1e6:.1f} µs a move")
    print(f"first prompt: {median(seconds_to_first_prompt() for _ in range(9)):.2f} s")


if __name__ == "__main__":
    main()
