"""The national games: jokers, calls, levels, halts and wins."""

import re

import pytest
from playwright.sync_api import expect

from eights import presets
from tests.browser.player import deal


def test_every_game_is_listed_and_the_last_played_come_first(new_player):
    north = new_player(size=(360, 560)).open()
    north.click(f"All {len(presets.NAMES)} games")
    rows = north.page.get_by_role("dialog").get_by_role("listitem")
    expect(rows).to_have_count(len(presets.NAMES))
    rows.filter(has_text="Prší").get_by_text("Czechia").click()
    expect(north.page.get_by_role("radio", name="Prší")).to_be_checked()
    expect(north.button("Play now")).to_be_in_viewport(ratio=1)
    north.click("Play now")
    north.sees("You: 0 wins")
    north.open().choose_game("Pesten")
    north.click("Play now")
    north.sees("Round 1")
    north.open()
    expect(north.page.locator(".games b")).to_have_text(["Pesten", "Prší", "Crazy Eights"])


def test_mau_mau_has_its_own_call_and_doubles_on_a_jack(server, new_player):
    server.arrange(deal("9H JC", "10H KS QS", pile="KH", stock="7D 8D 9D"))
    north = new_player()
    north.sit_at("mau-mau", bots=["greedy"])
    north.play("9H", call=True)
    north.hears('You call "Mau".')
    expect(north.seat(0)).to_contain_text("Mau")
    expect(north.button("Mau")).to_be_visible()
    north.play("JC", suit="Clubs")
    north.sees("The last card multiplies the points by 2.")
    north.sees("+14")


def test_anything_goes_on_a_joker_and_wins_are_counted_as_wins(server, new_player, axe):
    server.arrange(deal("XR 9C", "4C", stock="3D 4D 5D 6D 9D 10D"))
    north = new_player()
    north.sit_at("pesten", guests=["South"], start=True)
    north.lift_cover()
    expect(north.card("XR")).to_have_accessible_name(re.compile(r"^red joker, .*playable$"))
    north.play("XR", call=True)
    expect(north.button("Top card: red joker, +5, 5 cards owed")).to_be_visible()
    expect(north.page.get_by_text("Anything goes").filter(visible=True)).to_have_count(0)
    axe(north.page)
    north.lift_cover()
    north.click("Draw 5")
    north.sees("Anything goes")
    expect(north.button("Top card: red joker, +5, anything goes")).to_be_visible()
    north.play("4C")
    north.lift_cover()
    north.play("9C")
    rows = north.page.get_by_role("list", name="Standings").get_by_role("listitem")
    expect(rows.locator(".total")).to_have_text(["1win", "0wins"])
    expect(rows.last).not_to_contain_text("point")


def test_a_halt_is_answered_or_the_turn_is_missed(server, new_player, axe):
    server.arrange(deal("9H AS AC 7S", "AH KD 10D", pile="KH", stock="8C 9C 10C"))
    north = new_player(has_touch=False)
    north.sit_at("prsi", bots=["greedy"])
    north.play("9H")
    north.sees("Answer, or miss your turn")
    north.hears("Answer, or miss your turn.")
    expect(north.button("Miss my turn")).to_have_attribute("aria-disabled", "false")
    expect(north.page.locator("[data-playable]")).to_have_count(2)
    axe(north.page)
    north.page.keyboard.press("p")
    north.hears("You miss")
    expect(north.button("Pass")).to_be_visible()


def test_countdown_shows_each_level_and_the_cards_that_are_wild_now(server, new_player, axe):
    server.arrange(deal("8C", "3H KD QD", stock="7C 8D 4S 5S 9S 10S KS 3D 4D 5D"))
    north = new_player()
    north.sit_at("countdown", bots=["greedy"])
    expect(north.card("8C")).to_have_accessible_name("8 of clubs, wild at your level, playable")
    north.play("8C", suit="Hearts")
    north.holds(7)
    north.sees("Level 7")
    expect(north.seat(0)).to_have_accessible_name(re.compile("Level 7"))
    expect(north.seat(1)).to_contain_text("★8")
    expect(north.page.locator("[data-wild]")).to_have_attribute("data-held", "7C")
    expect(north.card("7C")).to_contain_text("WILD")
    expect(north.card("8D")).not_to_contain_text("WILD")
    axe(north.page)


def test_a_special_card_is_explained_the_first_time_it_matters(server, new_player):
    server.arrange(deal("9H 8H 8S JC 10S", "7H KD QD", pile="KH", stock="9C 10C KC QC"))
    north = new_player()
    north.sit_at("mau-mau", bots=["greedy"])
    tip = north.page.locator(".tip")
    for words in ("name the suit", "misses a turn"):
        expect(tip).to_contain_text(words)
        north.click("Got it")
    expect(tip).to_be_empty()
    north.play("9H")
    north.holds(6)
    expect(tip).to_contain_text("draws 2")
    north.click("Got it")
    north.sit_at("mau-mau", bots=["greedy"])
    north.await_turn()
    expect(tip).to_be_empty()


def test_under_colour_matching_both_suits_are_shown(server, new_player):
    server.arrange(deal("2D KS", "3S"))
    north = new_player()
    north.sit_at({"match_by": "colour"}, bots=["greedy"])
    expect(north.page.locator(".suit-to-follow .suit-symbol")).to_have_count(2)
    expect(north.button("Top card: 6 of hearts, diamonds or hearts match")).to_be_visible()


@pytest.mark.parametrize("size", [(390, 844), (320, 568), (740, 360)])
def test_a_tip_covers_neither_the_last_moves_nor_the_pile(server, new_player, size):
    server.arrange(deal("6C QD JD", "8C 9S 2H"))
    north = new_player(size=size)
    north.sit_at("vandatta", bots=["greedy"])
    north.play("6C")
    north.sees_top("8C")
    tip = north.page.locator(".tip > div").bounding_box()
    for part in (".last-moves p", ".pile .card"):
        box = north.page.locator(part).last.bounding_box()
        assert any(
            tip[at] + tip[length] <= box[at] or box[at] + box[length] <= tip[at]
            for at, length in (("x", "width"), ("y", "height"))
        ), part
