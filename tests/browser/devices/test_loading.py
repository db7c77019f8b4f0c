"""What the page costs to load, where it can be served from, and what it asks of a browser."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.browser.devices.home_network import COMPUTER
from tests.browser.player import HOST, deal, play_to_the_end
from tests.nginx import behind_nginx
from tests.server.process import ROOT

BYTES_SENT = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
NESTED_ELEMENT_SELECTOR = re.compile(
    r"^ +(?!from |to )[a-z][^:;\n]*(:\S[^;\n]*)? \{$", re.MULTILINE
)


def test_the_first_screen_and_the_table_together_take_under_150_kb(new_player):
    north = new_player().open()
    north.sees("Play now")
    first_screen = north.page.evaluate(BYTES_SENT)
    north.click("Play now")
    north.holds(5)
    with_table = north.page.evaluate(BYTES_SENT)
    print(f"First screen: {first_screen / 1000:.0f} KB. With a table: {with_table / 1000:.0f} KB.")
    assert 0 < first_screen < with_table < 150_000


def test_a_whole_game_is_played_through_the_manuals_proxy(new_player, tmp_path):
    deals = [deal("6C 2C", "3C KS")]
    with behind_nginx(tmp_path, host=HOST, deals=deals) as (_, base):
        north, south = new_player("North", base=base), new_player("South", base=base)
        answers = []
        for player in (north, south):
            player.page.on("response", lambda answer: answers.append((answer.url, answer.status)))
        link = north.make_table()
        assert link.startswith(f"{base}#/t/")
        south.join(link)
        north.choose("Length of game", "1 round")
        north.click("Deal to 2 players")
        play_to_the_end(north, south)
        south.sees("North wins")
        south.page.get_by_role("link", name="Review").click()
        south.sees("Open another game")
        # A first visit has no profile to find.
        assert [
            (url, status) for url, status in answers if status >= 400 and "/me/session" not in url
        ] == []
        assert [url for url, _ in answers if not url.startswith((base, "data:"))] == []
        for path in ("metrics", "cards/metrics"):
            assert north.page.evaluate("path => fetch(path).then(r => r.status)", path) == 404


def test_an_invitation_made_at_localhost_opens_on_another_machine(chromium_path, tmp_path):
    unshare = ["unshare", "--net", "--map-root-user"]
    environment = os.environ | {"PATH": f"{os.environ['PATH']}:/usr/sbin"}
    if not shutil.which("ip", path=environment["PATH"]) or subprocess.call([*unshare, "true"]):
        pytest.skip("This test needs iproute2, and the right to make a network namespace.")
    script = [sys.executable, "-m", "tests.browser.devices.home_network", tmp_path, chromium_path]
    run = subprocess.run(
        [*unshare, *script], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert run.stdout.startswith(f"http://{COMPUTER}:")


def test_the_style_sheets_use_nothing_that_safari_16_5_would_drop():
    sheets = {path.name: path.read_text("utf-8") for path in ROOT.glob("src/eights/web/**/*.css")}
    assert "base.css" in sheets
    assert [name for name, text in sheets.items() if "light-dark(" in text] == []
    for name, text in sheets.items():
        # Directly inside an at-rule, a selector is not nested in another.
        rules = re.sub(r"^@.*?^\}", "", text, flags=re.MULTILINE | re.DOTALL)
        assert NESTED_ELEMENT_SELECTOR.search(rules) is None, f"{name}: start it with '& '"
