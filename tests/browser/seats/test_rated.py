"""Finding a rated game, and every way out of one."""

import pytest
from playwright.sync_api import expect

from eights.server.players.pairing import HOLD_SECONDS
from tests.browser.player import HOST
from tests.server.process import serve


@pytest.fixture(scope="module")
def timed(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("rated"), deals=[]) as server:
        yield server


@pytest.fixture
def strangers(timed, new_player):
    return [new_player(base=f"http://{HOST}:{timed.port}/").open("#/find") for _ in range(2)]


@pytest.fixture
def paired(strangers):
    for person in strangers:
        person.click("Look for players")
    for person in strangers:
        person.sees("Crazy Eights · Rated")
    return strangers


def test_leaving_loses_at_once_and_every_way_out_says_so(paired):
    north, south = paired
    south.click("Menu", "Leave the table")
    south.sees("If you leave, you lose it.")
    south.click("Cancel")
    south.page.get_by_role("link", name="Home").click()
    south.sees("If you are away for 30 seconds, you lose it.")
    south.click("Leave")
    north.sees("is away, and loses when time is up.")
    south.page.locator(".your-tables .round").click()
    south.sees("If you leave, you lose it.")
    south.click("Leave")

    north.sees("You win")
    north.sees("Deal checked")
    ratings = north.page.get_by_role("list", name="New ratings")
    for words in ("Player 1", "Player 2", "1563? (+63)", "1437? (-63)"):
        expect(ratings).to_contain_text(words)
    south.open("#/profile").sees("Rating 1437? (-63)")
    south.page.get_by_role("switch", name="leaderboard").check()
    south.page.get_by_role("link", name="Leaderboard").click()
    south.sees("Nobody is listed")


def test_the_search_outlasts_a_reload_and_ends_only_when_the_server_has_heard(timed, strangers):
    north, _ = strangers
    north.click("Look for players")
    north.sees("Waited")
    with north.page.expect_response(lambda answer: "/queue" in answer.url) as first:
        north.page.reload()
    assert "wait" not in first.value.url  # Or the screen would be empty until there is news.
    north.sees("Waited")
    expect(north.button("Play bots instead")).to_be_hidden()

    def bots_are_offered():
        with north.page.expect_request("**/queue?wait*"):
            timed.pass_time(HOLD_SECONDS)
        north.page.wait_for_timeout(200)  # For that ask to reach the server.
        return north.button("Play bots instead").is_visible()

    assert any(bots_are_offered() for _ in range(6))
    north.context.set_offline(True)
    north.click("Cancel")
    north.sees("Cancelling…")
    expect(north.button("Look for players")).to_be_hidden()
    north.context.set_offline(False)
    expect(north.button("Look for players")).to_be_visible()
    north.page.reload()
    expect(north.button("Look for players")).to_be_visible()


def test_a_game_that_the_other_never_comes_to_does_not_count(timed, strangers):
    north, south = strangers
    south.click("Look for players")
    south.sees("Waited")
    south.context.set_offline(True)
    north.click("Look for players")
    north.sees("Waiting for everyone to arrive")
    timed.pass_time(20)
    north.sees("this game does not count")
    north.click("Find another game")
    expect(north.button("Look for players")).to_be_visible()
