"""Everything that reaches each browser in a whole game, checked against the game's record."""

import json
import re

from eights import Rules
from eights.engine.cards import STANDARD_DECK
from eights.engine.record import replay
from eights.server.display import rules_state
from tests.browser.player import HOST, play_to_the_end, shuffled_deal

RULES = {"extends": "vandatta", "rounds": 2, "hand": 4}
SPELLINGS = {spelling: card for card in STANDARD_DECK for spelling in (card, card.label, card.name)}
NOISE = {"token", "qr"}  # Random letters and URL escapes, which can spell "3D" by chance.
ANY_CARD = re.compile(rf"(?<!\w)({'|'.join(SPELLINGS)})(?!\w)")


class Wiretap:
    """Each message with the version of the game at which it came."""

    def __init__(self, player):
        self.messages, self.proved_rounds, self.version = [], [], 0
        player.page.on("websocket", lambda socket: socket.on("framereceived", self._frame))
        player.page.route("**/api/**", self._request)

    def _frame(self, payload):
        message = json.loads(payload)
        state = message.get("state") or message.get("set") or {}
        self.version = state.get("version", self.version)
        self.messages.append((self.version, message))

    def _request(self, route):
        response = route.fetch(url=route.request.url.replace(HOST, "127.0.0.1", 1))
        if "/proof?" in route.request.url:
            assert response.json()["proof"] is None, "The deals are arranged."
            self.proved_rounds.append((self.version, int(route.request.url.split("round=")[1][0])))
        elif not re.search("api/(games|languages)", route.request.url):  # These name every card.
            self.messages.append((self.version, response.json()))
        route.fulfill(response=response)


def cards_known(record, seat):
    """For each version: the seat's hand, and whatever has lain face up in that round."""
    known, face_up, round = [set()], set(), 0
    for game in replay(record):
        view = game.view(seat)
        face_up = (face_up if view.round == round else set()) | set(view.pile)
        round = view.round
        shown = view.results[-1].hands if view.round_over else ()
        known.append(face_up.union(view.hand, *shown))
    return known


def leaks(tap, record, seat):
    *_, game = replay(record)
    results = json.loads(json.dumps([result.to_dict() for result in game.view(None).results]))
    rules = json.loads(json.dumps(rules_state(Rules.from_dict(RULES))))
    rounds_over = [0, *(len(game.view(None).results) for game in replay(record))]
    known = cards_known(record, seat)
    assert all(round <= rounds_over[version] for version, round in tap.proved_rounds)
    found = []
    for version, message in tap.messages:
        public = {"rules": [rules], "results": results[: rounds_over[version]]}
        text = json.dumps(without(public, message), ensure_ascii=False)
        assert "seed" not in text
        found += [card for card in ANY_CARD.findall(text) if SPELLINGS[card] not in known[version]]
    return found


def without(public, value):
    """The message less the rules and finished rounds, where those are just what they should be."""
    if isinstance(value, dict):
        if any(value in values for values in public.values()):
            return None
        return {key: without(public, item) for key, item in value.items() if key not in NOISE}
    return [without(public, item) for item in value] if isinstance(value, list) else value


def test_no_browser_is_ever_sent_a_hidden_card(server, new_player):
    server.arrange(shuffled_deal(35, 3, 4), shuffled_deal(27, 3, 4))
    north, south, watcher = people = new_player("North"), new_player("South"), new_player()
    taps = [Wiretap(player) for player in people]
    link = north.sit_at(RULES, settings={"hints": True})
    south.join(link)
    watcher.open(link).sees("Take a seat")
    north.click("Add a bot", "Deal to 3 players")
    north.ask_for_hint()
    north.page.keyboard.press("Escape")
    north.take_any_step()
    for player in (south, watcher):
        player.page.reload()
    play_to_the_end(north, south)
    watcher.sees("Download")

    table = link.rpartition("/")[2]
    record = north.context.request.get(f"{server.url}/api/tables/{table}/record").json()
    for tap, seat in zip(taps, (0, 1, None), strict=True):
        assert tap.version == len(cards_known(record, seat)) - 1
        assert leaks(tap, record, seat) == []
    # The search does find cards: what North is sent would be a leak if a spectator got it.
    assert set(record["rounds"][0]["hands"][0]) <= set(leaks(taps[0], record, None))
