"""A profile without an account: its history, its other devices, and finding a game."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import HOST, deal
from tests.server.process import serve

KEEP_RULES = "rules => import('./lib/house-rules.js').then((m) => m.keepRules(rules).id)"
MARKUP = "<b>North</b>"


@pytest.fixture
def winner(server, new_player):
    """Someone who has beaten South once, from the first screen on."""
    server.arrange(deal("6C", "KD"))
    north, south = new_player("North"), new_player(MARKUP)
    south.join(north.make_table())
    north.choose("Length of game", "1 round")
    north.click("Deal to 2 players")
    north.play("6C")
    north.sees("Rematch")
    return north


def test_a_first_game_starts_a_history_that_outlasts_cleared_storage(winner):
    winner.page.evaluate("localStorage.clear()")
    winner.open("#/profile").page.reload()
    winner.sees("You have won 1 of 1 game")
    expect(winner.page.get_by_label("Your name", exact=True)).to_have_value("North")
    friend = winner.page.get_by_role("row", name=MARKUP)
    expect(friend.get_by_role("cell")).to_have_text(["1", "1", "0"])
    winner.page.get_by_role("link", name="You won").click()
    expect(winner.page.locator('[data-card="KD"]').first).to_be_visible()
    winner.open().sees("Crazy Eights · Finished")


def test_a_private_link_brings_tables_and_house_rules_to_another_device(winner, new_player):
    winner.page.evaluate(KEEP_RULES, {"name": "Jumpy Jacks"})
    winner.open("#/profile").click("Use on another device")
    link = winner.page.get_by_label("Private link to your profile").input_value()
    other = new_player().open(link)
    other.click("Use it")
    other.sees("You have won 1 of 1 game")
    expect(other.page).to_have_url(f"{other.base}#/profile")
    expect(other.open().page.get_by_role("radio", name="Jumpy Jacks")).to_be_visible()
    other.page.get_by_role("link", name="Finished").click()
    other.sees("Rematch")

    other.page.evaluate("localStorage['eights.house-rules'] = '[]'")
    other.open("#/profile").sees("Your games")
    winner.open().page.reload()
    winner.sees("Play now")
    expect(winner.page.get_by_role("radio", name="Jumpy Jacks")).to_have_count(0)


def test_the_data_can_be_downloaded_and_deleted_and_its_code_then_fails(winner):
    winner.open("#/profile").click("Use on another device")
    code = winner.page.locator(".recovery-code").inner_text()
    winner.click("Close")
    with winner.page.expect_download() as download:
        winner.click("Download my data")
    [game] = json.loads(download.value.path().read_text())["games"]
    assert game["record"]["players"] == ["North", MARKUP]
    winner.click("Delete my profile", "Delete")
    winner.page.get_by_role("heading", name="No games yet").wait_for()
    winner.page.reload()
    winner.page.get_by_label("Recovery code").fill(code)
    winner.click("Use that profile")
    expect(winner.page.locator(".toast.error")).to_be_visible()


def test_a_seat_from_before_there_were_profiles_joins_the_profile(server, new_player):
    server.arrange(deal("6C", "KD"))
    north = new_player()
    link = north.sit_at({"rounds": 1}, bots=["greedy"])
    north.start_profile()
    north.open("#/profile").sees("Finished games will show here.")
    north.open(link).play("6C")
    north.sees("Rematch")
    north.open("#/profile").sees("You have won 1 of 1 game")


def test_strangers_are_paired_for_a_rated_game_and_bots_are_offered_meanwhile(new_player, tmp_path):
    with serve(tmp_path, deals=[deal("6C", "KD QD JD 10C KS QS JS 8S 8C")]) as server:
        base = f"http://{HOST}:{server.port}/"
        people = north, south = [new_player(base=base).open() for _ in range(2)]
        for person in people:
            person.page.get_by_role("link", name="Find a game").click()
        north.click("Look for players")
        north.sees("Waited")
        expect(north.button("Play bots instead")).to_be_hidden()

        def bots_are_offered():
            with north.page.expect_response("**/queue?*"):
                server.pass_time(5)
            return north.button("Play bots instead").is_visible()

        assert any(bots_are_offered() for _ in range(6))
        south.page.get_by_label("Your name").fill("South")
        south.click("Look for players")
        for person in people:
            person.sees("Crazy Eights · Rated")
        [first] = [person for person in people if person.hand() == ["6C"]]
        first.play("6C")
        south.sees("Rematch")
        south.open("#/profile").sees("Ratings")
        with south.page.expect_response("**/me?*"):
            south.page.get_by_role("switch", name="leaderboard").check()
        south.page.get_by_role("link", name="Leaderboard").click()
        expect(south.page.get_by_role("rowheader")).to_have_text(["1. South"])
