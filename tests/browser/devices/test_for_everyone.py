"""Small screens, screen readers, colour, sound and hostile names."""

import pytest
from playwright.sync_api import expect

from eights.engine.cards import STANDARD_DECK
from tests.browser.player import deal
from tests.browser.screens import CUT_OFF, every_screen

MARKUP = "<img src=x onerror=a()>"
# The square of each control that a finger can hit: inside the window and not under anything else.
TOO_SMALL = """() => [...document.querySelectorAll(".game-table :is(a, button)")]
  .filter((control) => control.checkVisibility())
  .filter((control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const points = control.matches(".held")
      ? [[x + 1, y + 1], [x + 43, y + 43]]
      : [[x + width / 2, y + height / 2]];
    const isHit = (point) => control.contains(document.elementFromPoint(...point));
    return width < 44 || height < 44 || !points.every(isHit);
  })
  .map((control) => control.ariaLabel ?? control.textContent)"""
COUNT_TONES = """
  window.tones = 0;
  OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => window.tones++;
"""


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_thirty_cards_and_ten_players_fit_a_small_phone(server, new_player):
    cards = [*STANDARD_DECK, *(card for card in STANDARD_DECK if card != "6H")]
    hands = [cards[:30], *(cards[30 + seat * 7 :][:7] for seat in range(9))]
    server.arrange(deal(*map(" ".join, hands), stock=" ".join(cards[93:])))
    north = new_player("W" * 60, size=(360, 640))
    table = north.sit_at("vandatta-traditional", bots=["greedy"] * 7, start=False)
    for name in (MARKUP, "M" * 60):
        north.post(f"api/tables/{table.rpartition('/')[2]}/seats", {"name": name})
    north.sees(MARKUP)
    assert not scrolls_sideways(north.page)
    north.click("Deal to 10 players")
    north.holds(30)
    expect(north.seat(8)).to_contain_text(MARKUP)
    expect(north.page.locator("img")).to_have_count(0)
    for width, height in ((360, 640), (390, 844), (844, 390), (1280, 720)):
        north.page.set_viewport_size({"width": width, "height": height})
        north.page.wait_for_function(f"() => !({TOO_SMALL})().length")
        assert not scrolls_sideways(north.page)
        for seat in range(10):
            expect(north.seat(seat)).to_be_in_viewport(ratio=0.99)


def test_an_update_keeps_the_focus_the_selection_and_what_is_being_typed(server, new_player):
    server.arrange(deal("6C 6S 2H KD", "3C KC", "4C QC"))
    north, south, west = new_player(), new_player("South"), new_player()
    link = north.sit_at("vandatta")
    name = west.open(link).page.get_by_label("Your name")
    name.fill("We")
    north.page.get_by_label("Turn timer").focus()
    south.join(link)
    north.sees("South")
    west.sees("South")
    expect(north.page.get_by_label("Turn timer")).to_be_focused()
    expect(name).to_be_focused()
    expect(name).to_have_value("We")

    north.click("Add a bot", "Deal to 3 players")
    north.await_turn()
    north.tap("6S", "6C")
    south.page.close()
    expect(north.seat(1)).to_contain_text("Away")
    expect(north.card("6C")).to_be_focused()
    north.click("Play 2")
    north.sees_top("6C")


def test_colours_and_sound_follow_the_settings(server, new_player):
    server.arrange(deal("2H 3H 6C KD QS", "4H 9H 2S"))
    north = new_player()
    north.page.add_init_script(COUNT_TONES)
    north.sit_at(bots=["greedy"])

    def colours(selector, property):
        read = f"all => all.map(element => getComputedStyle(element).{property})"
        return set(north.page.locator(selector).evaluate_all(read))

    north.play("2H")
    north.sees_top("9H")
    assert north.page.evaluate("tones") > 0
    assert len(colours(".held .card", "color")) == 2
    light = colours("body", "backgroundColor")
    with north.menu("Settings") as settings:
        settings.get_by_role("switch", name="Sound").uncheck()
        settings.get_by_role("switch", name="Four-colour deck").check()
        settings.get_by_role("radio", name="Dark").check()
    north.page.reload()
    north.holds(4)
    assert len(colours(".held .card", "color")) == 4
    assert colours("body", "backgroundColor") != light
    north.play("3H")
    north.sees_top("4H")
    assert north.page.evaluate("tones") == 0


def test_ten_long_names_leave_the_turn_the_last_move_and_the_counts_readable(server, new_player):
    hands = [f"{rank}H {rank}C" for rank in (*"234579JQK", "10")]
    server.arrange(deal(*hands, stock="3D 4D 5D"))
    name = "Wwwwwwwwww Mmmmmmmmmm"
    north = new_player(name, size=(360, 640))
    table = north.sit_at("vandatta-traditional").rpartition("/")[2]
    for _ in range(9):
        north.post(f"api/tables/{table}/seats", {"name": name})
    north.click("Deal to 10 players")
    north.play("2H", call=True)
    expect(north.page.locator(".prompt-text b")).to_contain_text(" 2's turn")
    expect(north.seat(1).locator(".seat-tag")).to_have_text("Away")
    assert north.page.evaluate(CUT_OFF) == []
    for seat in range(10):
        tag = north.seat(seat).locator(".seat-tag").bounding_box()
        count = north.seat(seat).locator(".seat-count").bounding_box()
        assert tag["y"] + tag["height"] <= count["y"]


@pytest.mark.parametrize(("scheme", "size"), [("light", (360, 640)), ("dark", (1280, 800))])
def test_axe_finds_no_violation_on_any_screen(server, new_player, axe, scheme, size):
    north, west = (new_player(size=size, color_scheme=scheme) for _ in range(2))
    for page in every_screen(server, north, west):
        axe(page)
        assert not scrolls_sideways(page)
