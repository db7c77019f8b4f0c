"""The workshop in a made-up language with long words, on a narrow phone."""

import json
import re

from playwright.sync_api import expect

from tests.browser.devices.test_languages import ALL_TEXT, NAMES, pseudo_server
from tests.browser.player import HOST
from tests.browser.screens import CUT_OFF
from tests.browser.workshop.steps import COMPILING_MS, upload
from tests.workshop.games import thrown_away_win

__all__ = ["pseudo_server"]


def every_screen(player):
    page = player.page

    def showing(selector):
        expect(page.locator(selector).first).to_be_visible(timeout=COMPILING_MS)
        page.evaluate("document.querySelectorAll('details').forEach((more) => more.open = true)")

    player.open("#/rules?preset=huit-americain")
    yield showing(".tile")
    page.locator(".tile").nth(1).click()
    yield showing("dialog .setting")
    player.click("Done", "Start from…")
    yield showing(".choice-grid")
    player.click("Close")
    for view, selector in [("How to play", ".side .how-to-play"), ("Balance", ".histogram")]:
        page.get_by_role("radio", name=player.word(view), exact=True).check()
        yield showing(selector)
    player.open("#/learn")
    yield showing(".lessons")
    player.open("#/learn/last-turn")
    yield showing(".guide .button")
    player.open("#/review")
    yield showing(".panel .spread")
    game = thrown_away_win() | {"players": ["Север", "Восток"]}
    upload(player, "Open a game’s file", json.dumps(game).encode())
    yield showing(".mistakes")


def test_no_screen_shows_english_or_cuts_a_long_translation(pseudo_server, new_player):
    base = f"http://{HOST}:{pseudo_server.port}/"
    player = new_player(base=base, size=(360, 640), locale="eo").learn("eo")
    games = player.context.request.get(f"{pseudo_server.url}/api/games").json()["presets"]
    titles = set(re.findall(r"[A-Za-z]+", " ".join(game["name"] for game in games)))
    allowed = NAMES | titles | {"Carte", "North", "South"}  # A call, and the lessons' players.
    english, cut = set(), set()
    for _ in every_screen(player):
        english |= set(re.findall(r"(?<![\w-])[A-Za-z]{3,}(?!\w)", player.page.evaluate(ALL_TEXT)))
        # The rule sheet is laid out beside the window, where it is not seen.
        player.page.evaluate("document.querySelector('.rule-sheet')?.remove()")
        cut |= set(player.page.evaluate(CUT_OFF))
    assert (english - allowed, cut) == (set(), set())
