"""The loud rules on the page."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import deal
from tests.server.process import eventually

LOUD = {"extends": "four-colours", "cut_in": True}


def seat_three(new_player, rules):
    north, east, south = map(new_player, ("North", "East", "South"))
    link = north.sit_at(rules)
    east.join(link), south.join(link)
    north.click("Deal to 3 players")
    return north, east, south


def test_a_catch_and_a_cut_in_are_one_tap_on_buttons_that_never_move(server, new_player, axe):
    server.arrange(deal("2H 3S", "2C 5C 6C", "2H 4C 7C"))
    north, east, south = seat_three(new_player, LOUD)
    south.holds(3)
    places = [south.button(name).bounding_box() for name in ("Catch", "Cut in", "Challenge")]
    north.play("2H")
    south.hears("You can catch \u2068North\u2069. You can cut in.")
    assert places == [
        south.button(name).bounding_box() for name in ("Catch", "Cut in", "Challenge")
    ]
    axe(south.page)
    east.await_turn()
    east.tap("2C")
    south.click("Catch")
    north.sees("South catches you! You draw yellow 3 and yellow 4 as a penalty.")
    expect(east.card("2C")).to_have_attribute("aria-pressed", "true")
    south.page.keyboard.press("x")
    east.sees("South cuts in!")
    north.await_turn()


@pytest.mark.parametrize(
    ("name", "keys", "news"),
    [("South", "ccx", "South cuts in!"), ("East", "ccd", "East draws")],
)
def test_a_move_need_not_wait_for_the_answer_to_a_catch(server, new_player, name, keys, news):
    server.arrange(deal("2H 3S", "2C 5C 6C", "2H 4C 7C"))
    north, catcher, lines = new_player("North"), new_player(name), []
    catcher.page.route_web_socket("**/socket", lambda line: lines.append(line.connect_to_server()))
    link = north.sit_at(LOUD)
    for guest in ("East", "South"):
        (catcher if guest == name else new_player(guest)).join(link)
    north.click("Deal to 3 players")
    north.play("2H")
    catcher.hears("You can catch")
    answers = []
    lines[-1].on_message(lambda message: answers.append(json.loads(message)["type"]))
    for key in keys:
        catcher.page.keyboard.press(key)
    north.hears(f"{name} catches you!")
    north.hears(news)
    # Playwright hands messages over only during its own calls.
    eventually(lambda: catcher.hand() and answers.count("done") == 2)
    assert "refused" not in answers


def test_the_call_button_saves_whoever_is_quick(server, new_player):
    server.arrange(deal("2H 3S", "2C 5C 6C", "9H 4C 7C"))
    north, east, _ = seat_three(new_player, LOUD)
    north.play("2H")
    east.sees("No call!")
    north.click("One card")
    expect(east.seat(0)).to_contain_text("One card")
    expect(east.button("Catch")).to_be_disabled()


def test_only_the_challenger_is_shown_the_cards(server, new_player):
    server.arrange(deal("XB 2H 3S", "4S 5C", "4C 7C"))
    north, east, south = seat_three(new_player, LOUD)
    north.play("XB", suit="S")
    east.sees("You owe 4: draw, or challenge")
    east.click("Challenge")
    east.sees("You challenge North, who had red 2 and blue 3. It was a bluff!")
    south.sees("East challenges North. It was a bluff!")
    assert "blue 3" not in south.page.content()


def test_a_run_is_tapped_in_order_and_ends_with_a_demand_and_a_swap(server, new_player, axe):
    server.arrange(deal("3H 4H 5H 9S", "KC KS", "QC QS QD"))
    rules = {"runs": True, "cards": {"5": {"demand": ["7", "9"], "hands": "swap"}}}
    north, east, _ = seat_three(new_player, rules)
    north.await_turn()
    north.tap("3H", "9S")
    north.sees("does not follow the 3 of hearts")
    north.tap("4H", "5H", "5H")
    axe(north.page)
    north.page.locator('[data-demand="9"]').click()
    north.page.locator('[data-swap="2"]').click()
    east.sees("Demand: 9"), north.sees_top("5H")
    assert north.hand() == ["QC", "QD", "QS"]


def test_whoever_is_out_keeps_watching(server, new_player):
    server.arrange(deal("3H", "4H", "9C 9S"))
    north, east, south = seat_three(new_player, "black-jack")
    north.play("3H")
    north.sees("You are out in place 1")
    east.play("4H")
    south.sees("Place 2")
    expect(south.page.locator(".standings .total b")).to_have_text(["0", "1", "2"])


def test_a_shared_phone_can_catch_and_says_that_it_cannot_cut_in(server, new_player):
    server.arrange(deal("2H 3S", "2C 5C 6C", "2H 4C 7C"))
    phone = new_player()
    phone.sit_at(LOUD, guests=["East", "South"], bots=[])
    phone.lift_cover()
    phone.play("2H")
    phone.button("Cut in: off").click(force=True)
    phone.sees("Cutting in is off on a shared device")
    phone.click("Catch")
    phone.sees("East catches North!")


def test_switches_change_the_game_that_is_dealt(new_player):
    north = new_player().open()
    north.choose_game("Four Colours")
    north.page.locator(".options").click()
    for label in ("Play on for places", "7 swaps and 0 moves hands", "Partners"):
        north.page.get_by_role("switch", name=label).check()
    expect(north.page.get_by_role("switch", name="Play on for places")).not_to_be_checked()
    north.click("Done")
    north.sees("Against 3 bots")
    north.click("Play now")
    north.sees("Partner")
    with north.menu("How to play") as help:
        expect(help).to_contain_text("A 7: you swap hands with a player of your choice.")


def test_the_page_checks_a_deal_in_which_hands_changed_places(new_player):
    north = new_player()
    cards = {rank: {"hands": "move"} for rank in ("A", "2", "3", "4", "5", "6", "7", "8", "9")}
    rules = {"extends": "four-colours", "cards": cards, "max_moves": 12, "missed_call": "penalised"}
    north.sit_at(rules, bots=["greedy", "greedy"], settings={"turn_seconds": 1})
    north.page.locator(".deal-check").get_by_text("checked").wait_for(timeout=60_000)
