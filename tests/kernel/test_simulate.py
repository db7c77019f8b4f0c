"""`eights simulate`, on threads and on a cluster."""

import json
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from threading import Event

import pytest
from typer.testing import CliRunner

from eights import Rules, load
from eights.analysis.simulation.job import Job
from eights.analysis.simulation.pools import cluster_pool, local_pool
from eights.analysis.simulation.run import run
from eights.cli import app
from eights.engine.game import rounds_of
from tests.support import run_eights

FIRST_FIT = """
import json, sys
with open(sys.argv[1], "a") as log:
    print("started", file=log)
for line in sys.stdin:
    view = json.loads(line)
    cards = view["playable"]
    suit = " H" if cards and cards[0][0] == "8" else ""
    print(f"play {cards[0]}{suit}" if cards else "draw" if view["can_draw"] else "pass", flush=True)
"""


def simulate(line):
    return CliRunner().invoke(app, ["simulate", *shlex.split(line)], catch_exceptions=False)


def result(line):
    found = json.loads(simulate(f"{line} --json").stdout)
    assert found.pop("seconds") > 0
    return found


def run_locally(job, workers=2, **options):
    with local_pool(job, workers) as pool:
        return run(job, pool, **options)


def job_of(bots, games, **options):
    rules = Rules.preset("vandatta")
    return Job.checked(rules, bots.split(","), games, single_rounds=True, seed=7, **options)


@pytest.mark.parametrize("length", ["--rounds 5000", "--games 500"])
def test_a_seed_gives_one_result_for_any_number_of_workers(length):
    line = f"--rules american-8 --bots hard,medium,easy {length}"
    one, three = (result(f"{line} --seed 5 --workers {workers}") for workers in (1, 3))
    assert one == three
    assert one["seats"] != result(f"{line} --seed 6")["seats"]
    assert [seat["bot"] for seat in one["seats"]] == ["hard", "greedy", "random"]
    assert all(seat["interval"][0] < seat["share"] < seat["interval"][1] for seat in one["seats"])


def test_a_searching_bot_gives_one_result_for_any_number_of_workers():
    job = job_of("expert,random", 6, effort=0.01)
    assert run_locally(job, 1).tally == run_locally(job, 3).tally


def test_a_run_without_a_seed_names_the_seed_that_repeats_it():
    first = result("--bots random,random --rounds 100")
    assert result(f"--bots random,random --rounds 100 --seed {first['seed']}") == first


@pytest.mark.parametrize("seed", [-1, 10**30])
def test_any_whole_number_is_a_seed(seed):
    assert result(f"--bots random,random --rounds 3 --seed {seed}")["rounds"] == 3


@pytest.mark.parametrize("bots", ["hard,random,greedy", "cmd"])
@pytest.mark.parametrize("unit", ["rounds", "games"])
def test_saved_records_replay_to_the_result(bots, unit, tmp_path):
    if bots == "cmd":
        bots = (
            f"cmd:{shlex.join([sys.executable, '-c', FIRST_FIT, str(tmp_path / 'log')])},hard,easy"
        )
    line = f"--bots {shlex.quote(bots)} --set max_moves=40 --set rounds=2 --{unit} 12 --seed 3"
    found = result(f"{line} --save {tmp_path / 'new'}")
    assert found == result(line)
    games = [load(path) for path in sorted((tmp_path / "new").iterdir())]
    rounds = [played for game in games for played in rounds_of(game)]
    assert len(games) == 12
    assert all(game.game_over for game in games)
    assert games[0].bots[0] == (None if "cmd" in bots else "hard")
    assert found["rounds"] == len(rounds)
    assert found["moves"] == sum(len(played.history) for played in rounds)
    assert found["blocked"] == sum(bool(played.blocked) for played in rounds) > 0
    for number, seat in enumerate(found["seats"]):
        assert seat["points"] == sum(game.scores[number] for game in games)
        if unit == "rounds":
            assert seat["wins"] == sum(played.out[:1] == (number,) for played in rounds)
        else:
            assert seat["wins"] == sum((number in g.winners) / len(g.winners) for g in games)
    if unit == "rounds":
        assert [played.deal.dealer for played in rounds] == [0, 1, 2] * 4


def test_tied_winners_share_a_game():
    found = result(
        "--bots random,random,random --games 300 --rules vandatta --set rounds=1 --set max_moves=1"
    )
    assert sum(seat["wins"] for seat in found["seats"]) == pytest.approx(300)


def test_an_outside_program_starts_once_for_each_worker(tmp_path):
    program = shlex.join([sys.executable, "-c", FIRST_FIT, str(tmp_path / "log")])
    result(f"--bots {shlex.quote(f'greedy,cmd:{program}')} --rounds 30 --workers 2")
    assert (tmp_path / "log").read_text().split() == ["started"] * 2


def test_an_illegal_move_keeps_the_totals_and_saves_the_round_that_shows_it():
    program = """
import json, sys
rounds = 0
print("send round ends", flush=True)
for view in map(json.loads, sys.stdin):
    rounds += view["round_over"]
    if not view["round_over"]:
        print("play XR" if rounds == 3 else view["legal_moves"][0], flush=True)
"""
    bots = f"greedy,cmd:{shlex.join([sys.executable, '-c', program])}"
    done = run_eights(
        "simulate", "--bots", bots, "--rounds", 9, "--workers", 1, "--seed=1", "--json"
    )
    found = json.loads(done.stdout)
    assert (done.returncode, found["rounds"], found["interrupted"]) == (1, 3, True)
    assert "illegal move 'play XR'" in found["error"]
    assert found["error"] in done.stderr
    saved = Path(found["failed_record"])
    assert load(saved).turn == 1
    shutil.rmtree(saved.parent)


def test_the_table_for_people_has_shares_and_intervals():
    lines = simulate("--bots greedy,random --rounds 1000 --seed 1").stdout.splitlines()
    share = result("--bots greedy,random --rounds 1000 --seed 1")["seats"][0]["share"]
    assert lines[0].startswith("Crazy Eights: 1,000 rounds")
    assert "95% interval" in lines[2]
    assert f"{share:.1%}" in lines[3]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("--bots hard,hard", "either --rounds or --games"),
        ("--bots hard,hard --rounds 1 --games 1", "either --rounds or --games"),
        ("--bots hard --rounds 1", "2 to 7 players, not 1"),
        ("--bots hard,gredy --rounds 1", "Did you mean 'greedy'"),
        ("--bots hard,hard,hard,hard --rounds 1 --set hand=15", "no card to turn up"),
        ("--bots hard,cmd:true --rounds 1 --save .", "'cmd:true' exited"),
        ("--bots hard,cmd:true --rounds 1 --scheduler unused", "only on this machine"),
        ("--bots hard,hard --rounds 1 --scheduler unused --workers 2", "cannot go with"),
        ("--bots hard,hard --rounds 1 --scheduler nonsense://", "cluster at nonsense:// failed"),
        (f"--bots hard,hard --rounds 1 --save {__file__}", "Cannot save to"),
    ],
)
def test_a_bad_request_names_its_cause(line, complaint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    refused = simulate(line)
    assert refused.exit_code == 1
    assert complaint in refused.output


def test_a_stopped_run_equals_a_shorter_one():
    stop = Event()
    job = job_of("greedy,random", 10**9)
    cut = run_locally(job, stop=stop, progress=lambda done: done > 1000 and stop.set())
    assert cut.is_partial
    assert cut.tally == run_locally(job_of("greedy,random", cut.tally.games)).tally


@pytest.mark.slow
def test_ctrl_c_prints_the_result_so_far(tmp_path):
    line = f"simulate --bots greedy,random --rounds 1000000000 --json --save {tmp_path}"
    command = [sys.executable, "-m", "eights", *line.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while process.poll() is None and not any(tmp_path.iterdir()):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        found = json.load(process.stdout)
    assert (process.returncode, found["interrupted"]) == (130, True)
    assert found["rounds"] == len(list(tmp_path.iterdir())) > 0


@pytest.mark.slow
def test_a_cluster_gives_the_same_result_even_when_a_worker_is_killed(tmp_path):
    from distributed import LocalCluster

    job = job_of("hard,greedy", 200_000)
    expected = run_locally(job).tally
    options = {"dashboard_address": None, "host": "127.0.0.1", "local_directory": tmp_path}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        victim, killed_at = cluster.workers[0].process.process, []

        def kill_part_way(done):
            if done > 1000 and not killed_at:
                victim.kill()
                killed_at.append(done)

        with cluster_pool(job, cluster.scheduler_address) as pool:
            assert run(job, pool, progress=kill_part_way).tally == expected
        assert killed_at[0] < job.games / 2
        assert victim.exitcode == -signal.SIGKILL

        line = "--bots expert,greedy --rounds 1 --set hand=2 --seed 1"
        remote = f"{line} --scheduler {cluster.scheduler_address} --save {tmp_path / 'saved'}"
        assert result(remote) == result(line)
        assert load(tmp_path / "saved" / "round-1.json").game_over
