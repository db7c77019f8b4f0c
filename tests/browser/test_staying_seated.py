"""Nobody stalls a game: dropped connections, restarts, failed writes and absent friends."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.player import HOST, deal
from tests.server.process import serve

HANDS = deal("6C 2H 3H 4H", "3C KC 9S 5H")


@pytest.fixture
def impatient(tmp_path):
    """A server of the test's own, with a short grace period."""
    with serve(tmp_path, "--grace-seconds", "1", deals=[HANDS]) as server:
        server.base = f"http://{HOST}:{server.port}/"
        yield server


def test_a_private_link_moves_the_seat_to_another_device_once(server, new_player):
    server.arrange(HANDS)
    old, new, snoop = new_player(), new_player(), new_player()
    link = old.sit_at(bots=["greedy"])
    with old.menu("Move to another device") as dialog:
        private = dialog.get_by_label("Private link to your seat").input_value()
    new.open(private).holds(4)
    expect(new.page).to_have_url(link)
    old.sees("You are watching.")
    snoop.open(private).sees("You are watching.")
    assert old.hand() == snoop.hand() == []


def test_a_phone_that_wakes_to_a_dead_socket_catches_up(server, new_player):
    server.arrange(HANDS)
    north, south = new_player(), new_player("South")
    lines = []
    south.page.route_web_socket("**/socket", lambda line: lines.append(line.connect_to_server()))
    south.join(north.sit_at())
    north.click("Deal to 2 players")
    south.holds(4)
    lines[-1].on_message(lambda _: None)
    north.play("6C")
    south.sees_top("6H")
    south.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    south.play("3C")
    north.sees_top("3C")


def test_a_failed_write_and_a_restart_lose_nothing_and_need_no_reload(impatient, new_player):
    north = new_player(base=impatient.base)
    north.sit_at(bots=["greedy"], settings={"stand_ins": False})
    north.await_turn()
    north.tap("6C")
    with closing(sqlite3.connect(impatient.database, timeout=30, isolation_level=None)) as database:
        database.execute("ALTER TABLE entries RENAME TO unreachable")
        north.click("Play")
        expect(north.page.locator(".note .refusal")).to_contain_text("not")
        north.holds(4)
        database.execute("ALTER TABLE unreachable RENAME TO entries")

    impatient.kill()
    north.sees("No connection. Trying again")
    north.click("Play")
    north.sees("That was not sent")
    impatient.start()
    expect(north.page.locator(".banner")).to_have_count(0)
    expect(north.card("6C")).to_have_attribute("aria-pressed", "true")
    north.click("Play")
    north.hears("You play the 6 of clubs.")


def test_a_bot_stands_in_for_an_absent_host_who_then_returns(impatient, new_player):
    north, south = new_player(base=impatient.base), new_player("South", base=impatient.base)
    link = north.sit_at()
    south.join(link)
    north.click("Deal to 2 players")
    north.holds(4)
    north.page.close()
    south.sees_top("4H")
    expect(south.seat(0)).to_contain_text("Bot plays")
    with south.menu("Bot speed, timer and hints") as settings:
        expect(settings.get_by_role("switch", name="Bots stand in")).to_be_checked()

    north.page = north.context.new_page()
    north.open(link).holds(3)
    expect(south.seat(0)).not_to_contain_text("Bot plays")
    south.play("5H")
    north.play("3H")


def test_the_turn_timer_counts_down_and_a_bot_finishes_the_turn(server, new_player):
    server.arrange(HANDS)
    north = new_player()
    north.sit_at(bots=["greedy"], settings={"turn_seconds": 5})
    expect(north.page.get_by_role("timer")).to_have_text(re.compile(r"[1-5]s"))
    north.sees("Time ran out, so a bot moved for you.")
