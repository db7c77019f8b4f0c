import pytest

from eights import Rules, load
from eights.client.saves import games_folder
from eights.terminal.preferences import Preferences
from tests.support import record
from tests.terminal.helpers import in_a_loop, playing, written


async def dealt(player):
    return load((await player.until(lambda: player.app.table)).path)


@in_a_loop
async def test_the_common_choices_need_no_file():
    async with playing() as player:
        await player.sees("Crazy Eights", within="#game")
        await player.press("right", "down", "right", "down", "left", "down", "down", *"[b]")
        await player.press("down", "right", "down", "left", "down", "3", "down", "5", "0", "enter")
        game = await dealt(player)
    changes = {"match_by": "colour", "hand": 5, "rounds": 3, "target": 50}
    assert game.rules == Rules.preset("vandatta").changed(changes)
    assert (game.players[0], game.bots) == ("[b]", (None, "random", "random", "random"))
    kept = Preferences.load()
    assert (kept.name, kept.game, kept.opponents, kept.level) == ("[b]", "vandatta", 3, "random")


@pytest.mark.slow
@in_a_loop
async def test_all_the_levels_are_offered_and_people_can_share_the_keyboard():
    async with playing() as player:
        for level in ("medium", "hard", "expert", "master", "easy"):
            await player.click(level, "#level")
        await player.click("◂", "#opponents")
        await player.click("◂", "#opponents")
        await player.click("just me")
        await player.click("Deal")
        game = await dealt(player)
    assert (game.players, game.bots) == (("South", "Player 2"), (None, None))


@in_a_loop
async def test_a_table_that_cannot_be_dealt_is_explained():
    async with playing(opponents=9) as player:
        await player.click("Deal")
        await player.sees("Crazy Eights is for 2 to 7 players, not 10.")
    assert not games_folder().exists()


@in_a_loop
async def test_house_rules_come_from_a_file():
    path = written("hnad = 3", "rules.toml")
    async with playing() as player:
        await player.click("◂", "#game")
        await player.sees("File")
        player.app.screen.query_one("#file").value = str(path)
        await player.press("down", "enter")
        await player.sees("Did you mean 'hand'?")
        path.write_text("hand = 3\ntarget = 30")
        await player.press("enter")
        game = await dealt(player)
    assert (game.rules.hand, game.rules.target) == (3, 30)


@in_a_loop
async def test_a_game_is_continued_left_and_offered_again_beside_a_damaged_one():
    written('{"format": 1, "rules', "games/damaged.json")
    written(record("6S KD", "9C", name="[b]Ours"), "games/sound.json")
    async with playing() as player:
        await player.click("[b]Ours, round 1")
        await player.sees("K♦", within="#hand")
        await player.press("o")
        await player.click("Start screen")
        await player.sees("[b]Ours, round 1")
        await player.press("c", "enter")
        await player.sees("K♦", within="#hand")
