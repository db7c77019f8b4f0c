"""Touch, the home screen, a screen that stays on, and notice of a turn."""

import json

from playwright.sync_api import expect

from tests.browser.player import deal
from tests.server.process import eventually

# Headless Chromium has no screen to keep on and no tray, so these note what is asked of them.
NOTE_WAKE_LOCKS = """
  window.locks = 0;
  if (isSecureContext)
    WakeLock.prototype.request = async () => (locks++, { release: () => locks-- });
"""
NOTE_NOTIFICATIONS = """
  window.shown = [];
  if (isSecureContext)
    ServiceWorkerRegistration.prototype.showNotification = async (title, { body }) =>
      shown.push([title, body]);
"""
NOTE_POINTERS = """
  window.kinds = new Set();
  addEventListener("pointerdown", ({ pointerType }) => kinds.add(pointerType));
"""
GO_TO_BACKGROUND = "Object.defineProperty(document, 'hidden', {value: true})"


def secure(server):
    """Browsers trust localhost as they trust HTTPS."""
    return f"http://localhost:{server.port}/"


def test_a_round_is_played_by_touch_alone(server, new_player):
    server.arrange(deal("8C 6D 6S", "KD QD 10C", stock="4D 2C"))
    north = new_player(is_mobile=True)
    north.sit_at("vandatta", bots=["greedy"])
    north.page.evaluate(NOTE_POINTERS)

    def tap(*cards):
        north.await_turn()
        for card in cards:
            north.card(card).tap(position={"x": 20, "y": 22})

    north.await_turn()
    north.page.locator(".stock").tap()
    north.holds(4)
    tap("8C", "8C")
    north.button("Diamonds 2 in hand").tap()
    north.sees_top("QD")
    tap("4D")
    north.button("Last turn").tap()
    north.page.locator(".pile").tap()
    north.sees_top("KD")
    tap("6D", "6S", "6S")
    north.sees("You go out.")
    assert north.page.evaluate("[...kinds]") == ["touch"]


def test_the_page_can_be_put_on_the_home_screen(server, new_player):
    north = new_player(base=secure(server)).open()
    north.sees("Play now")
    answer = north.context.new_cdp_session(north.page).send("Page.getAppManifest")
    manifest = json.loads(answer["data"])
    assert (answer["errors"], manifest["display"]) == ([], "standalone")
    measure = """async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.width}x${image.height}`;
    }"""
    sizes = [north.page.evaluate(measure, icon["src"]) for icon in manifest["icons"]]
    assert sizes == [icon["sizes"] for icon in manifest["icons"]] == ["192x192", "512x512"]


def test_the_screen_stays_on_until_the_game_is_over(server, new_player):
    server.arrange(deal("6C", "KD"))
    north = new_player(base=secure(server))
    north.page.add_init_script(NOTE_WAKE_LOCKS)
    north.sit_at({"rounds": 1}, bots=["greedy"])
    north.await_turn()
    assert north.page.evaluate("locks") == 1
    north.play("6C")
    north.sees("Rematch")
    assert north.page.evaluate("locks") == 0


def test_a_turn_is_notified_on_request_and_only_in_the_background(server, new_player):
    server.arrange(deal("6C 2C 3C", "4C 5C KS"))
    north = new_player(base=secure(server), permissions=["notifications"])
    south = new_player("South", base=secure(server))
    north.page.add_init_script(NOTE_NOTIFICATIONS)
    south.join(north.sit_at())
    with north.menu("Settings") as settings:
        settings.get_by_role("switch", name="Notify me").check()
        eventually(
            lambda: north.page.evaluate("/.notify.:true/.test(localStorage['eights.preferences'])")
        )
    north.click("Deal to 2 players")
    north.play("6C")
    north.page.evaluate(GO_TO_BACKGROUND)
    south.play("4C")
    assert eventually(lambda: north.page.evaluate("shown")) == [["Your turn", "Crazy Eights"]]


def test_plain_http_offers_no_notifications(new_player):
    north = new_player().open()
    north.click("Settings")
    expect(north.page.get_by_role("switch", name="Sound")).to_be_visible()
    expect(north.page.get_by_role("switch", name="Notify me")).to_have_count(0)
