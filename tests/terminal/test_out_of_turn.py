"""The loud rules at the card table and in the line mode."""

import io
from contextlib import suppress

from eights.terminal.plain import PlainGame
from tests.terminal.helpers import in_a_loop, on_turn, playing, saved_moves, seated

LOUD = {"extends": "four-colours", "cut_in": True}


def typed(table, *lines):
    output = io.StringIO()
    with suppress(EOFError):
        PlainGame(table, io.StringIO("".join(f"{line}\n" for line in lines)), output).play()
    return output.getvalue()


def test_the_line_mode_asks_before_the_bots_get_their_chance():
    table = seated("2H 3S", "3C 4C", **LOUD)
    text = typed(table, "play 2H", "1")
    assert '1. Call "One card" for North\n2. Wait\nOut of turn:' in text
    assert saved_moves(table)[:2] == ["play 2H", "0: call"]


def test_whoever_waits_in_the_line_mode_is_caught():
    table = seated("2H 3S", "3C 4C", **LOUD)
    assert "East catches you!\nYou draw the yellow 3 and the yellow 4" in typed(
        table, "play 2H", "wait"
    )


def test_the_line_mode_builds_a_run_a_demand_and_a_swap():
    cards = {"5": {"demand": ["7", "9"], "hands": "swap"}}
    table = seated("4H 5H 9S", "KC KS", "QC", runs=True, cards=cards)
    typed(table, "1", "1", "1", "1")
    assert saved_moves(table)[0] == "play 4H 5H demand 9 swap 2"


@in_a_loop
async def test_one_key_cuts_in_and_one_catches():
    table = seated(
        "2H 3S 4S", "9C 9S", "2H 7C", moves=["draw", "pass", "draw", "pass", "play 2H"], **LOUD
    )
    async with on_turn(table) as player:
        await player.sees("NO CALL")
        await player.press("c")
        await player.sees("You catch South!")
        assert saved_moves(table)[-1] == "0: catch"
    table = seated("2H 2H 4S 5S", "9C 9S", "7C 8C", **LOUD)
    async with on_turn(table) as player:
        await player.press("enter")
        await player.sees("You play red 2")
        await player.press("x")
        await player.sees("You cut in!")


@in_a_loop
async def test_a_bots_catch_leaves_the_chosen_cards_chosen():
    moves = ["draw", "pass", "draw", "pass", "play 2H"]
    table = seated("2C 2S 4S", "9C 9S", "2H 7C", moves=moves, stacking=True, **LOUD)
    table._seats[2] = "random"  # Too slow to call before the other catches it.
    async with on_turn(table) as player:
        await player.press("enter")
        await player.sees("East catches South!")
        await player.sees("Playing green 2")
        await player.press("enter")
        await player.until(lambda: "play 2C" in saved_moves(table))


@in_a_loop
async def test_a_demand_is_chosen_from_a_list_and_shown():
    async with on_turn(seated("JH 7S 9S 9C", "3C 4C", extends="makao"), speed="slow") as player:
        await player.press("enter")
        await player.sees("Demand nothing")
        await player.press("enter")
        await player.sees("9s are", within="#centre")


@in_a_loop
async def test_the_start_screen_offers_a_games_switches():
    async with playing(game="four-colours", size=(100, 40)) as player:
        for switch in ("#places", "#partners", "#cut-in"):
            player.app.screen.query_one(switch).focus()
            await player.press("space")
        rules = player.app.screen._chosen_rules()
        assert (rules.partners, rules.cut_in, rules.scoring) == (True, True, "winner-collects")
