"""A profile without an account: its history, its other devices, and finding a game."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import deal
from tests.browser.workshop.steps import await_analysis
from tests.server.players.people import Person
from tests.server.process import eventually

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


@pytest.mark.slow
def test_the_profile_has_accuracy_and_mistakes_and_opens_a_review_on_ones_own(server, new_player):
    server.arrange(deal("8C 4S", "KD"))
    north, south = new_player("North"), new_player("South")
    south.join(north.make_table())
    north.choose("Length of game", "1 round")
    north.click("Deal to 2 players")
    north.play("8C", suit="D")
    south.play("KD")
    north.sees("Rematch")
    north.open("#/profile")
    await_analysis(north, "Your commonest mistakes")
    north.sees("Naming the wrong suit")
    north.page.get_by_role("link", name="You lost").click()
    await_analysis(north, "Costliest moves")
    expect(north.page.get_by_label("Whose moves")).to_have_value("0")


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
    winner.sees("No profile has that code.")


def test_a_seat_from_before_there_were_profiles_joins_the_profile(server, new_player):
    server.arrange(deal("6C", "KD"))
    north = new_player()
    link = north.sit_at({"rounds": 1}, bots=["greedy"])
    north.start_profile()
    north.open("#/profile").sees("Finished games will show here.")
    north.open(link).play("6C")
    north.sees("Rematch")
    north.open("#/profile").sees("You have won 1 of 1 game")


def sign_in(device, owner):
    key = owner.page.evaluate("import('./player/account.js').then((m) => m.playerKey())")
    device.open(f"#/p/{key}").click("Use it")
    device.sees("Your name and devices")
    return device


def test_deleting_it_takes_the_name_off_every_device_and_they_play_on(winner, new_player):
    other = sign_in(new_player(), winner).open()
    winner.open("#/profile").click("Delete my profile", "Delete")
    winner.sees("Your profile is deleted.")
    winner.open().sees("Former player")
    other.click("Play now")
    expect(other.page.locator(".table")).to_be_visible()
    for device in (winner, other):
        assert "North" not in device.page.evaluate("JSON.stringify(localStorage)")


def test_a_name_that_is_cleared_is_cleared_on_the_server(winner):
    name = winner.open("#/profile").page.get_by_label("Your name", exact=True)
    name.fill("")
    with winner.page.expect_response(lambda answer: answer.request.method == "PATCH") as sent:
        name.blur()
    assert sent.value.json()["name"] == "Player 1"


def test_edits_of_one_set_of_rules_on_two_devices_are_both_kept(winner, new_player):
    id = winner.page.evaluate(KEEP_RULES, {"name": "Ours", "extends": "vandatta"})
    winner.open("#/profile").sees("Your games")
    other = sign_in(new_player(), winner)
    for device in (winner, other):
        device.open(f"#/rules?kept={id}").sees("Saved in this browser")
    with winner.page.expect_response("**/me/rules/*"):
        winner.page.get_by_label("Name", exact=True).fill("Kitchen")
    other.page.get_by_role("switch").first.click()

    other.sees("Both changes are kept.")
    expect(other.page.get_by_label("Name", exact=True)).to_have_value("Kitchen")
    winner.open("#/profile").sees("Your games")
    kept = [
        device.page.evaluate("localStorage['eights.house-rules']") for device in (winner, other)
    ]
    assert kept[0] == kept[1] and len(json.loads(kept[0])[0]["rules"]) > 2


def test_rules_reach_the_server_though_the_tab_is_closed_at_once(server, new_player):
    north = new_player().open()
    north.sees("Play now")  # The first sync is over, so no send has to wait for it.
    north.start_profile()
    north.page.evaluate("() => { window.setTimeout = () => 0; }")  # Only closing sends them.
    north.page.evaluate(KEEP_RULES, {"name": "Last minute"})
    north.page.close(run_before_unload=True)
    me = Person(server.url, "", north.key, "")
    assert list(eventually(lambda: me.get()["rules"]).values()) == [{"name": "Last minute"}]
