"""Measure the kernel and the bots against their targets. It needs the `bench` extra.

    python benchmarks/bots.py           # everything, which takes two or three hours
    python benchmarks/bots.py speed     # the timed figures alone, in about two minutes

The other parts are `strength`, `ladder` and `rivals`. They count wins, so load does not move them.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles

import pyspiel

from eights import Game, Rules, load_rules, presets
from eights.analysis.intervals import share_interval
from eights.analysis.simulation.job import WIN, Job
from eights.analysis.simulation.pools import local_pool, usable_cores
from eights.analysis.simulation.run import run
from eights.bots import LEVELS, make_bot, warm_up

SEED = 20_260  # Nothing was tuned on it.
REPEATS = 5
MAIN_PRESETS = ("crazy-eights", "vandatta")
TARGETS = {
    ("crazy-eights", 2): 68,
    ("vandatta", 2): 66,
    ("crazy-eights", 4): 30,
    ("vandatta", 4): 33,
}


def row(measure, figure, target=""):
    print(f"{measure:<58}{figure:<44}{target}".rstrip(), flush=True)


def play(rules, bots, games, workers, *, single_rounds=True, effort=1.0):
    job = Job.checked(rules, bots, games, single_rounds=single_rounds, seed=SEED, effort=effort)
    with local_pool(job, workers) as pool:
        return run(job, pool)


def kernel_rate(rules, rounds, workers):
    outcome = play(rules, ["random"] * 2, rounds, workers)
    return outcome.tally.moves / outcome.seconds


def open_spiel_rate(games=10_000):
    game = pyspiel.load_game("crazy_eights", {"players": 2})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
    moves, started = 0, time.perf_counter()
    for seed in range(games):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        moves += state.move_number()
    return moves / (time.perf_counter() - started)


def peak_megabytes(rounds):
    line = f"-m eights simulate --bots random,random --rounds {rounds} --json"
    with subprocess.Popen([sys.executable, *line.split()], stdout=subprocess.PIPE) as process:
        assert json.load(process.stdout)["rounds"] == rounds
        _, _, usage = os.wait4(process.pid, 0)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def decision_milliseconds(preset, effort, decisions=200):
    bots, rng, times = [make_bot("expert", effort), make_bot("greedy")], Random(SEED), []
    while len(times) < decisions:
        game = Game(preset, ["North", "South"], seed=rng.getrandbits(64))
        while (seat := game.turn) is not None:
            view, started = game.view(seat), time.perf_counter()
            move = bots[seat](view, rng)
            if seat == 0 and len(view.legal_moves()) > 1:
                times.append(1000 * (time.perf_counter() - started))
            game.move(move)
    return times


def speed(options):
    warm_up()
    for source in (*MAIN_PRESETS, Path(__file__).with_name("house.toml")):
        rules = load_rules(source)
        # Taking turns gives both the same share of a noisy machine.
        rates = [(kernel_rate(rules, 200_000, 1), open_spiel_rate()) for _ in range(REPEATS)]
        ours, theirs = (median(column) / 1e6 for column in zip(*rates, strict=True))
        figure = f"{ours:.1f}M, {ours / theirs:.1f}× OpenSpiel's {theirs:.2f}M"
        row(f"Random moves a second, {rules.name}", figure, "8×")
    rules = Rules.preset(presets.DEFAULT)
    gains = [kernel_rate(rules, 10**6, 2) / kernel_rate(rules, 500_000, 1) for _ in range(REPEATS)]
    row("Two cores against one", f"{median(gains):.2f}×", "1.8×")
    memory = " and ".join(f"{peak_megabytes(rounds):.0f} MB" for rounds in (10**6, 10**7))
    row("Memory for 1 and 10 million rounds", memory, "the same, under 400 MB")
    for preset in MAIN_PRESETS:
        times = decision_milliseconds(preset, options.effort)
        figure = f"mean {fmean(times):.0f} ms, 95% within {quantiles(times, n=20)[-1]:.0f} ms"
        row(f"An expert decision, {preset}", figure, "about 50 ms")


def match(options, preset, bots, target, *, single_rounds=True):
    if options.rules not in (None, preset) or options.players not in (None, len(bots)):
        return
    games = options.rounds if single_rounds else options.games
    games *= 1 if "expert" in bots else 50
    rules = Rules.preset(preset)
    tally = play(
        rules, bots, games, options.workers, single_rounds=single_rounds, effort=options.effort
    ).tally
    rivals = f"{len(bots) - 1} × {bots[1]}" if len(bots) > 2 else bots[1]
    samples = {"rounds": (tally.went_out[0], tally.rounds)}
    if not single_rounds:
        samples["games"] = (tally.wins[0] / WIN, tally.games)
    for unit, (wins, played) in samples.items():
        share, low, high = share_interval(wins, played)
        figure = f"{share:.1%} ({low:.1%} to {high:.1%}) of {played:,} {unit}"
        row(f"{bots[0]} against {rivals}, {preset}", figure, target)


def strength(options):
    for (preset, players), target in TARGETS.items():
        match(options, preset, ["expert", *["greedy"] * (players - 1)], f"{target}%")


def ladder(options):
    for below, level in pairwise(LEVELS):
        for preset in presets.NAMES:
            match(options, preset, [level, below], "over 50%", single_rounds=False)


def rivals(options):
    for preset in MAIN_PRESETS:
        for level in ("hard", "expert"):
            match(options, preset, [level, "random"], "")


def main():
    parts = {part.__name__: part for part in (speed, strength, ladder, rivals)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--rounds", type=int, default=2000, help="50 times as many without expert.")
    parser.add_argument("--games", type=int, default=680, help="Likewise.")
    parser.add_argument("--rules", choices=presets.NAMES, help="Only the matches on this preset.")
    parser.add_argument("--players", type=int, help="Only those for this many.")
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--workers", type=int, default=usable_cores())
    options = parser.parse_args()
    row("Measure", "Figure", "Target")
    for name in [options.part] if options.part else parts:
        parts[name](options)


if __name__ == "__main__":
    main()
