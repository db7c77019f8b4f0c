"""Compiled code is cached wherever it can be, and the cache is never stale."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import eights

# The smallest entry point, which calls into another file.
PROBE = """
import numpy as np
from eights import Rules
from eights.kernel.simulation.bulk import seated
from eights.kernel.search.win_probability import Pace, chances_between_rounds as entry
from eights.kernel.rules.tables import table_for

at, chances = seated(["hard"] * 2), np.zeros(2)
at["active"], at["totals"][0, 1] = 3, 50
entry(table_for(Rules.preset("vandatta"), 2), at, 0, Pace(1.0, 1.0), chances)
print("loaded" if entry.stats.cache_hits else "compiled", chances.argmax())
"""


@pytest.fixture
def install(tmp_path):
    source, ignored = Path(eights.__file__).parent, shutil.ignore_patterns("__pycache__", "web")
    return shutil.copytree(source, tmp_path / "eights", ignore=ignored)


def probe(install, home):
    places = {"PYTHONPATH": str(install.parent), "HOME": str(home), "XDG_CACHE_HOME": str(home)}
    environment = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    command = [sys.executable, "-c", PROBE]
    return subprocess.check_output(command, env=environment | places, text=True).strip()


def make_read_only(install):
    """A file in the cache folder's place stops even root, whom permissions do not."""
    (install / "kernel" / "search" / "__pycache__").touch()


def test_a_read_only_install_caches_in_the_users_folder_and_notices_any_edit(install, tmp_path):
    make_read_only(install)
    assert probe(install, tmp_path / "home") == "compiled 0"
    assert probe(install, tmp_path / "home") == "loaded 0"
    callee = install / "kernel" / "rules" / "game.py"
    callee.write_text(callee.read_text().replace("else -at.totals[seat]", "else at.totals[seat]"))
    assert probe(install, tmp_path / "home") == "compiled 1"


def test_with_nowhere_to_cache_the_kernel_still_runs(install, tmp_path):
    make_read_only(install)
    (tmp_path / "home").touch()
    assert probe(install, tmp_path / "home") == "compiled 0"


def test_making_a_bot_does_not_import_numba():
    script = "import sys, eights.bots as b; b.make_bot('expert'); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
