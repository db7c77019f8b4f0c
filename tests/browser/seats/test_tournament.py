"""A club night on the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import deal


@pytest.mark.slow
def test_players_are_taken_to_their_table_and_back(server, new_player, axe):
    server.arrange(deal("6C", "6D"))
    organiser, north, south = new_player().open(), new_player("North"), new_player("South")
    organiser.page.get_by_role("link", name="Tournaments").click()
    organiser.page.get_by_label("Name", exact=True).fill("<b>Friday")
    organiser.choose("Games", "1")
    axe(organiser.page)
    organiser.click("Make the tournament")
    north.open(organiser.page.get_by_label("Link to this tournament").input_value())
    south.open().page.get_by_label("Have a table's code?").fill(
        organiser.page.locator(".entry > b").inner_text().lower()
    )
    south.click("Join")
    for player in (north, south):
        player.page.get_by_label("Your name").fill(player.name)
        player.click("Enter")
        player.sees("You are in.")
    screen = new_player(size=(1280, 720)).open(f"{organiser.page.url}/screen")
    screen.sees("<b>Friday")
    organiser.click("Start game 1")
    north.holds(1), south.holds(1)
    screen.sees("Still playing")
    axe(organiser.page)
    organiser.click("End now")
    organiser.page.get_by_role("dialog").get_by_role("button", name="End now").click()
    expect(north.page).to_have_url(re.compile("#/tournament/"))
    north.sees("Final standings")
    expect(screen.page.locator(".podium li")).to_have_count(2)
    axe(screen.page)
