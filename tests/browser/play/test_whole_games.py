"""Two people and a bot, from the first screen to a rematch."""

import json

from playwright.sync_api import expect

from eights.engine.record import from_record
from eights.text.narration import verdict
from tests.browser.player import deal, play_to_the_end, shuffled_deal
from tests.server.process import eventually


def gather(new_player, game, length):
    north, south = new_player("North"), new_player("South", size=(1280, 800), has_touch=False)
    link = north.make_table(game)
    south.join(link)
    north.click("Add a bot")
    north.choose("Length of game", length)
    north.page.get_by_role("radio", name="Instant").check()
    south.sees("Instant")
    north.click("Deal to 3 players")
    return north, south, link


def downloaded_game(player):
    with player.page.expect_download() as download:
        player.click("Download")
    record = json.loads(download.value.path().read_text())
    return record, from_record(record)


def test_crazy_eights_with_a_named_suit_a_reload_a_second_tab_and_a_rematch(server, new_player):
    opening = deal("8C 2S 3S", "4S 7S KD", "5S 10S QD JD 8D")
    server.arrange(opening, shuffled_deal(9, 3, 5), shuffled_deal(36, 3, 5))
    north, south, link = gather(new_player, "Crazy Eights", "To 100 points")

    north.play("8C", suit="Spades")
    expect(south.button("Top card: 8 of clubs, wild, spades named")).to_be_visible()
    south.page.reload()
    south.play("4S")

    first_tab, north.page = north.page, north.context.new_page()
    north.open(link).play("2S")
    expect(first_tab.locator("[data-held]")).to_have_count(1)
    first_tab.close()

    play_to_the_end(north, south)
    record, game = downloaded_game(south)
    assert (game.game_over, len(record["rounds"])) == (True, 3)
    assert record["rounds"][0]["moves"][:4] == ["play 8C S", "play 4S", "play 10S", "play 2S"]
    for seat, player in enumerate((north, south)):
        player.sees(verdict(game.view(seat), seat))
    totals = south.page.locator(".game-side tbody td:first-of-type")
    expect(totals).to_have_text([str(score) for score in game.view(None).scores])

    with north.hurried():
        north.button("Rematch").dblclick(delay=200)
    north.sees("Waiting for")
    south.click("Rematch")
    north.await_turn()
    assert north.hand() == ["8C", "2S", "3S"]
    south.sees("Round 1 · You: 0 points")


def test_vandatta_with_a_stack_a_missed_call_a_leaver_and_a_rematch(server, new_player):
    opening = deal("6S 6C 6D 9D 2C", "9C 9H KS", "QH JH 10H 5H", stock="3D 4D 5D 7H 3S 4S 7S 2S 2D")
    server.arrange(opening, shuffled_deal(15, 3, 7), shuffled_deal(18, 3, 7))
    north, south, _ = gather(new_player, "Vandatta", "3 rounds")

    north.play("6S", "6D", "6C", call=True)
    south.sees_top("6C")
    expect(south.seat(0)).to_contain_text("Last turn")
    south.play("9C", "9H")
    south.holds(4)
    north.hears('South did not call "last turn". South draws 3 cards as a penalty.')

    def both_play_the_first_round():
        north.take_any_step(), south.take_any_step()
        return "Round 2" in south.page.locator("header").inner_text()

    eventually(both_play_the_first_round, seconds=300)
    south.click("Menu", "Leave the table", "Leave")
    north.sees("left, and a bot has the seat")
    south.sees("Play now")

    play_to_the_end(north)
    record, game = downloaded_game(north)
    assert (game.game_over, len(record["rounds"])) == (True, 3)
    assert record["rounds"][0]["moves"][:2] == ["play 6S 6D 6C call", "play 9C 9H"]
    north.sees(verdict(game.view(0), 0))
    north.click("Rematch")
    north.sees("Round 1 of 3")
    north.holds(5)


def test_a_finished_game_is_shared_as_a_link_to_its_replay(server, new_player):
    server.arrange(deal("6C", "KD"))
    north = new_player()
    north.sit_at({"rounds": 1}, bots=["greedy"])
    north.play("6C")
    review = north.page.get_by_role("link", name="Review").get_attribute("href")
    north.click("Share")
    link = north.page.get_by_label("Link to this game").input_value()
    # Only the player's own link opens on their seat.
    assert f"{link}&seat=0" == north.base + review
    north.click("Close", "Change game")
    north.sees("Deal to 2 players")

    friend = new_player().open(link)
    expect(friend.page.locator('[data-card="KD"]').first).to_be_visible()
