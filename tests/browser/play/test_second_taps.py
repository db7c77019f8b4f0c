"""A second tap, or a second press of a key, never reaches a control that has just appeared."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import deal


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def family(server, new_player):
    """North and South on one device, with North's cards on show."""
    server.arrange(deal("6C 6D 6S", "3C KS QS"))
    family = new_player()
    family.sit_at({"extends": "vandatta", "stacking": False}, guests=["South"], start=True)
    family.lift_cover()
    return family


def slide_with_a_finger(player, pixels):
    player.slide(*middle(player.button("Show my cards")), right=pixels)


def test_no_tap_lifts_the_cover_however_late_it_comes(server, new_player):
    server.arrange(deal("9C KC", "7S QH", pile="10H", stock="8S 9S"))
    family = new_player()
    family.sit_at("mau-mau", guests=["South"], start=True)
    family.lift_cover()
    family.click("Draw")
    family.sees("Pass the device to \u2068South")  # The game has passed for North.
    cover = family.page.locator(".cover").bounding_box()
    spots = [
        (cover["x"] + 20 + 50 * step, middle(family.button("Show my cards"))[1])
        for step in range(8)
    ]
    for spot in (middle(family.button("Show my cards")), *spots):
        family.page.touchscreen.tap(
            *spot
        )  # Each comes a second after the last, by the page's clock.
    slide_with_a_finger(family, 40)
    assert family.hand() == []

    slide_with_a_finger(family, 220)
    family.holds(2)


def test_a_tap_right_after_the_cover_lifts_is_not_swallowed(family):
    spot = middle(family.card("6D"))
    with family.hurried():
        family.page.touchscreen.tap(*spot), family.page.touchscreen.tap(*spot)
        slide_with_a_finger(family, 220)
        family.holds(3)
        family.page.touchscreen.tap(*spot)
        family.sees("does not match")


def test_a_key_lifts_it_only_after_a_tab(family):
    family.card("6D").focus()
    for _ in range(2):
        family.page.keyboard.press("Enter")
    family.sees("Pass the device")
    family.page.keyboard.press("Enter"), family.page.keyboard.press(" ")
    assert family.hand() == []
    family.page.keyboard.press("Tab"), family.page.keyboard.press("Enter")
    assert family.hand() == ["3C", "QS", "KS"]


def test_the_shown_hand_is_named_and_can_be_hidden_again(family):
    expect(family.page.locator(".prompt")).to_contain_text("North's turn")
    family.click("Hide my cards")
    assert family.hand() == []
    family.lift_cover()
    family.holds(3)


def test_a_call_after_the_play_is_refused_with_the_reason(family):
    family.play("6C")
    family.click("Last turn")
    family.sees("That did not count. Press “Last turn” on your turn, before you play.")
    expect(family.button("Last turn")).to_have_attribute("aria-pressed", "false")


def test_a_call_while_the_play_is_on_its_way_is_refused_too(family):
    family.tap("6C")
    buttons = family.page.locator(".actions :is(.call, .primary)")
    buttons.evaluate_all("([call, play]) => (play.click(), call.click())")
    family.sees("Pass the device")
    family.sees("That did not count.")


def test_two_taps_remove_one_bot(new_player):
    north = new_player(size=(1280, 900))
    north.sit_at(bots=["greedy"] * 3, start=False)
    spot = middle(north.button("Remove Bot 1"))
    with north.hurried():
        north.page.touchscreen.tap(*spot)
        north.sees("Deal to 3 players")
        north.page.touchscreen.tap(*spot)
    north.click("Add a bot")
    north.sees("Deal to 4 players")
    expect(north.button("Remove Bot 2")).to_be_visible()


def test_two_taps_on_allow_admit_one_latecomer(server, new_player):
    server.arrange(deal("6C 2H", "3C KS", "4C QS"))
    north = new_player()
    table = north.sit_at(bots=["greedy"] * 2).rpartition("/")[2]
    for seat, name in ((1, "East"), (2, "West")):
        north.post(f"api/tables/{table}/seats", {"name": name, "replace": seat})
    north.sees("East")
    expect(north.page.locator(".banner").get_by_role("timer")).to_contain_text("s")
    spot = middle(north.button("Allow"))
    with north.hurried():
        north.page.touchscreen.tap(*spot)
        expect(north.page.locator(".banner")).to_contain_text("West")
        north.page.touchscreen.tap(*spot)
    north.click("Decline")
    expect(north.page.locator(".banner")).to_have_count(0)
    expect(north.seat(1)).to_contain_text("East")
    expect(north.seat(2)).to_contain_text("Bot")


def test_the_key_that_names_diamonds_does_not_also_draw(server, new_player):
    server.arrange(deal("8C 2D JD", "KD 9S"))
    north = new_player()
    north.sit_at("vandatta", bots=["greedy"])
    north.await_turn()
    north.tap("8C", "8C")
    with north.hurried():
        north.page.keyboard.press("d")
        north.sees_top("KD")
        north.await_turn()
        north.page.keyboard.press("d")
    north.play("2D", call=True)
    north.hears("You play the 2 of diamonds.")
    expect(north.page.get_by_role("log")).not_to_contain_text("You draw")


def test_a_double_tap_does_not_close_the_sheet_that_it_opened(new_player):
    north = new_player().open()
    with north.hurried():
        north.button("Settings").dblclick()
    expect(north.page.get_by_role("dialog")).to_be_visible()
