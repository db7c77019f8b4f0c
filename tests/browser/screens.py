"""A walk through every screen and dialog outside the workshop, in any language."""

from playwright.sync_api import expect

from tests.browser.player import deal

# Each piece of text that sticks out of its button, out of the window, or out of a box that hides
# what overflows. Names may be cut short, and boxes that scroll hide nothing.
CUT_OFF = """() => {
  const cut = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement;
    const isExempt = parent.closest(".visually-hidden, .player-name > span, [data-names], svg");
    if (isExempt || !text.data.trim() || !parent.checkVisibility()) continue;
    const range = document.createRange();
    range.selectNodeContents(text);
    const own = range.getBoundingClientRect();
    const slack = parseFloat(getComputedStyle(parent).fontSize) / 3;
    const isOutside = ({ left, right, top, bottom }) =>
      own.left < left - 1 || own.right > right + 1
      || own.top < top - slack || own.bottom > bottom + slack;
    let isCut = isOutside({ left: 0, right: innerWidth });
    for (let box = parent; box; box = box.parentElement) {
      const { overflowY } = getComputedStyle(box);
      if (overflowY === "hidden" || box.matches(".button, .prompt-text, .last-moves"))
        isCut ||= isOutside(box.getBoundingClientRect());
      if (overflowY === "auto" || box.matches("dialog, .messages")) break;
    }
    if (isCut) cut.push(text.data);
  }
  return cut;
}"""


def every_screen(server, north, west):
    """Yields a page each time that it shows something new."""
    server.arrange(*[deal("8C 6S 6D", "KD 9S", "2D 3C 4C")] * 2)

    def showing(player, selector):
        expect(player.page.locator(selector).first).to_be_visible()
        return player.page

    def dialog(*controls):
        for control in controls:
            if control.startswith("."):
                north.page.locator(control).first.click()
            else:
                north.click(control)
        yield showing(north, "dialog[open]:not(:has(.menu))")
        north.click("Close")

    yield showing(north.open("#/nowhere"), ".panel [role=alert]")
    yield showing(north.open("#/profile"), ".panel form")
    north.start_profile()
    link = north.sit_at({"extends": "vandatta", "rounds": 2}, bots=["greedy"] * 2, start=False)
    north.page.get_by_text(north.word("Read the rules in force")).click()
    yield showing(north, ".table-code")
    yield from dialog(".seat-list .button")
    yield showing(west.open(link), ".table-code")
    yield showing(north.open(), ".your-tables a")
    for control in (".games .button", ".options", "Settings", "How to play", "Pass and play"):
        yield from dialog(control)
    yield from dialog("Make a table")

    north.open(link).page.locator(".lobby-footer .button").click()
    yield showing(west, ".banner.watching")
    west.click("Ask to join")
    yield showing(west, "dialog .button .icon")
    west.page.locator(".dialog-body .button:has(.icon)").first.click()
    yield showing(west, ".banner.waiting")
    yield showing(north, ".tip p")
    north.tap("6S")
    yield showing(north, ".banner.request")
    north.click("Decline", "Menu")
    yield showing(north, ".menu")
    north.click("Close")
    for item in ("Log", "Players", "Invite", "Bot speed, timer and hints", "Keyboard"):
        yield from dialog("Menu", item)
    for item in ("Move to another device", "Leave the table"):
        yield from dialog("Menu", item)
    yield from dialog("React")
    north.tap("8C", "8C")
    yield showing(north, ".suit-picker")
    north.click("Cancel")
    north.play("8C", suit="Diamonds", call=True)
    north.play("6D", "6S")
    yield showing(north, ".standings")
    yield from dialog("Scores")
    north.click("Next round")
    north.play("8C", suit="Diamonds", call=True)
    north.play("6D", "6S")
    yield showing(north, ".game-links")
    yield from dialog("Share")

    yield showing(north.open("#/leaderboard"), ".panel select")
    yield showing(north.open("#/find"), ".panel form")
    north.click("Look for players")
    yield showing(north, "[role=timer]:not(:empty)")
    yield showing(north.open("#/profile"), ".history a")
    yield from dialog("Use on another device")
    yield from dialog("Delete my profile")

    server.arrange(deal("2C KD", "3S 9S"))
    north.sit_at(guests=["Юг"], start=True)
    yield showing(north, ".cover .button")
    north.lift_cover()
    yield showing(north, ".hide-cards")
