"""Nobody stalls a game: dropped connections, restarts, failed writes and absent friends."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.player import HOST, deal
from tests.server.process import serve

HANDS = deal("6C 2H 3H 4H", "3C KC 9S 5H")
WAKE_UP = "document.dispatchEvent(new Event('visibilitychange'))"


@pytest.fixture
def own_server(tmp_path):
    """A server of the test's own, which it may kill, or whose clock it may put forward."""
    with serve(tmp_path, deals=[HANDS]) as server:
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
    old.sees("another device")
    old.sees("You are watching.")
    snoop.open(private).sees("You are watching.")
    assert old.hand() == snoop.hand() == []


def private_link(player):
    with player.menu("Move to another device") as dialog:
        return dialog.get_by_label("Private link to your seat").input_value()


def test_a_private_link_adds_to_the_seat_that_a_device_already_has(new_player):
    north, south = new_player(), new_player("South")
    south.join(north.sit_at())
    north.open(private_link(south))
    for name in ("North", "South"):
        expect(north.button(f"Rename {name}")).to_be_visible()


def test_a_claim_whose_answer_is_lost_can_be_tried_again(server, new_player):
    server.arrange(HANDS)
    old, new = new_player(), new_player()
    old.sit_at(bots=["greedy"])

    def lose_the_answer(route):
        assert route.fetch(url=route.request.url.replace(HOST, "127.0.0.1", 1)).ok
        route.abort()

    new.page.route("**/claim?*", lose_the_answer, times=1)
    new.open(private_link(old)).click("Try again")
    new.holds(4)


def test_someone_in_review_hears_of_a_rematch_and_finds_the_way_back(server, new_player):
    server.arrange(deal("6C", "KD"))
    north, south = new_player(), new_player("South")
    south.join(north.sit_at({"rounds": 1}))
    north.click("Deal to 2 players")
    north.play("6C")
    south.page.get_by_role("link", name="Review").click()
    south.sees("Open another game")
    north.click("Rematch")
    south.sees("asked for a rematch")
    expect(south.page.locator(".way-back [role=timer]")).to_have_text(re.compile(r"[56]\d\ds"))
    south.page.get_by_role("link", name="Back to the table").click()
    expect(south.page.locator(".game")).to_be_visible()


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
    south.page.evaluate(WAKE_UP)
    south.play("3C")
    north.sees_top("3C")


def test_a_failed_write_and_a_restart_lose_nothing_and_need_no_reload(own_server, new_player):
    north = new_player(base=own_server.base)
    north.sit_at(bots=["greedy"], settings={"stand_ins": False})
    north.await_turn()
    north.tap("6C")
    with closing(
        sqlite3.connect(own_server.database, timeout=30, isolation_level=None)
    ) as database:
        database.execute("ALTER TABLE entries RENAME TO unreachable")
        north.click("Play")
        expect(north.page.locator(".note .refusal")).to_contain_text("not")
        north.holds(4)
        database.execute("ALTER TABLE unreachable RENAME TO entries")

    own_server.kill()
    north.sees("No connection. Trying again")
    north.click("Play")
    north.sees("That was not sent")
    own_server.start()
    expect(north.page.locator(".banner")).to_have_count(0)
    expect(north.page.locator(".note")).to_be_empty()
    expect(north.card("6C")).to_have_attribute("aria-pressed", "true")
    north.click("Play")
    north.hears("You play the 6 of clubs.")


def test_a_bot_stands_in_for_an_absent_host_who_then_returns(own_server, new_player):
    north, south = new_player(base=own_server.base), new_player("South", base=own_server.base)
    link = north.sit_at()
    south.join(link)
    north.click("Deal to 2 players")
    north.holds(4)
    north.page.close()
    south.sees("Away. A bot steps in when time is up")
    expect(south.page.locator(".prompt").get_by_role("timer")).to_contain_text("s")
    own_server.pass_time(30)
    south.sees_top("4H")
    expect(south.seat(0)).to_contain_text("Bot plays")
    with south.menu("Bot speed, timer and hints") as settings:
        expect(settings.get_by_role("switch", name="Bots stand in")).to_be_checked()

    north.page = north.context.new_page()
    north.open(link).holds(3)
    expect(south.seat(0)).not_to_contain_text("Bot plays")
    south.play("5H")
    north.play("3H")


def test_a_timer_counts_down_and_someone_who_keeps_missing_it_is_offered_a_way_back(
    own_server, new_player
):
    north, south = new_player(base=own_server.base), new_player("South", base=own_server.base)
    south.join(north.sit_at(settings={"turn_seconds": 120}))
    north.click("Deal to 2 players")
    expect(north.page.locator(".prompt").get_by_role("timer")).to_have_text(re.compile(r"\d+s"))
    own_server.pass_time(120)
    north.sees("Time ran out, so a bot moved for you.")
    south.play("5H")
    north.await_turn()
    own_server.pass_time(120)
    north.click("I'm back")
    expect(north.button("I'm back")).to_be_hidden()


def test_the_wait_for_a_deal_shows_whom_it_is_for_and_when_it_ends(server, new_player):
    server.arrange(deal("6C", "KD"))
    north, south = new_player(), new_player("South")
    south.join(north.sit_at(settings={"turn_seconds": 60}))
    north.click("Deal to 2 players")
    north.play("6C")
    south.click("Next round")
    north.sees("The others are waiting for you. The cards are dealt when time is up.")
    expect(south.page.locator(".waiting")).to_contain_text("North")
    for player in (north, south):
        expect(player.page.locator(".waiting").get_by_role("timer")).to_have_text(
            re.compile(r"\d+s")
        )


def test_with_no_timer_or_stand_ins_the_others_can_still_go_on(own_server, new_player):
    north, south = new_player(base=own_server.base), new_player("South", base=own_server.base)
    south.join(north.sit_at(settings={"stand_ins": False}))
    north.click("Deal to 2 players")
    north.holds(4)
    north.page.close()
    south.sees("Away. The table waits")
    expect(south.button("Let a bot move")).to_be_hidden()
    own_server.pass_time(30)
    south.page.evaluate(WAKE_UP)  # So that the page reads the server's clock again.
    south.click("Let a bot move")
    south.await_turn()


def test_the_others_may_deal_without_a_host_who_does_nothing(server, new_player):
    north, south = new_player("North"), new_player("South")
    south.join(north.sit_at())
    server.pass_time(600)
    for person in (north, south):
        person.page.reload()
    north.sees("The others may now deal without you.")
    south.click("Deal anyway")
    expect(north.page.locator(".table")).to_be_visible()


def test_the_link_goes_away_once_the_seat_has_moved(new_player):
    north = new_player()
    north.sit_at(bots=["greedy"])
    north.click("Menu", "Move to another device")
    new_player().open(north.page.get_by_label("Private link to your seat").input_value())
    expect(north.page.locator(".qr")).to_have_count(0)


def test_the_screen_is_kept_awake_after_a_tap_where_that_takes_one(new_player):
    north = new_player()
    north.context.add_init_script("""Object.defineProperty(navigator, "wakeLock", { value: {
      request: async () => {
        if (!window.event?.isTrusted || window.event.type !== "click") throw new Error();
        window.locks = (window.locks ?? 0) + 1;
        return { released: false, release() {} };
      } } })""")
    north.sit_at(bots=["greedy"])
    north.click("Menu", "Close")
    assert north.page.evaluate("window.locks") == 1
