import json
import os
import subprocess
import sys

import pytest

import eights
from tests.support import record, run_eights


def test_version():
    assert run_eights("--version").stdout == f"eights {eights.__version__}\n"


def test_starting_up_imports_nothing_heavy():
    listing = [sys.executable, "-c", "import sys, eights.cli; print(*sys.modules)"]
    modules = set(subprocess.check_output(listing, text=True).split())
    assert not modules & {"numba", "numpy", "textual", "fastapi", "sqlalchemy"}


def test_rules_list_and_show():
    assert "vandatta-traditional" in run_eights("rules", "list").stdout
    assert "cannot be played on an Ace" in run_eights("rules", "show", "Vandatta").stdout
    shown = run_eights("rules", "show", "vandatta", "--set", "rounds=3", "--json").stdout
    assert json.loads(shown)["rounds"] == 3


def test_rules_check(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text('name = "[bold]Ours"')
    good = run_eights("rules", "check", path)
    assert good.returncode == 0
    assert "[bold]Ours" in good.stdout
    path.write_text("hnad = 3")
    bad = run_eights("rules", "check", path)
    assert (bad.returncode, bad.stderr) == (1, f"{path}: hnad: unknown key. Did you mean 'hand'?\n")


def test_replay_reports_every_file_in_order(tmp_path):
    (tmp_path / "bad.json").write_text(json.dumps(record("2H", "KC", moves=["pass"])))
    (tmp_path / "good.json").write_text(json.dumps(record("2H", "KC")))
    result = run_eights("replay", "bad.json", "gone.json", "good.json", "--json", cwd=tmp_path)
    bad, gone, good = map(json.loads, result.stdout.splitlines())
    assert result.returncode == 1
    assert bad == {
        "file": "bad.json",
        "error": "You cannot pass while you have a card to play.",
        "round": 1,
        "move": 1,
        "code": "refusal.pass_playable",
        "params": {},
    }
    assert set(gone) == {"file", "error", "code", "params"}
    assert (good["file"], good["hands"]) == ("good.json", [["2H"], ["KC"]])


def test_replay_tells_a_person_the_game(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(record("2H", "KC", rounds=1, moves=["play 2H"])))
    told = run_eights("replay", path).stdout
    assert all(words in told for words in ("East   K♣", "North plays 2♥.", "North wins with 0"))


def test_check_warns_of_a_key_that_does_nothing_and_still_passes(tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "american-8"\ncards.Q.answerable = true')
    result = run_eights("rules", "check", "ours.toml", cwd=tmp_path)
    assert result.returncode == 0
    assert "warning: cards.Q.answerable:" in result.stdout and "answered_by" in result.stdout


@pytest.mark.parametrize(
    ("command", "words"),
    [("replay game.json", "plays the 2 of hearts"), ("rules show prsi", "The deck has 32 cards")],
)
def test_output_in_a_windows_code_page_stays_readable(command, words, tmp_path):
    game = record("2H 3C", "KC", moves=["play 2H"]) | {"players": ["Řehoř", "East"]}
    (tmp_path / "game.json").write_text(json.dumps(game))
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = run_eights(*command.split(), cwd=tmp_path, env=environment, encoding="cp1252")
    assert (result.returncode, result.stderr) == (0, "")
    assert words in result.stdout
