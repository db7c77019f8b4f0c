"""Making a move by touch and by keyboard, and what the table says about it."""

import json
import re

from playwright.sync_api import expect

from tests.browser.player import deal

COUNT_FLIGHTS = """
  window.flown = new Set();
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...details) {
    flown.add(this.querySelector("[data-card]")?.dataset.card ?? "back");
    return animate.apply(this, details);
  };
"""


def heads_up(server, new_player, rules, *hands, **options):
    """North against South, who has a seat and no browser, and so never moves."""
    server.arrange(deal(*hands, **options))
    north = new_player()
    table = north.sit_at(rules).rpartition("/")[2]
    north.post(f"api/tables/{table}/seats", {"name": "South"})
    north.click("Deal to 2 players")
    north.await_turn()
    return north


def selected(player):
    return player.page.locator('.held[aria-pressed="true"]')


def test_a_tap_selects_and_a_second_tap_plays(server, new_player):
    north = heads_up(server, new_player, "crazy-eights", "6C 2H KS", "3S")
    expect(north.page).to_have_title("● Your turn · Crazy Eights · Eights")
    assert north.card("6C").locator(".card").bounding_box()["y"] < (
        north.card("KS").locator(".card").bounding_box()["y"] - 10
    )
    north.card("6C").tap(position={"x": 20, "y": 20})
    north.card("2H").tap(position={"x": 20, "y": 20})
    expect(selected(north)).to_have_attribute("data-held", "2H")
    north.sees_top("6H")
    north.card("2H").tap(position={"x": 20, "y": 20})
    north.sees_top("2H")
    north.hears("You play the 2 of hearts.")
    expect(north.page).to_have_title("Crazy Eights · Eights")


def test_whatever_cannot_be_done_says_why(server, new_player):
    north = heads_up(server, new_player, "crazy-eights", "6C KS", "3S")
    north.tap("KS")
    north.sees("The King of spades does not match the 6 of hearts by suit or rank.")
    north.button("Draw").click(force=True)
    north.sees("You cannot draw while you have a card to play.")
    north.button("Pass").click(force=True)
    north.sees("You cannot pass while you have a card to play.")
    north.play("6C")
    north.tap("KS")
    expect(north.page.locator(".note")).to_contain_text("'s turn.")


def test_cancelling_the_suit_returns_the_card(server, new_player):
    north = heads_up(server, new_player, "crazy-eights", "8C 2D KD", "3S")
    north.tap("8C", "8C")
    north.click("Cancel")
    expect(selected(north)).to_have_count(0)
    north.holds(3)
    north.tap("8C", "8C")
    north.click("Diamonds 2 in hand")
    expect(north.page.locator("[data-named]")).to_have_text("Diamonds")


def test_a_stack_of_twins_can_be_rearranged_before_it_is_played(server, new_player):
    rules = {"extends": "vandatta", "two_decks_from": 2}
    north = heads_up(server, new_player, rules, "6C 6S 6S JD KD QD", "3S")
    north.tap("6C", "6S", "6C")
    expect(selected(north)).to_have_count(1)
    north.page.locator('[data-held="6S"]').last.click()
    north.tap("6C")
    north.click("Play 3")
    north.hears("You play the 6 of spades, the 6 of spades and the 6 of clubs.")


def test_the_assist_makes_the_call_in_the_same_message_as_the_play(server, new_player):
    north = heads_up(server, new_player, "vandatta", "8C 2D", "3S")
    sent = []
    north.page.on("websocket", lambda socket: socket.on("framesent", lambda f: sent.append(f)))
    with north.menu("Settings") as settings:
        settings.get_by_role("switch", name="for me").check()
    north.page.reload()
    north.play("8C", suit="Diamonds")
    north.holds(1)
    assert [json.loads(frame)["move"] for frame in sent if "move" in frame] == ["play 8C D call"]


def test_drawing_until_playable_stops_at_the_first_match(server, new_player):
    north = heads_up(server, new_player, "crazy-eights", "KS", "3S", stock="2C 3C 4H 5H")
    north.click("Draw until I can play")
    expect(north.card("4H")).to_have_attribute("data-playable", "")
    assert north.hand() == ["2C", "3C", "4H", "KS"]


def test_a_double_tap_on_draw_takes_one_card(server, new_player):
    north = heads_up(server, new_player, "vandatta", "2H KS", "3S")
    # With the clock stopped, the server's answer comes between the two taps however slow it is.
    north.page.clock.install(time=0)
    north.page.clock.pause_at(1)
    north.click("Draw")
    north.holds(3)
    north.await_turn()
    north.button("Draw").click(force=True)
    north.page.clock.resume()
    north.click("Pass")
    north.hears("You pass.")
    north.holds(3)


def test_special_cards_show_what_they_do_and_a_debt_pays_itself(server, new_player):
    server.arrange(deal("AH QH 9S", "2H 5C", "3H 4C"))
    north = new_player()
    north.sit_at("american-8", bots=["greedy", "greedy"])
    expect(north.card("QH")).to_contain_text("SKIP")
    north.tap("QH")
    expect(north.page.get_by_text("The next player misses a turn.")).to_be_in_viewport(ratio=1)
    north.click("Put the cards back")
    north.play("AH")
    expect(north.page.get_by_role("img", name="Play goes anticlockwise")).to_be_attached()
    north.hears("You draw the 3 of diamonds and the 4 of diamonds to pay the debt.")


def test_a_hint_selects_its_move_and_gives_the_reason_until_the_host_says_no(server, new_player):
    server.arrange(deal("6C 6S", "3S"))
    north = new_player()
    north.sit_at({"extends": "vandatta", "rounds": 1}, bots=["greedy"])
    north.ask_for_hint()
    north.sees("It goes out.")
    expect(selected(north)).to_have_count(2)
    with north.menu("Bot speed, timer and hints") as settings:
        settings.get_by_role("switch", name="Hints").uncheck()
    expect(north.button("Hint")).to_be_hidden()
    north.page.keyboard.press("ArrowRight")
    north.page.keyboard.press("Enter")
    north.sees("You win with 0 points.")


def test_the_suit_picker_remembers_the_suit_that_a_hint_named(server, new_player):
    server.arrange(deal("8C 2S 3S 4S", "2D KD"))
    north = new_player()
    north.sit_at(bots=["greedy"])
    north.ask_for_hint()
    suit = re.search(r"name (\w+)", north.page.locator(".note .hint").inner_text())[1]
    north.click("Play")
    advised = north.page.locator(".suit-picker button", has_text="Hint")
    expect(advised).to_be_focused()
    expect(advised).to_contain_text(suit, ignore_case=True)


def test_a_long_message_does_not_cover_the_pile(server, new_player):
    rules = {"extends": "vandatta", "cards": {"8": {"others_draw": 1, "reverse": True}}}
    north = heads_up(server, new_player, rules, "8C KD", "3S")
    north.page.set_viewport_size({"width": 360, "height": 520})
    for card in ("KD", "8C"):
        north.tap(card)
        pile = north.page.locator(".piles").bounding_box()
        assert north.page.locator(".note p").bounding_box()["y"] >= pile["y"] + pile["height"] - 1


def test_a_round_is_played_by_keyboard_alone(server, new_player):
    server.arrange(deal("8C 6D 6S", "KD QD 10C", stock="4D 2C"))
    north = new_player(size=(1280, 800), has_touch=False)
    north.sit_at("vandatta", bots=["greedy"])
    north.await_turn()

    def press(*keys):
        for key in keys:
            north.page.keyboard.press(key)

    press("d")
    north.holds(4)
    north.await_turn()
    press("ArrowRight", "Enter", "Enter", "Escape")
    expect(north.card("8C")).to_be_focused()
    press("Enter", "Enter", "d")
    north.sees_top("QD")
    north.await_turn()
    expect(north.card("4D")).to_be_focused()
    press("Space", "l", "Space")
    north.hears('You call "last turn".')
    north.sees_top("KD")
    north.await_turn()
    press("Enter", "ArrowRight", "Enter", "Enter")
    north.sees("You go out.")
    expect(north.page.get_by_role("list", name="Standings")).to_be_focused()
    press("Tab", "Enter")
    north.sees("Round 2 of 5")


def test_cards_fly_unless_motion_is_reduced(server, new_player):
    flights = {}
    for motion in ("no-preference", "reduce"):
        server.arrange(deal("6C 2H", "3S"))
        north = new_player(reduced_motion=motion)
        north.page.add_init_script(COUNT_FLIGHTS)
        north.sit_at(bots=["greedy"])
        north.play("2H")
        flights[motion] = north.page.evaluate("[...flown]")
    assert {"6C", "2H", "back"} <= set(flights["no-preference"])
    assert flights["reduce"] == []


def test_one_device_hides_each_hand_until_its_owner_asks(server, new_player):
    server.arrange(deal("6C 2H", "3C KS"))
    family = new_player().open()
    family.click("Pass and play")
    family.page.get_by_label("Player 2").fill("South")
    family.click("Deal")
    for name, hand in (("Player 1", ["6C", "2H"]), ("South", ["3C", "KS"])):
        expect(family.page.locator(".cover")).to_contain_text(name)
        assert family.hand() == []
        family.lift_cover()
        assert family.hand() == hand
        family.play(hand[0])
    family.page.reload()
    family.sees("Pass the device")
    assert family.hand() == []
