"""The server has done it, and the page has not heard."""

from playwright.sync_api import expect

from tests.browser.player import HOST, deal


def lose_answers(player, pattern):
    def lose(route):
        route.fetch(url=route.request.url.replace(HOST, "127.0.0.1", 1))
        route.abort()

    player.page.route(pattern, lose)


def test_a_seat_is_taken_once_and_found_again_at_the_deal(server, new_player):
    server.arrange(deal("6C 2H", "3C KS"))
    north, eve = new_player("North"), new_player()
    eve.open(north.sit_at()).page.get_by_label("Your name").fill("Eve")
    lose_answers(eve, "**/seats?*")
    eve.click("Take a seat")
    eve.sees("The server cannot be reached.")
    eve.page.unroute("**/seats?*")
    north.click("Deal to 2 players")
    eve.holds(2)


def test_a_move_that_gets_no_answer_says_so_soon(server, new_player):
    server.arrange(deal("6C 2H", "3C KS"))
    north = new_player()
    north.sit_at(bots=["greedy"])
    north.await_turn()
    north.page.evaluate("() => { WebSocket.prototype.send = () => {}; }")
    north.tap("6C", "6C")
    expect(north.page.locator(".banner")).to_have_text("Waiting for the server…", timeout=8000)
