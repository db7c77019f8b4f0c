"""Whether ratings put the bot levels in order, when pairs of them are drawn at random.

Run it from the project's root: python -m benchmarks.ratings [--games 400]
"""

import argparse
from random import Random

from eights import Game, Rules
from eights.bots import LEVELS, make_bot
from eights.server.players.ratings import POINTS_PER_MU, Rating, rate, shown


def ratings_after(games: int, rules: Rules, levels: list[str]) -> dict[str, Rating]:
    rng, ratings = Random(0), dict.fromkeys(levels, Rating())
    for seed in range(games):
        pair = rng.sample(levels, 2)
        game, bots = Game(rules, pair, seed=seed), [make_bot(level) for level in pair]
        while not game.game_over:
            if game.turn is None:
                game.next_round()
            else:
                game.move(bots[game.turn](game.view(game.turn), rng))
        places = [int(seat not in game.winners) for seat in range(2)]
        ratings.update(zip(pair, rate([ratings[level] for level in pair], places), strict=True))
    return ratings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--rules", default="crazy-eights")
    parser.add_argument("--bots", default=",".join(LEVELS))
    options = parser.parse_args()
    ratings = ratings_after(options.games, Rules.preset(options.rules), options.bots.split(","))
    for level, rating in ratings.items():
        print(f"{level:<8}{shown(rating.mu):>8.0f} ± {POINTS_PER_MU * rating.sigma:.0f}")


if __name__ == "__main__":
    main()
