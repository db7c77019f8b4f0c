import threading
from dataclasses import replace

import pytest

from eights import Game, Move, Rules, load
from eights.analysis.hints import Hint
from eights.catalogue import Message
from eights.client import local
from eights.client.local import LocalTable
from eights.engine.cards import STANDARD_DECK
from eights.terminal.drawing.canvas import Canvas
from eights.terminal.table.hand import paint_hand
from eights.terminal.table.scene import Scene, deal_moments
from tests.support import NAMES
from tests.terminal.helpers import in_a_loop, on_turn, playing, saved_moves, seated

RIVAL = "2S 3S 2C 3C JD QD"


def advice(move):
    return Hint(Move.parse(move), "It fits.", (Message("verbatim", text="It fits."),))


async def first_move(player, table):
    return (await player.until(lambda: saved_moves(table)))[0]


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["crazy-eights", "vandatta", "prsi"])
@in_a_loop
async def test_a_whole_game_by_keyboard_and_then_a_rematch(preset):
    table = LocalTable.new(Rules.preset(preset), ["South"], ["medium"], seed=3)
    async with playing(table, auto_call=True) as player:
        keys = {
            "Next round": ["enter"],
            "Take the card back": ["enter"],
            "Pick another card": ["tab", "enter"],
            "nothing to play": ["u"],
            "Miss a turn, or": ["p"],
            "Put back": ["enter"],
            "▲": ["enter"],
        }
        while (shown := await player.sees("Rematch", *keys)) != "Rematch":
            await player.press(*keys[shown])
        finished = table.path
        assert all(words in player.text() for words in (" win", "eights replay", "eights review"))
        await player.press("enter")
        await player.sees("Round 1", within="#title")
    assert load(finished).game_over
    assert table.path != finished


@in_a_loop
async def test_a_stack_is_built_in_order_with_the_mouse():
    table = seated("6S 6C 6D KD QH JC", RIVAL, extends="vandatta")
    async with on_turn(table) as player:
        for label in ("6♠", "6♣", "6♣", "6♦", "6♣"):
            await player.click(label, "#hand")
        await player.click("Play 6♠ 6♦ 6♣", "#buttons")
        assert await first_move(player, table) == "play 6S 6D 6C"


@in_a_loop
async def test_a_double_click_plays_one_card_and_no_more():
    table = seated("6S 6C KD QH", RIVAL, extends="vandatta")
    async with on_turn(table) as player:
        await player.click("6♠", "#hand", times=2)
        assert await first_move(player, table) == "play 6S"


@in_a_loop
async def test_cancelling_the_suit_returns_the_card():
    table = seated("8C 4H KD", "2S 3S", people=2)
    async with playing(table) as player:
        await player.click("Show my cards")
        await player.click("8♣", "#hand")
        await player.click("Take the card back")
        await player.sees("8♣: Wild")
        assert saved_moves(table) == []
        await player.press("enter")
        await player.click("spades", "#suits")
        await player.sees("SPADES", within="#centre")
        assert saved_moves(table) == ["play 8C S"]


@in_a_loop
async def test_refusals_say_why_and_change_nothing():
    table = seated("6S KD", RIVAL)
    async with on_turn(table) as player:
        await player.press("left", "enter")
        await player.sees("The same colour is not enough")
        await player.click("stock", "#centre")
        await player.sees("You cannot draw while")
        await player.press("p")
        await player.sees("You cannot pass while")
    assert saved_moves(table) == []


@pytest.mark.parametrize(
    ("keys", "auto_call", "move"),
    [("", False, "play 6S"), ("l", False, "play 6S call"), ("", True, "play 6S call")],
)
@in_a_loop
async def test_the_call_is_the_players_to_remember(keys, auto_call, move):
    table = seated("6S KD", RIVAL, extends="vandatta")
    async with on_turn(table, auto_call=auto_call) as player:
        await player.press(*keys, "enter")
        assert await first_move(player, table) == move
        await player.sees("LAST TURN" if "call" in move else "4 cards", within="#home")


@in_a_loop
async def test_one_key_draws_until_a_card_can_be_played():
    table = seated("4C KS", RIVAL, stock="3D 4D 9H 5D")
    async with on_turn(table) as player:
        await player.press("u")
        await player.sees("▲", within="#hand")
        assert "You draw 3♦ 4♦ 9♥." in player.text("#log")
        await player.press("enter")
        await player.until(lambda: len(saved_moves(table)) > 3)
    assert saved_moves(table)[:4] == ["draw", "draw", "draw", "play 9H"]


@pytest.mark.parametrize(
    ("details", "told"),
    [
        ({"stock": "", "moves": ["play 6S", "play 2S"], "reshuffle": False}, "You pass."),
        ({"extends": "american-8", "moves": ["play 6S", "play 2S"]}, "You draw 3♦ 4♦ to pay"),
    ],
)
@in_a_loop
async def test_forced_moves_play_themselves(details, told):
    async with playing(seated("6S KD 3H", "2S 3S 4C", **details), size=(120, 30)) as player:
        await player.sees(told)


@in_a_loop
async def test_a_round_ends_with_the_cards_left_and_their_sum():
    async with on_turn(seated("6S", "8D KC 3H")) as player:
        await player.press("enter")
        await player.sees("East K♣ 8♦ 3♥ 10 + 50 + 3 = 63 +63 63")


@pytest.mark.slow
@in_a_loop
async def test_hands_are_hidden_between_people_and_hints_can_be_switched_on(monkeypatch):
    monkeypatch.setattr(local, "hint", lambda *_: advice("play 2S"))
    async with playing(seated("KD QD", "2S 4C", people=2, stock="6S")) as player:
        await player.sees("Pass the keyboard to North")
        await player.press("d", "u", "h")
        assert "K♦" not in player.text()
        await player.press("enter")
        await player.sees("K♦")
        await player.press("d")
        await player.sees("6♠", within="#hand")
        assert "6♠" not in player.text("#log")
        await player.press("enter")
        await player.sees("Pass the keyboard to East")
        assert not any(card in player.text() for card in ("K♦", "Q♦", "2♠", "4♣"))
        await player.press("enter", "h")
        await player.sees("Hints are off")
        await player.press("o", "down", "down", "right", "escape", "h")
        await player.sees("Hint: play 2♠. It fits.")


@pytest.mark.slow
@in_a_loop
async def test_the_table_answers_and_quits_while_a_bot_thinks(monkeypatch):
    may_finish = threading.Event()
    monkeypatch.setattr(local, "make_bot", lambda *_: lambda *_: may_finish.wait())
    try:
        async with playing(seated("6S KD", RIVAL, moves=["play 6S"])) as player:
            await player.sees("East is thinking")
            await player.press("?")
            await player.sees("Play a card that matches")
            await player.press("ctrl+c")
        assert player.app.return_code == 0
    finally:
        may_finish.set()


@in_a_loop
async def test_a_failing_save_shows_at_the_table():
    table = seated("6S KD", RIVAL)
    async with on_turn(table) as player:
        table.path.unlink()
        table.path.mkdir()
        await player.press("enter")
        await player.sees("NOT SAVED")
        await player.sees("Cannot save to")


@pytest.mark.parametrize("rivals", [6, 9])
@in_a_loop
async def test_thirty_cards_and_a_full_table_fit_a_small_screen_without_colour(rivals, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    hand, names = STANDARD_DECK[:30], ["[bold]N[/]", "東京", "[/x]", *NAMES[3 : rivals + 1]]
    others = STANDARD_DECK[30 : 30 + rivals]
    table = seated(" ".join(hand), *others, players=names, pile="KS", stock="", max_players=10)
    async with on_turn(table) as player:
        assert all(card.label in player.text("#hand") for card in hand)
        assert player.text("#hand").count("▲") == len(table.view(0).playable)
        assert all(name in player.text() for name in names)
        assert "K♠" in player.text("#centre")
        assert "Draw" in player.text("#buttons")
        widget = player.app.screen.query_one("#hand")
        styles = {part.style for line in widget.render_lines(widget.size.region) for part in line}
        assert all(style.color.is_default and style.bgcolor.is_default for style in styles)


@pytest.mark.parametrize(("width", "height"), [(80, 8), (80, 10), (124, 16)])
def test_every_card_of_any_hand_can_be_seen(width, height):
    view = Game("vandatta", NAMES[:2], seed=0).view(0)
    for size in range(1, 2 * len(STANDARD_DECK)):
        hand = (STANDARD_DECK * 2)[:size]
        canvas = Canvas(width, height)
        paint_hand(canvas, Scene(replace(view, hand=hand), 0, {}))
        lines = [strip.text for strip in canvas.strips()]
        for card, spot in zip(hand, canvas.spots, strict=True):
            x, y, _, rows = spot.region
            assert card.label in lines[y + (rows > 1)][x : x + 4], size


def test_the_set_up_is_shown_step_by_step():
    views = (Game("vandatta", NAMES[:4], seed=seed).view(0) for seed in range(10_000))
    view = next(
        view
        for view in views
        if [event.kind for event in view.events[5:9]] == ["cut", "dealt", "returned", "starter"]
        and view.top.rank == "A"
    )
    cut, tie, returned, starter, drawn = deal_moments(view)
    assert (len(cut.events), len(tie.events), cut.view.hand) == (4, 2, ())
    assert (returned.view.top.rank, starter.view.top) == ("8", view.top)
    assert (len(starter.view.hand), len(drawn.view.hand)) == (7, 8)
    assert sum((moment.events for moment in deal_moments(view)), ()) == view.events


@in_a_loop
async def test_the_cut_is_shown_and_any_size_of_window_survives_it():
    table = LocalTable.new(Rules.preset("vandatta"), ["South"], ["easy"] * 6, seed=1)
    async with playing(table, speed="slow") as player:
        player.app.screen.pacer.is_watched.clear()
        await player.sees("Everyone cuts")
        for size in ((20, 6), (1, 1), (200, 60), (80, 24)):
            await player.pilot.resize_terminal(*size)
        await player.sees(table.view(0).events[0].cards[0].label, within="#hand")


@pytest.mark.parametrize(
    ("advised", "keys", "move"),
    [
        ("draw", ["enter"], "draw"),
        ("draw", ["tab", "tab", "enter"], "play 6S"),
        ("play 8C H", ["enter", "enter"], "play 8C H"),
    ],
)
@in_a_loop
async def test_enter_follows_a_hint_until_another_card_is_chosen(advised, keys, move, monkeypatch):
    monkeypatch.setattr(local, "hint", lambda *_: advice(advised))
    table = seated("6S 8C KD 10D", RIVAL, stock="4D", extends="vandatta")
    async with on_turn(table) as player:
        await player.press("h")
        await player.sees("It fits.")
        await player.press(*keys)
        assert await first_move(player, table) == move


@in_a_loop
async def test_a_halted_player_may_miss_the_turn():
    table = seated("AS 9C", "KC QD", pile="AH", stock="7D 9D", extends="prsi")
    async with on_turn(table) as player:
        await player.sees("Miss a turn, or answer with an Ace.")
        assert "0 wins" in player.text("#home")
        await player.click("Miss my turn")
        assert await first_move(player, table) == "pass"


@in_a_loop
async def test_a_joker_the_call_word_and_anything_goes_are_shown():
    table = seated("XR 9C 4C", "KC QD", pile="XB", extends="pesten")
    async with on_turn(table) as player:
        assert "JOKER" in player.text("#hand")
        assert "Anything goes" in player.text("#centre")
        assert "Laatste kaart" in player.text("#buttons")


@in_a_loop
async def test_levels_and_the_cards_that_they_make_wild_are_shown():
    async with on_turn(seated("8C 7C", "KC QD", extends="countdown")) as player:
        assert "level 8" in player.text("#home") and "level 8" in player.text("#seats")
        assert player.text("#hand").count("wild") == 1


@in_a_loop
async def test_a_special_card_is_explained_the_first_time_that_it_is_played():
    table = seated("QH QS 4C 5C", RIVAL, extends="american-8")
    async with on_turn(table, size=(120, 30)) as player:
        await player.click("Q♥", "#hand")
        await player.sees("Q♥: The next player misses", within="#long-log")
        await player.until(lambda: player.app.screen.scene.picker)
        await player.click("Q♠", "#hand")
        await player.sees("You play Q♠", within="#long-log")
        assert "Q♠: The next" not in player.text("#long-log")
