"""Measure each level of bot against the one below it, for the ladder's fixed ratings.

Run it from the project's root: python -m benchmarks.ratings [--seconds 600] [--write]

Medium is 1500. A step between two levels is the gap at which the rating model expects the share of
games that was won. Searching bots play few games in the time, so each game's share is drawn towards
the mean of all games, as if that had been seen in `PRIOR_GAMES` more.
"""

import argparse
import json
import math
import time
from itertools import count, pairwise
from random import Random
from statistics import fmean

from eights import Game, Rules, presets
from eights.bots import LEVELS, make_bot, warm_up
from eights.server.players.ladder import RATINGS_FILE
from eights.server.players.ratings import POINTS_PER_MU

PRIOR_GAMES = 30
MOST_GAMES = 400
# openskill's scale for two players whose sigmas are 4 and 1, with its beta of 25/6.
MU_PER_LOGIT = math.sqrt(4**2 + 1**2 + 2 * (25 / 6) ** 2)
SHARE_OF_TIME = {"greedy": 0.04, "hard": 0.1, "expert": 0.3, "master": 0.56}


def wins_and_games(rules: Rules, weaker: str, stronger: str, seconds: float) -> tuple[float, int]:
    """Whole games, each deal played from both seats, until the time is used up."""
    rng, wins, end = Random(0), 0.0, time.process_time() + seconds
    for number in count():
        if number == MOST_GAMES or (number and time.process_time() > end):
            return wins, number
        seat = number % 2
        bots = [make_bot(stronger if each == seat else weaker) for each in range(2)]
        game = Game(rules, ["North", "South"], seed=number // 2)
        while not game.game_over:
            if game.turn is None:
                game.next_round()
            else:
                game.move(bots[game.turn](game.view(game.turn), rng))
        wins += (seat in game.winners) / len(game.winners)
    raise AssertionError


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600, help="of processor time, in all")
    parser.add_argument("--write", action="store_true", help="replace the ladder's ratings")
    options = parser.parse_args()
    warm_up()
    ratings = {preset: {next(iter(LEVELS)): 0.0} for preset in presets.NAMES}
    for weaker, stronger in pairwise(LEVELS):
        seconds = options.seconds * SHARE_OF_TIME[stronger] / len(presets.NAMES)
        results = {
            preset: wins_and_games(Rules.preset(preset), weaker, stronger, seconds)
            for preset in presets.NAMES
        }
        mean = fmean(wins / games for wins, games in results.values())
        print(f"{stronger} against {weaker}: {mean:.0%} on average", flush=True)
        for preset, (wins, games) in results.items():
            print(f"  {preset:<22}{wins:g} of {games}")
            share = (wins + PRIOR_GAMES * mean) / (games + PRIOR_GAMES)
            step = POINTS_PER_MU * MU_PER_LOGIT * math.log(share / (1 - share))
            ratings[preset][stronger] = ratings[preset][weaker] + step
    shown = {
        preset: {level: 10 * round((1500 + at - own["greedy"]) / 10) for level, at in own.items()}
        for preset, own in ratings.items()
    }
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(own)}" for name, own in shown.items())
    print(lines)
    if options.write:
        RATINGS_FILE.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
