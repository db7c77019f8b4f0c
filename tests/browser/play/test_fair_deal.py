"""The page deals each round again from its proof, on plain HTTP."""

import hashlib
import json

import pytest

from tests.browser.player import HOST
from tests.server.process import eventually

# Only one card is left to draw, so the pile is soon reshuffled.
SHORT = {"rounds": 2, "hand": 15, "without": [*"23456"], "max_moves": 20, "max_players": 2}


def finish_round(player):
    """Play through the API, while the page looks on."""
    table = player.page.url.rpartition("/")[2]
    token = player.page.evaluate("JSON.parse(localStorage['eights.tokens'])[0].token")
    url = f"{player.base}api/tables/{table}".replace(HOST, "127.0.0.1", 1)

    def is_over():
        headers = {"Authorization": f"Bearer {token}"}
        view = player.context.request.get(url, headers=headers).json()
        if view["legal_moves"]:
            move = "draw" if view["can_draw"] else view["legal_moves"][0]
            body = {"move": move, "version": view["version"]}
            player.context.request.post(f"{url}/moves", data=body, headers=headers)
        return view["round_over"]

    eventually(is_over)


def deal_from_the_lobby(player, rules):
    player.sit_at(rules, bots=["greedy"], start=False)
    player.click("Deal to 2 players")
    player.sees("Round 1")


def test_the_pages_own_sha_256_agrees_with_pythons(new_player):
    north = new_player().open()
    messages = [bytes(range(length)) for length in (0, 32, 55, 56, 63, 64, 119, 120, 255)]
    hash_all = """async (messages) => {
      const { sha256, toHex } = await import("./room/fair-deal/sha256.js");
      return messages.map((bytes) => toHex(sha256(bytes)));
    }"""
    found = north.page.evaluate(hash_all, [list(message) for message in messages])
    assert found == [hashlib.sha256(message).hexdigest() for message in messages]


def test_every_round_passes_with_reshuffles_jokers_two_decks_and_a_rematch(new_player):
    north = new_player()
    for rules in (SHORT, SHORT | {"jokers": 2, "two_decks_from": 2, "rounds": 1}):
        deal_from_the_lobby(north, {"extends": "vandatta", "draw_limit": 0} | rules)
        finish_round(north)
        north.sees("Deal checked")
        if "jokers" not in rules:
            north.hears("shuffled")
        north.click("Next round" if rules["rounds"] > 1 else "Rematch")
        north.page.locator(".results").wait_for(state="hidden")
        finish_round(north)
        north.click("Deal checked")
        north.sees("every card agrees")
        north.click("Close")


def test_play_now_sends_its_salt_before_the_first_deal(new_player):
    north = new_player().open()
    setup = {"opponents": 1, "options": {"crazy-eights": {"max_moves": 1}}}
    north.page.evaluate("setup => localStorage['eights.setup'] = setup", json.dumps(setup))
    north.click("Play now")
    north.sees("Round 1")
    finish_round(north)
    north.sees("Deal checked")


def another_seed(answer):
    proof = answer["proof"]
    proof["seed"] = "00" * 32
    proof["commitment"] = hashlib.sha256(bytes(32)).hexdigest()


def another_salt(answer):
    answer["proof"]["salts"][0] = "not this browser's"


def no_proof(answer):
    answer["proof"] = None


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (another_seed, "did not reveal the secret"),
        (another_salt, "are not those"),
        (no_proof, "did not reveal the secret"),
    ],
)
def test_a_proof_that_is_not_the_promised_one_fails(new_player, tamper, finding):
    def answer_falsely(route):
        answer = route.fetch(url=route.request.url.replace(HOST, "127.0.0.1", 1)).json()
        tamper(answer)
        route.fulfill(json=answer)

    north = new_player()
    north.page.route("**/proof?*", answer_falsely)
    deal_from_the_lobby(north, {"max_moves": 1})
    finish_round(north)
    north.click("The deal failed its check")
    north.sees(finding)


def test_a_deal_made_before_the_page_opened_is_only_partly_checked(new_player):
    north = new_player()
    north.sit_at({"max_moves": 1}, bots=["greedy"])
    finish_round(north)
    north.click("Deal partly checked")
    north.sees("did not see the fingerprint")
