"""A person at a browser, who acts only through what is on the page."""

import re
from contextlib import contextmanager
from random import Random
from urllib.parse import urlsplit

from playwright.sync_api import expect

from eights.catalogue.locales import ENGLISH, templates
from eights.engine.cards import STANDARD_DECK
from tests.server.process import eventually

HOST = "cards.test"

_WHAT_CAN_BE_DONE = """(messages) => {
  const usable = (name) => [...document.querySelectorAll("button")].some((button) =>
    button.textContent === (messages[name] ?? name) && button.checkVisibility()
    && !button.matches("[data-busy], [aria-disabled=true], [data-sending] *"));
  const cards = document.querySelectorAll(".table:not([data-sending]) [data-playable]");
  return {
    next_round: usable("Next round"),
    has_call: document.querySelector(".actions .call:not([hidden])") !== null,
    playable: [...cards].map((card) => card.dataset.held),
    key: usable("Draw") ? "d" : usable("Pass") ? "p" : null,
  };
}"""


# The page drops a press that follows another too closely. A test taps faster than any person,
# so its clock jumps a second before each press, or stands still while the player is hurried.
_PAUSE_BEFORE_PRESSES = """{
  const realNow = performance.now.bind(performance);
  let skipped = 0;
  performance.now = () => window.hurriedAt ?? realNow() + skipped;
  for (const type of ["mousedown", "keydown"])
    addEventListener(type, () => (skipped += 1000), true);
}"""


def deal(*hands, pile="6H", stock="3D 4D 5D 7D 9D 10D"):
    """A round for `server.arrange`, in which seat 0 moves first. Cards are written "2H KD"."""
    return {
        "dealer": len(hands) - 1,
        "hands": [hand.split() for hand in hands],
        "pile": pile.split(),
        "stock": stock.split(),
        "moves": [],
    }


def shuffled_deal(seed, players, size):
    """A whole deck, dealt the same way every time."""
    cards = Random(seed).sample(
        [card for card in STANDARD_DECK if card != "6H"], len(STANDARD_DECK) - 1
    )
    hands = [" ".join(cards[seat * size :][:size]) for seat in range(players)]
    return deal(*hands, stock=" ".join(cards[players * size :]))


def play_to_the_end(*people):
    def is_over():
        acted = [person.take_any_step() for person in people]
        return not any(acted) and all(person.button("Rematch").is_visible() for person in people)

    eventually(is_over, seconds=300)


class Player:
    def __init__(self, context, base, name):
        self.context, self.base, self.name = context, base, name
        self.faults = []
        self.messages, self.key = {}, None
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("console", self._check_console)
        context.on("request", self._check_host)
        context.add_init_script(_PAUSE_BEFORE_PRESSES)
        self.page = context.new_page()

    def open(self, route=""):
        """Go to a route such as "#/rules", or to a whole link."""
        self.page.goto(route if "://" in route else self.base + route)
        return self

    def learn(self, language):
        """From now on, English labels stand for their translations in this language."""
        url = f"{self.base}api/languages/{language}".replace(HOST, "127.0.0.1", 1)
        messages = self.context.request.get(url).json()["messages"]
        self.messages = {templates(ENGLISH).get(code): text for code, text in messages.items()}
        return self

    def word(self, english):
        return self.messages.get(english, english)

    def button(self, name):
        return self.page.get_by_role("button", name=self.word(name), exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).click()

    @contextmanager
    def hurried(self):
        """No time passes between the presses made inside, however slow the machine is."""
        self.page.evaluate("window.hurriedAt = performance.now() + 1000")
        yield
        self.page.evaluate("delete window.hurriedAt")

    def choose(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)

    def sees(self, text):
        """Wait for words that are on show, not those kept for screen readers."""
        shown = self.page.locator("main, dialog").get_by_text(self.word(text)).filter(visible=True)
        expect(shown.first).to_be_visible()

    def slide(self, x, y, right=0, down=0):
        """A quick slide of a finger."""
        touch = self.context.new_cdp_session(self.page)
        for kind, part in (("Start", 0), *[("Move", n / 3) for n in (1, 2, 3)], ("End", None)):
            points = [] if part is None else [{"x": x + right * part, "y": y + down * part}]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    # Getting to a table.

    def choose_game(self, game):
        self.page.get_by_role("button", name=re.compile(r"All \d+ games")).click()
        self.page.get_by_role("dialog").get_by_text(game, exact=True).click()

    def make_table(self, game="Crazy Eights"):
        """Make a table from the first screen, and give the link that its lobby shows."""
        self.open()
        self.choose_game(game)
        self.click("Make a table")
        self.page.get_by_label(self.word("Your name")).fill(self.name)
        self.click("Continue")
        return self.page.get_by_label("Link to this table").input_value()

    def join(self, link):
        self.open(link)
        self.page.get_by_label(self.word("Your name")).fill(self.name)
        self.click("Take a seat")
        expect(self.page.locator(".lobby-footer p")).to_be_visible()
        return self

    def start_profile(self):
        """As a first game does. Seats that it takes from now on are the profile's."""
        self.key = self.page.evaluate("import('./player/account.js').then((m) => m.ensureKey())")

    def sit_at(self, rules="crazy-eights", **table):
        """Skip the first screen: make a table by the API, and open it by its private link."""
        rules = {"extends": rules} if isinstance(rules, str) else rules
        body = {"name": self.name or "North", "rules": rules, "start": "bots" in table} | table
        body["settings"] = {"bot_speed": "instant"} | table.get("settings", {})
        seat = self.post("api/tables", body | {"player_key": self.key})
        key = self.post(
            f"api/tables/{seat['table']}/transfer?base={self.base}", token=seat["token"]
        )
        self.open(key["link"])
        expect(self.page.locator(".lobby, .table")).to_be_visible()
        return f"{self.base}#/t/{seat['table']}"

    @contextmanager
    def menu(self, item):
        self.click("Menu", item)
        yield self.page.get_by_role("dialog")
        self.click("Close")

    # At the table.

    def card(self, card):
        return self.page.locator(f'[data-held="{card}"]').first

    def seat(self, number):
        return self.page.locator(f'.seat[data-seat="{number}"]')

    def hand(self):
        return self.page.locator("[data-held]").evaluate_all("all => all.map(c => c.dataset.held)")

    def holds(self, count):
        expect(self.page.locator("[data-held]")).to_have_count(count)

    def sees_top(self, card):
        expect(self.page.locator(".pile .card").last).to_have_attribute("data-card", card)

    def hears(self, text):
        expect(self.page.get_by_role("log")).to_contain_text(text)

    def lift_cover(self):
        """On a shared device, slide the knob across."""
        knob = self.button("Show my cards")
        knob.hover()
        box = knob.bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + 280, box["y"], steps=2)
        self.page.mouse.up()

    def await_turn(self):
        expect(self.page.locator(".table[data-your-turn]:not([data-sending])")).to_be_visible()

    def tap(self, *cards):
        """Tap each card on the corner that shows."""
        for card in cards:
            self.card(card).click(position={"x": 20, "y": 22})

    def play(self, *cards, suit=None, call=False):
        self.await_turn()
        self.tap(*cards)
        if call:
            self.page.locator(".actions .call").click()
        self.page.locator(".actions .primary").click()
        if suit:
            self.page.locator(f'.picker [data-suit="{suit[0]}"]').click()
        expect(self.page.locator('[data-sending], .held[aria-pressed="true"]')).to_have_count(0)

    def ask_for_hint(self):
        self.click("Hint")
        expect(self.page.locator(".note .hint")).to_be_visible()

    def take_any_step(self):
        """Make a legal move, or ask for the next round. False if there is nothing to do."""
        shown = self.page.evaluate(_WHAT_CAN_BE_DONE, self.messages)
        if shown["next_round"]:
            self.click("Next round")
        elif shown["playable"]:
            card = shown["playable"][0]
            self.play(card, suit="Spades" if card[0] == "8" else None, call=shown["has_call"])
        elif shown["key"]:
            # Unlike a click, a key does no harm if a forced move has just played itself.
            self.page.keyboard.press(shown["key"])
        else:
            return False
        return True

    def post(self, path, body=None, token=None):
        """Set a table up through the API."""
        # Playwright's own requests do not go through Chromium's table of host names.
        url = (self.base + path).replace(HOST, "127.0.0.1", 1)
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        response = self.context.request.post(url, data=body, headers=headers)
        assert response.ok, response.text()
        return response.json()

    def _check_console(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _check_host(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != urlsplit(self.base).hostname:
            self.faults.append(f"A request went to {request.url}")
