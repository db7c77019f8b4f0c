"""Measure the kernel and the bots. Run `python -m benchmarks.bots PART`, or with no part for all.

`speed` needs the `bench` extra. `release` needs --release, the `src` folder of another checkout.
The other parts count wins, so load does not move them, and take hours at their full size.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import chain, islice, pairwise, product
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles

from eights import Game, Rules, load_rules, presets
from eights.analysis.intervals import mean_interval, share_interval
from eights.analysis.simulation.job import WIN, Job, Outcome, Tally
from eights.analysis.simulation.pools import local_pool, usable_cores
from eights.analysis.simulation.run import run
from eights.bots import LEVELS, make_bot, needs_kernel, warm_up
from eights.bots.without_search import POLICIES
from eights.kernel.simulation.bulk import play_bulk
from training.common import house_rules

SEED = 20_261  # Nothing was tuned on it.
REPEATS = 9
HOUSE_RULES = Path(__file__).with_name("house.toml")
# A random rule set whose games take more moves than this plays fewer of them. Some take thousands.
USUAL_MOVES = 40
Options = argparse.Namespace


def row(measure: str, figure: str) -> None:
    print(f"{measure:<62}{figure}", flush=True)


def share(wins: float, played: int, unit: str) -> str:
    value, low, high = share_interval(wins, played)
    return f"{value:.1%} ({low:.1%} to {high:.1%}) of {played:,} {unit}"


def play(
    rules: Rules, bots: list[str], games: int, workers: int, *, single_rounds: bool = True
) -> Outcome:
    job = Job.checked(rules, bots, games, single_rounds=single_rounds, seed=SEED)
    with local_pool(job, workers) as pool:
        return run(job, pool)


def moves_a_second(rules: Rules, bot: str = "random") -> float:
    """On one core, in processor time."""
    started = time.process_time()
    facts = play_bulk(rules, [bot] * 2, 10**9, single_rounds=True, move_budget=2_000_000)
    return int(facts["moves"].sum()) / (time.process_time() - started)


def open_spiel_rate(games: int = 3000) -> float:
    import pyspiel

    game = pyspiel.load_game("crazy_eights", {"players": 2})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
    moves, started = 0, time.process_time()
    for seed in range(games):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        moves += state.move_number()
    return moves / (time.process_time() - started)


def peak_megabytes(rounds: int) -> float:
    line = f"-m eights simulate --bots random,random --rounds {rounds} --json"
    with subprocess.Popen([sys.executable, *line.split()], stdout=subprocess.PIPE) as process:
        assert process.stdout and json.load(process.stdout)["rounds"] == rounds
        _, _, usage = os.wait4(process.pid, 0)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def decision_milliseconds(preset: str, level: str, effort: float) -> list[float]:
    bots, rng = [make_bot(level, effort), make_bot("greedy")], Random(SEED)
    times: list[float] = []
    while len(times) < 200:
        game = Game(preset, ["North", "South"], seed=rng.getrandbits(64))
        while (seat := game.turn) is not None:
            view, started = game.view(seat), time.process_time()
            move = bots[seat](view, rng)
            if seat == 0 and len(view.legal_moves()) > 1:
                times.append(1000 * (time.process_time() - started))
            game.move(move)
    return times


def speed(_: Options) -> None:
    warm_up()
    usual = Rules.preset(presets.DEFAULT)
    for rules in map(load_rules, (presets.DEFAULT, "vandatta", HOUSE_RULES)):
        # Taking turns gives both the same share of a noisy machine.
        rates = [(moves_a_second(rules), open_spiel_rate()) for _ in range(REPEATS)]
        ours, theirs = (median(column) / 1e6 for column in zip(*rates, strict=True))
        figure = f"{ours:.1f}M, {ours / theirs:.1f}× OpenSpiel's {theirs:.2f}M"
        row(f"Random moves a second, {rules.name}", figure)
    for rules in map(Rules.preset, presets.NAMES[1:]):
        ratio = median(moves_a_second(rules) / moves_a_second(usual) for _ in range(REPEATS))
        row(f"The same in {rules.name}", f"{ratio:.2f}× {usual.name}")
    gains = [
        2
        * play(usual, ["random"] * 2, 250_000, 1).seconds
        / play(usual, ["random"] * 2, 500_000, 2).seconds
        for _ in range(3)
    ]
    row("Two cores against one", f"{median(gains):.2f}×")
    memory = " and ".join(f"{peak_megabytes(rounds):.0f} MB" for rounds in (10**6, 10**7))
    row("Memory for 1 and 10 million rounds", memory)


def decisions(_: Options) -> None:
    """Processor time for a move that is a choice, in first rounds against `greedy`."""
    warm_up()
    for preset in ("crazy-eights", "vandatta", "mau-mau"):
        for level, effort in (("master", 1), ("expert", 1), ("expert", 0), ("hard", 1)):
            times = decision_milliseconds(preset, level, effort)
            figure = f"mean {fmean(times):.1f} ms, 95% within {quantiles(times, n=20)[-1]:.1f} ms"
            row(f"A decision by {level}{'' if effort else ' without search'}, {preset}", figure)


# Both versions run this. It compiles what a game with every level needs, and then answers requests.
_RATES = """
import sys, time
from random import Random
from eights import Game, bots, load_rules
from eights.kernel.simulation.bulk import play_bulk

started, game = time.process_time(), Game("vandatta", ["North", "South"], seed=0)
bots.warm_up()
bots.make_bot("hard")(game.view(game.turn), Random())
print(time.process_time() - started, flush=True)
for preset, bot in map(str.split, sys.stdin):
    rules, started = load_rules(preset), time.process_time()
    facts = play_bulk(rules, [bot] * 2, 10**9, single_rounds=True, move_budget=1_000_000)
    print(facts["moves"].sum() / (time.process_time() - started), flush=True)
"""


def release(options: Options) -> None:
    """This checkout beside another, each in a process of its own with an empty cache."""
    if not options.release:
        return

    def ask(process: subprocess.Popen[str], request: str = "") -> float:
        assert process.stdin and process.stdout
        print(request, end="\n" * bool(request), file=process.stdin, flush=True)
        return float(process.stdout.readline())

    def start(source: Path, cache: str) -> subprocess.Popen[str]:
        places = {"PYTHONPATH": str(source), "NUMBA_CACHE_DIR": cache}
        command, pipe = [sys.executable, "-c", _RATES], subprocess.PIPE
        return subprocess.Popen(
            command, stdin=pipe, stdout=pipe, text=True, env=os.environ | places
        )

    with (
        tempfile.TemporaryDirectory() as cache,
        start(Path(__file__).parents[1] / "src", cache) as ours,
        start(options.release, cache) as theirs,
    ):
        new, old = ask(ours), ask(theirs)
        row("Compiling", f"{new:.1f} s against {old:.1f} s, {new / old:.2f}×")
        for bot in ("random", "greedy", "hard"):
            for request in (
                f"{preset} {bot}" for preset in (*presets.ORIGINAL, "benchmarks/house.toml")
            ):
                ratio = median(
                    ask(ours, request) / ask(theirs, request) for _ in range(3 * REPEATS)
                )
                row(f"Moves a second, {request}", f"{ratio:.2f}×")


def match(
    options: Options, rules: Rules, bots: list[str], games: int, *, single_rounds: bool = False
) -> Tally:
    """Print the first seat's share of the wins."""
    games *= 1 if any(map(needs_kernel, bots)) else 50
    tally = play(rules, bots, games, options.workers, single_rounds=single_rounds).tally
    rivals = f"{len(bots) - 1} × {bots[1]}" if len(bots) > 2 else bots[1]
    figure = share(tally.wins[0] / WIN, tally.games, "rounds" if single_rounds else "games")
    row(f"{bots[0]} against {rivals}, {rules.name}", figure)
    return tally


def chosen_presets(options: Options) -> list[Rules]:
    return [Rules.preset(name) for name in options.rules or presets.NAMES]


def unseen_rules(players: int) -> Iterator[Rules]:
    """Thirty random rule sets, from a seed that training never uses, as games of five rounds."""
    tables = house_rules(Random(SEED), lambda _, seats: seats == players)
    for number, (rules, _) in enumerate(islice(tables, 30), 1):
        yield rules.changed({"name": f"set {number}", "rounds": 5, "target": 0, "eliminate": False})


def rounds(options: Options) -> None:
    """`expert` against `greedy` in single rounds."""
    bots = ["expert", *["greedy"] * (options.players - 1)]
    for rules in chosen_presets(options):
        match(options, rules, bots, options.rounds, single_rounds=True)


def ladder(options: Options) -> None:
    """Each level against the one below, in whole games. `master` also meets `hard`."""
    for below, level in pairwise(LEVELS):
        for rules in chosen_presets(options) if level in options.levels else ():
            rival = "hard" if level == "master" else below
            match(options, rules, [level, *[rival] * (options.players - 1)], options.games)


def unseen(options: Options) -> None:
    """The searching levels against `hard`, on rules that were kept out of training."""
    rivals = ["hard"] * (options.players - 1)
    for level in filter(needs_kernel, options.levels):
        tallies = []
        for rules in unseen_rules(options.players):
            moves = play_bulk(rules, [POLICIES[level], *rivals], 20)["moves"].sum() / 20
            games = math.ceil(options.games * min(USUAL_MOVES / moves, 1))
            tallies.append(match(options, rules, [level, *rivals], games))
        value, low, high = mean_interval([tally.share(0) for tally in tallies])
        row(f"{level}, the mean of the sets", f"{value:.1%} ({low:.1%} to {high:.1%})")
        worse = sum(tally.interval(0)[1] < 1 / options.players for tally in tallies)
        row("  Sets on which it is significantly worse than hard", str(worse))


def network_wins(rules: Rules, policies: list[int], games: int) -> list[float]:
    """The first seat's share of each game."""
    winners = play_bulk(rules, policies, games, seed=SEED)["winners"]
    return [(won & 1) / won.bit_count() for won in winners.tolist() if won]


def networks(options: Options) -> None:
    """The networks without search against `hard`. They are quick enough to measure closely."""
    sets = list(unseen_rules(options.players))
    for level in filter(needs_kernel, options.levels):
        seats = [POLICIES[level], *[POLICIES["hard"]] * (options.players - 1)]
        for rules in chosen_presets(options):
            wins = network_wins(rules, seats, 2000)
            row(f"{level}'s network, {rules.name}", share(sum(wins), len(wins), "games"))
        by_set = [network_wins(rules, seats, 200) for rules in sets]
        for name, wins in (("sets", [*chain(*by_set)]), ("set, worst", min(by_set, key=sum))):
            row(f"{level}'s network, unseen {name}", share(sum(wins), len(wins), "games"))


def lengths(options: Options) -> None:
    """How often rounds for two run long, in Vandatta unless --rules names others."""
    pairs = (("expert", "hard"), ("expert", "greedy"), ("master", "hard"))
    for preset, (level, rival) in product(options.rules or ["vandatta"], pairs):
        bots, rng, wins = [make_bot(level), make_bot(rival)], Random(SEED), 0.0
        moves: list[int] = []
        for _ in range(options.games if level in options.levels else 0):
            game = Game(preset, ["North", "South"], seed=rng.getrandbits(64))
            while not game.game_over:
                if (seat := game.turn) is None:
                    game.next_round()
                    continue
                game.move(bots[seat](game.view(seat), rng))
                moves += [len(game.view(None).history)] if game.round_over else []
            wins += (0 in game.winners) / len(game.winners)
        if moves:
            row(f"{level} against {rival}, {game.rules.name}", share(wins, options.games, "games"))
            long = share(sum(length > 100 for length in moves), len(moves), "rounds")
            row("  Rounds of over 100 moves", f"{long}; the longest had {max(moves)}")


def main() -> None:
    every_part = (speed, decisions, release, rounds, ladder, unseen, networks, lengths)
    parts = {part.__name__: part for part in every_part}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--rounds", type=int, default=2000, help="50 times as many without search.")
    parser.add_argument("--games", type=int, default=400, help="Likewise.")
    parser.add_argument("--rules", nargs="+", choices=presets.NAMES, help="Only these presets.")
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS, help="Only these.")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--workers", type=int, default=usable_cores())
    parser.add_argument("--release", type=Path, metavar="SRC")
    options = parser.parse_args()
    for name in [options.part] if options.part else parts:
        parts[name](options)


if __name__ == "__main__":
    main()
