"""Compiled code is cached wherever it can be, the cache is never stale, and nobody waits for it."""

import ast
import os
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

import numba
import numpy as np
import pytest

import eights
from eights.kernel import numba_backend
from eights.kernel.bits import count, lowest
from eights.kernel.compiling import compiled, entry_point

# A small entry point that calls into another file. It is saved as a module of the kernel.
PROBE = """
from eights.kernel.compiling import calling_on_compile, entry_point
from eights.kernel.layout import Position, RuleTables
from eights.kernel.records import blank
from eights.kernel.rules.scoring import standing

@entry_point
def first_standing(rules, position):
    return standing(rules, position, 0)

position, how = blank(Position), []
position["totals"] = 50
with calling_on_compile(lambda: how.append("compiled")):
    found = first_standing(blank(RuleTables), position)
print(*how or ["loaded"], found)
"""
SOURCE = Path(eights.__file__).parent


@pytest.fixture
def read_only_install(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "web", "server", "terminal")
    install = shutil.copytree(SOURCE, tmp_path / "eights", ignore=ignored)
    (install / "kernel" / "probe.py").write_text(PROBE)
    # A file in the cache folder's place stops even root, whom permissions do not.
    (install / "kernel" / "__pycache__").touch()
    return install


def python(script, **places):
    environment = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    environment |= {name: str(place) for name, place in places.items()}
    return subprocess.check_output(
        [sys.executable, "-c", script], env=environment, text=True
    ).strip()


def probe(install, home):
    script = "import eights.kernel.probe"
    return python(script, PYTHONPATH=install.parent, HOME=home, XDG_CACHE_HOME=home)


@pytest.mark.slow
def test_a_read_only_install_caches_in_the_users_folder_and_notices_any_edit(
    read_only_install, tmp_path
):
    assert probe(read_only_install, tmp_path / "home") == "compiled -50"
    assert probe(read_only_install, tmp_path / "home") == "loaded -50"
    callee = read_only_install / "kernel" / "rules" / "scoring.py"
    callee.write_text(callee.read_text().replace("else -position.totals", "else position.totals"))
    assert probe(read_only_install, tmp_path / "home") == "compiled 50"


@pytest.mark.slow
def test_with_nowhere_to_cache_the_kernel_still_runs(read_only_install, tmp_path):
    (tmp_path / "home").touch()
    assert probe(read_only_install, tmp_path / "home") == "compiled -50"


def test_compiled_code_takes_no_constant_from_outside_the_caches_key():
    """The key covers the kernel's source, so the engine's numbers must come through the tables."""
    checked = 0
    for file in (SOURCE / "kernel").rglob("*.py"):
        nodes = ast.walk(ast.parse(file.read_bytes()))
        imports = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
        if "eights.kernel.compiling" in imports or file.name == "layout.py":
            ours = {name for name in imports if name.startswith("eights")}
            assert all(name.startswith("eights.kernel") for name in ours), file
            checked += 1
    assert checked > 15


@compiled
def _bits_and_place(bits):
    return count(bits), lowest(bits)


@compiled
def _allocating(size):
    return np.zeros(size).sum()


def test_the_private_parts_of_numba_still_do_what_the_backend_needs():
    @entry_point
    def entry(bits):
        return _bits_and_place(bits)

    assert entry(0b101000) == _bits_and_place(0b101000) == (2, 3)
    # A helper is left as LLVM code, and not assembled on its own.
    helper = numba_backend._compile(_bits_and_place, False, (numba.int64,))
    assert helper.entry_point is None
    assert isinstance(helper.library, numba_backend._LinkOnlyLibrary)
    for method in ("_optimize_functions", "_optimize_final_module", "_finalize_final_module"):
        assert hasattr(numba.core.codegen.JITCodeLibrary, method)
    with pytest.raises(numba.TypingError, match="zeros"):
        numba_backend._compile(_allocating, False, (numba.int64,))


def _walk(start, stop, step):
    digits, lowest_seen, highest_half = 0, 99, -99.0
    for number in range(start, stop, step):
        digits = 10 * digits + number % 10
        lowest_seen, highest_half = min(lowest_seen, 3, number), max(number / 2, highest_half, 1)
    return digits, lowest_seen, highest_half


def test_ranges_and_extremes_compile_to_what_python_does():
    walk = entry_point(_walk)
    for bounds in product(range(-4, 5), range(-4, 5), (-3, -1, 1, 2)):
        assert walk(*bounds) == _walk(*bounds)


PLAY = """
import sys
from random import Random
from eights import Game, bots
from eights.analysis.hints import hint

def play(choose):
    game = Game("pesten", ["North", "South"], seed=1)
    while not game.round_over:
        game.move(choose(game.view(game.turn), Random(0)))
"""


def test_hard_and_bots_without_search_never_import_numba():
    script = """
for bot in (bots.make_bot("hard"), bots.make_bot("expert", 0), bots.make_bot("master", 0)):
    play(bot)
play(lambda view, rng: hint(view, rng, 0).move)
print("numba" in sys.modules)
"""
    assert python(PLAY + script) == "False"


@pytest.mark.slow
def test_with_an_empty_cache_play_goes_on_while_the_kernel_compiles(tmp_path):
    script = """
bots.warm_up_in_background()
play(lambda view, rng: bots.make_bot("expert", bots.is_ready())(view, rng))
print(bots.is_ready())
"""
    assert python(PLAY + script, NUMBA_CACHE_DIR=tmp_path) == "False"


@pytest.mark.slow
def test_after_warming_up_nothing_is_left_to_load():
    script = """
from eights.analysis import balance, review
from eights.engine.record import to_record
from eights.kernel import numba_backend

bots.warm_up()
del numba_backend.load
for level in bots.LEVELS:
    play(bots.make_bot(level, 0.01))
game = Game("prsi", ["North", "South"], seed=1)
while not game.round_over:
    game.move(game.legal_moves()[0])
review.review(to_record(game)), balance.balance(game.rules, 2)
print(bots.is_ready())
"""
    assert python(PLAY + script) == "True"
