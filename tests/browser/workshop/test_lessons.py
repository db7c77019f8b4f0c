import pytest
from playwright.sync_api import expect

from tests.browser.workshop.steps import DESKTOP, PHONE, assert_fits


def follow(learner, link):
    learner.page.get_by_role("link", name=link).click()


def test_the_crazy_eights_lessons_lead_to_a_real_game(new_player):
    learner = new_player(size=PHONE).open()
    follow(learner, "Learn by playing")
    follow(learner, "Matching")
    learner.await_turn()
    learner.tap("KS")
    learner.sees("does not match the 6 of hearts")
    for card in ("9H", "KS", "4S"):
        learner.play(card)
    follow(learner, "Next: Drawing")
    learner.click("Draw until I can play")
    learner.sees("A heart at last.")
    for card in ("4H", "5S"):
        learner.play(card)
    follow(learner, "Next: Crazy 8s")
    learner.play("8C", suit="Spades")
    for card in ("QS", "5S"):
        learner.play(card)
    learner.click("Play Crazy Eights against bots")
    learner.page.wait_for_url("**/#/t/*")
    learner.open("#/learn")
    expect(learner.page.get_by_role("img", name="Done")).to_have_count(3)


def test_the_vandatta_lessons_teach_stacks_aces_eights_and_the_call(new_player):
    learner = new_player(size=PHONE).open("#/learn/stacks")
    learner.play("6H", "6S", "6C")
    learner.play("9C", "9D")
    follow(learner, "Next: Aces")
    learner.play("AH")
    learner.sees("North drew, and you go again.")
    learner.play("7H")
    follow(learner, "Next: Wild 8s")
    learner.play("8D", suit="Spades")
    follow(learner, "Next: Last turn")
    learner.play("9H")
    learner.sees("That is allowed too.")
    learner.click("Try again")
    learner.play("9H", call=True)
    learner.play("4D", "4S")
    learner.sees("You went out!")


def test_show_me_and_the_keyboard_are_enough(new_player):
    learner = new_player(size=DESKTOP, has_touch=False).open("#/learn/last-turn")
    for step in (1, 2):
        learner.sees(f"Step {step} of 2")
        learner.button("Show me").press("Enter")
        if step == 1:
            learner.page.keyboard.press("l")
        learner.page.keyboard.press("Enter")
    expect(learner.button("Play Vandatta against bots")).to_be_focused()


@pytest.mark.parametrize("size", [(740, 340), (360, 560)])
def test_a_small_screen_shows_the_guide_the_hand_and_the_controls(new_player, size):
    learner = new_player(size=size).open("#/learn/last-turn")
    learner.await_turn()
    for part in (learner.button("Show me"), learner.card("9H"), learner.button("Draw")):
        expect(part).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_the_lessons_fit_and_are_accessible(new_player, axe, size, scheme):
    learner = new_player(size=size, color_scheme=scheme).open("#/learn")
    learner.sees("Wild 8s")
    assert_fits(learner)
    axe(learner.page)
    follow(learner, "Wild 8s")
    learner.await_turn()
    assert_fits(learner)
    axe(learner.page)
    learner.play("8D", suit="Spades")
    learner.sees("Next: Last turn")
    axe(learner.page)
