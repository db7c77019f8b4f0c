"""What the page costs to load, and where it can be served from."""

import pytest

from tests.browser.player import deal

BYTES_SENT = """() => performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)"""


def test_the_first_screen_and_the_table_together_take_under_150_kb(new_player):
    north = new_player().open()
    north.click("Play now")
    north.holds(5)
    assert 20_000 < north.page.evaluate(BYTES_SENT) < 150_000
