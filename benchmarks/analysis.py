"""The time for a balance report and for a whole game's review, with the kernel loaded."""

import time
from collections.abc import Callable
from functools import partial
from random import Random

from eights import Game, Rules
from eights.analysis.balance import _measured_preset, balance
from eights.analysis.review import review
from eights.bots import make_bot
from eights.engine.cards import RANKS
from eights.engine.record import to_record

VANDATTA = Rules.preset("vandatta")
HOUSE_RULES = VANDATTA.changed({"cards": {"J": {"skip": True}, "QS": {"next_draws": 5}}})
ENDLESS = VANDATTA.changed(
    {
        "max_players": 10,
        "max_moves": 10_000,
        "rounds": 1000,
        "cards": {rank: {"finish": "blocked", "others_draw": 10} for rank in RANKS},
    }
)


def seconds(work: Callable[[], object]) -> float:
    _measured_preset.cache_clear()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def played(preset: str, players: int) -> tuple[Game, int]:
    game, rng = Game(preset, [f"Seat {seat}" for seat in range(players)], seed=1), Random(1)
    moves, bot = 0, make_bot("greedy")
    while not game.game_over:
        if game.round_over:
            game.next_round()
        game.move(bot(game.view(game.turn), rng))
        moves += 1
    return game, moves


def main() -> None:
    balance(VANDATTA, 2)
    review(to_record(played("crazy-eights", 3)[0]))
    for label, rules, players in [
        ("house rules", HOUSE_RULES, 2),
        ("house rules", HOUSE_RULES, 7),
        ("rules under which no round ends", ENDLESS, 10),
    ]:
        print(
            f"report, {label}, {players} players: {seconds(partial(balance, rules, players)):.2f} s"
        )
    for preset in ("crazy-eights", "vandatta"):
        for players in (2, 4, 7):
            game, moves = played(preset, players)
            taken = seconds(partial(review, to_record(game)))
            print(f"review, {preset}, {players} players, {moves} moves: {taken:.1f} s")


if __name__ == "__main__":
    main()
