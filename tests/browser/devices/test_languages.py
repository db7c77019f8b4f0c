"""Each person reads the page in their own language."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import HOST, deal, play_to_the_end
from tests.browser.screens import CUT_OFF, every_screen
from tests.pseudo import write_pseudo
from tests.server.process import serve

ALL_TEXT = """() => {
  const page = document.body.cloneNode(true);
  for (const part of page.querySelectorAll("noscript, code, kbd, .table-code")) part.remove();
  const texts = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  const found = [document.title];
  while (texts.nextNode()) found.push(texts.currentNode.data);
  for (const name of ["aria-label", "title", "alt", "placeholder"])
    for (const part of page.querySelectorAll(`[${name}]`)) found.push(part.getAttribute(name));
  return found.join(" ");
}"""
NAMES = {"Eights", "Bot", "ABC", "kaj"}  # The last is Esperanto's "and".


@pytest.fixture
def pseudo_server(tmp_path, monkeypatch):
    """It also speaks "eo", in which every letter is accented and every sentence longer."""
    write_pseudo(tmp_path)
    monkeypatch.setenv("EIGHTS_TRANSLATIONS", str(tmp_path))
    with serve(tmp_path, deals=[]) as server:
        yield server


def test_no_screen_shows_english_or_cuts_a_long_translation(pseudo_server, new_player):
    base = f"http://{HOST}:{pseudo_server.port}/"
    north, west = (
        new_player(name, base=base, size=(360, 640), locale="eo").learn("eo")
        for name in ("Север", "Запад")
    )
    offered = north.context.request.get(f"{pseudo_server.url}/api/games").json()["presets"]
    spoken = north.context.request.get(f"{pseudo_server.url}/api/languages/eo").json()["languages"]
    titles = " ".join(entry["name"] for entry in offered + spoken)
    allowed = NAMES | set(re.findall(r"\w+", titles))
    english, cut = set(), set()
    for page in every_screen(pseudo_server, north, west):
        english |= set(re.findall(r"\b[A-Za-z]{3,}\b", page.evaluate(ALL_TEXT))) - allowed
        cut |= set(page.evaluate(CUT_OFF))
    assert (english, cut) == (set(), set())


def test_german_fits_the_narrowest_phone(server, new_player):
    north, west = (new_player(name, size=(320, 568), locale="de").learn("de") for name in "NW")
    screens = every_screen(server, north, west)
    assert {text for page in screens for text in page.evaluate(CUT_OFF)} == set()


def test_three_languages_play_a_whole_game_at_one_table(server, new_player):
    server.arrange(deal("QH JH", "AH KH", "2H 3H"))
    people = {code: new_player(code, locale=code).learn(code) for code in ("sv", "fr", "de")}
    host, *guests = people.values()
    link = host.sit_at({"rounds": 1})
    for guest in guests:
        guest.join(link)
    host.page.locator(".lobby-footer .button").click()
    expect(host.card("QH")).to_have_accessible_name(re.compile("hjärter", re.IGNORECASE))
    expect(people["fr"].card("KH")).to_have_accessible_name(re.compile("roi", re.IGNORECASE))
    play_to_the_end(*people.values())
    expect(people["fr"].page.locator(".leftovers .card-chip").filter(has_text="R")).to_be_visible()
    endings = {person.page.locator(".results h2").inner_text() for person in people.values()}
    assert len(endings) == 3
    for code, person in people.items():
        assert person.word("Rematch") != "Rematch"
        expect(person.page.locator("html")).to_have_attribute("lang", code)


def test_the_language_changes_without_a_reload_and_is_remembered(server, new_player):
    server.arrange(deal("6C 2H", "3C KS"))
    north = new_player()
    north.sit_at("vandatta", bots=["greedy"])
    north.page.evaluate("window.isSamePage = true")
    north.await_turn()
    north.tap("6C"), north.click("Last turn", "Menu", "Settings")
    north.context.set_offline(True)
    north.page.get_by_label("Language").select_option("cs")
    north.sees("The server cannot be reached.")
    north.holds(2)
    north.context.set_offline(False)
    north.learn("cs").sees("Your turn")
    for chosen in (north.card("6C"), north.page.locator(".actions .call")):
        expect(chosen).to_have_attribute("aria-pressed", "true")
    assert north.page.evaluate("[window.isSamePage, document.documentElement.lang]") == [True, "cs"]
    north.open().page.reload()
    expect(north.page.get_by_role("radio", name="Prší")).to_be_checked()
