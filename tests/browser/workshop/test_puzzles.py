"""Puzzles and the ladder, from the first screen."""

import re

import pytest
from playwright.sync_api import expect

from eights import Move
from tests.browser.workshop.steps import COMPILING_MS


def solve(player):
    """By the solution that the server shows to someone else."""
    expect(player.page.locator(".guide")).to_be_visible(timeout=COMPILING_MS)
    puzzle = player.page.url.rpartition("/")[2]
    for move in map(
        Move.parse, player.post(f"api/puzzles/{puzzle}/tries", {"give_up": True})["solution"]
    ):
        if move.cards:
            player.play(*move.cards, suit=move.suit)
        else:
            player.click(move.kind.capitalize())
    player.sees("Solved!")


@pytest.mark.slow
def test_the_daily_puzzle_is_the_same_for_everyone_and_starts_a_streak(new_player, axe):
    north, south = new_player().open(), new_player()
    north.choose_game("Vandatta")
    north.page.get_by_role("link", name="Today's puzzle").click()
    north.click("Today's puzzle")
    solve(north)
    north.sees("Your streak is 1 day.")
    axe(north.page)
    south.open("#/puzzles").choose("Game", "Vandatta")
    axe(south.page)
    south.click("Today's puzzle")
    expect(south.page).to_have_url(north.page.url)
    south.click("Solution")
    south.click("Another puzzle")
    expect(south.page).not_to_have_url(north.page.url, timeout=COMPILING_MS)


def test_the_ladder_marks_the_next_bot_and_deals_a_rated_game(new_player, axe):
    north = new_player().open()
    north.page.get_by_role("link", name="Bot ladder").click()
    expect(north.page.locator("[data-next]")).to_contain_text(re.compile(r"Easy · \d+Next to beat"))
    axe(north.page)
    north.click("Play Easy")
    north.sees("Crazy Eights · Rated")
