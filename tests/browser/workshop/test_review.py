import json
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from eights import load
from eights.engine.cards import RANKS
from tests.browser.player import deal
from tests.browser.workshop.steps import (
    DESKTOP,
    PHONE,
    assert_fits,
    await_analysis,
    download,
    shared_link,
    upload,
)
from tests.server.process import eventually
from tests.support import record
from tests.workshop.games import passing_game, thrown_away_win


def open_file(player, game):
    upload(player.open("#/review"), "Open a game’s file", json.dumps(game).encode())
    return player


def arrange_review(player, chances, accuracy=(None, None), mistakes=()):
    review = json.dumps({"chances": chances, "accuracy": accuracy, "mistakes": mistakes}) + "\n"
    player.page.route("**/review?*", lambda route: route.fulfill(body=review))


def expect_hands(player, *hands):
    for seat, hand in enumerate(hands):
        cards = player.page.locator(".open-hand").nth(seat).get_by_role("img")
        expect(cards).to_have_count(len(hand))
        for place, name in enumerate(hand):
            expect(cards.nth(place)).to_have_accessible_name(name)


def test_a_finished_game_is_reviewed_shared_downloaded_and_opened_again(new_player, server):
    server.arrange(deal("6S 6C", "9S"))
    north = new_player("North", size=PHONE)
    north.sit_at({"extends": "vandatta", "rounds": 1, "call_at": 0}, bots=["greedy"])
    north.play("6S")
    north.page.locator("a[href^='#/review/table']").click()
    expect_hands(north, ["6 of clubs", "6 of spades"], ["9 of spades"])
    await_analysis(north, "Costliest moves")
    expect(north.page.locator(".plot polyline")).to_have_count(2)
    north.click("Next move")
    north.sees("North plays 6♠.")
    link, file = shared_link(north), download(north, "Download")
    north.click("Show the answer")
    north.sees("Better: play 6")
    expect(north.page.locator("[data-better]")).to_have_count(2)

    friend = new_player().open(link)
    expect_hands(friend, ["6 of clubs"], ["9 of spades"])
    assert load(file).winners == (1,)
    upload(friend, "Open another game", file.read_bytes())
    friend.sees("Round 1, the deal")
    friend.page.reload()
    friend.sees("Round 1, the deal")


def test_a_mistake_is_tried_again_with_only_its_players_cards_in_sight(new_player):
    viewer = open_file(new_player(size=PHONE), thrown_away_win())
    await_analysis(viewer, "Costliest moves")
    expect(viewer.page.locator(".accuracy b")).to_have_text(["0%", "100%"])
    viewer.click("Try again")
    board = viewer.page.locator(".board")
    expect(board.get_by_role("img", name="9 of spades")).to_have_count(0)
    expect(board).not_to_contain_text("Better")
    board.get_by_role("button", name="Play the 6 of spades", exact=True).click()
    viewer.sees("That is the move from the game.")
    board.get_by_role("button", name="Play the 6 of spades and").click()
    expect(board.locator("[data-verdict=good]")).to_have_count(1)
    board.get_by_role("button", name="Show the answer").click()
    expect(board.get_by_role("img", name="9 of spades")).to_be_visible()


def test_pins_of_mistakes_in_a_row_do_not_cover_one_another(new_player):
    viewer = new_player(size=PHONE)
    line = [{"round": round, "move": 2, "chances": [0.5, 0.5]} for round in (1, 40)]
    words = dict.fromkeys(("played", "best", "spoken", "reason"), "pass")
    slip = {"move": 1, "seat": 1, "loss": 0.1, "round_loss": 0.2, "cards": [], **words}
    mistakes = [slip | {"round": round} for round in range(36, 41)]
    arrange_review(viewer, line, accuracy=[1, 0], mistakes=mistakes)
    open_file(viewer, passing_game(40))
    expect(viewer.page.locator(".plot .pin")).to_have_count(5)
    for marks in (".plot .pin", ".plot .round-mark"):
        boxes = [mark.bounding_box() for mark in viewer.page.locator(marks).all()]
        assert all(one["x"] + one["width"] <= other["x"] for one, other in pairwise(boxes))
    assert_fits(viewer)


def test_the_replay_runs_by_keyboard_and_by_itself_and_speaks(new_player):
    viewer = open_file(new_player(size=DESKTOP), thrown_away_win())
    viewer.sees("Round 1, the deal")
    viewer.page.keyboard.press("ArrowRight")
    expect(viewer.page.get_by_role("log")).to_contain_text("North plays the 6 of spades.")
    viewer.page.keyboard.press("ArrowLeft")
    viewer.sees("Round 1, the deal")
    viewer.click("Play the replay")
    viewer.sees("East goes out.")
    expect(viewer.button("Play the replay")).to_be_visible()


def test_a_long_game_can_be_followed_to_its_end(new_player):
    viewer = new_player()
    viewer.page.route("**/review?*", lambda route: route.abort())
    open_file(viewer, passing_game(400)).page.get_by_role("slider").press("End")
    viewer.sees("Round 400, move 2")
    expect(viewer.page.locator(".ending")).to_contain_text("North wins with 800 points.")


def test_between_two_sampled_points_the_legend_reads_off_the_line(new_player):
    viewer = new_player()
    ends = [{"round": 1, "move": move, "chances": [c, 1 - c]} for move, c in [(0, 0.2), (2, 0.6)]]
    arrange_review(viewer, ends)
    open_file(viewer, passing_game(1))
    expect(viewer.page.locator(".chances .legend b")).to_have_text(["20%", "80%"])
    viewer.click("Next move")
    expect(viewer.page.locator(".chances .legend b")).to_have_text(["≈ 40%", "≈ 60%"])


def test_the_chart_takes_a_tap_after_a_flick_and_lets_the_page_scroll(new_player):
    viewer = new_player(size=PHONE)
    ends = [{"round": round, "move": 2, "chances": [0.5, 0.5]} for round in (1, 40)]
    arrange_review(viewer, ends)
    plot = open_file(viewer, passing_game(40)).page.locator(".plot")
    plot.scroll_into_view_if_needed()
    box = plot.bounding_box()
    x, y = box["x"] + 40, box["y"] + box["height"] / 2
    plot.evaluate("plot => { window.taps = 0; plot.onclick = () => taps++ }")
    for _ in range(3):
        viewer.slide(x, y, right=180)
        viewer.page.touchscreen.tap(x, y)
    viewer.page.wait_for_function("() => taps === 3")
    viewer.slide(x, y, down=100)
    eventually(lambda: plot.bounding_box()["y"] > box["y"] + 50)


def test_a_file_of_the_other_kind_is_named_as_that(new_player):
    viewer = new_player().open("#/review")
    upload(viewer, "Open a game’s file", b'extends = "vandatta"\n')
    viewer.sees("This is a rules file, not a saved game.")
    upload(viewer.open("#/rules"), "Import", json.dumps(thrown_away_win()).encode())
    viewer.sees("This is a saved game, not a rules file.")


def test_progress_is_shown_and_a_review_that_breaks_off_can_be_tried_again(new_player):
    viewer = new_player()
    waiting = []
    viewer.page.route("**/review?*", lambda route: waiting.append(route), times=1)
    with viewer.page.expect_request("**/review?*"):
        open_file(viewer, thrown_away_win())
    viewer.sees("Starting the review…")
    bar = viewer.page.get_by_role("progressbar", name="Review").element_handle()
    waiting[0].fulfill(body='{"done": 1, "total": 4}\n{"do')
    viewer.sees("The connection was lost")
    assert bar.evaluate("bar => bar.value") == 0.25
    viewer.click("Try again")
    await_analysis(viewer, "Costliest moves")


def test_a_damaged_link_or_file_is_explained_and_the_open_game_stays(new_player):
    viewer = open_file(new_player(), thrown_away_win())
    link = shared_link(viewer)
    upload(viewer, "Open another game", json.dumps(record("2S", "3S", moves=["pass"])).encode())
    viewer.sees("Round 1, move 1: You cannot pass")
    expect_hands(viewer, ["6 of clubs", "6 of spades"])
    viewer.open(link[:-9]).sees("This link is damaged or cut short.")
    viewer.open("#/review/table/gone").sees("There is no such table.")
    expect(viewer.button("Open a game’s file")).to_be_visible()


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_the_review_fits_and_is_accessible(new_player, axe, size, scheme):
    viewer = new_player(size=size, color_scheme=scheme).open("#/review")
    viewer.sees("Look back at a game")
    axe(viewer.page)
    names = ["W" * 60, "<img src=x>"]
    open_file(viewer, thrown_away_win() | {"players": names})
    await_analysis(viewer, "Costliest moves")
    viewer.sees("Coming next, move 1")
    viewer.sees(names[1])
    assert_fits(viewer)
    axe(viewer.page)


def test_ten_players_and_thirty_cards_fit_a_phone(new_player):
    ranks = RANKS[:10]
    thirty = " ".join(rank + suit for rank in ranks for suit in "CDS")
    for hands in ([thirty, "KH"], [thirty, *(f"{rank}H" for rank in ranks[1:])]):
        game = record(*hands, pile="QH", stock="", max_players=10)
        viewer = open_file(new_player(size=PHONE), game)
        expect(viewer.page.locator(".open-hand [role=img]")).to_have_count(29 + len(hands))
        assert_fits(viewer)
