"""A player's accuracy, from reviews of their finished games."""

import pytest

from tests.server.clients import HTTP, ok, refusal, sql
from tests.server.players.people import Person, game_between, north_wins


def accuracy_of(person):
    headers = {"Authorization": f"Bearer {person.key}"}
    # The first review on a machine compiles the kernel.
    return ok(HTTP.post(f"{person.base}/api/workshop/accuracy", headers=headers, timeout=300))


@pytest.mark.slow
def test_each_game_is_reviewed_once_for_its_own_player_and_forgotten_with_the_profile(server):
    first, second = Person.new(server, "North"), Person.new(server, "South")
    north, south = game_between(first, second)
    north_wins(north)
    ok(north.act("rematch"))
    ok(north.move("play 6S call"))
    while (view := north.view())["turn"] is not None:
        mover = (north, south)[view["turn"]]
        ok(mover.move(mover.view()["legal_moves"][0]))

    assert accuracy_of(first)["unreviewed"] == 1
    found = accuracy_of(first)
    flawless, careless = (game["accuracy"] for game in found["games"])
    assert (found["unreviewed"], flawless) == (0, 1) and careless < 1
    assert {"kind": "not_going_out", "words": "Not going out", "count": 1} in found["mistakes"]
    assert accuracy_of(first) == found
    assert "not_going_out" in first.get("me/games")["games"][0]["mistakes"]
    assert second.get("me/games")["games"][0]["mistakes"] is None

    ok(first.ask("DELETE"))
    assert not sql(server.database, "SELECT * FROM game_seats WHERE name IS NULL AND choices > 0")


def test_accuracy_needs_a_key_and_is_empty_before_any_game(server):
    assert refusal(HTTP.post(f"{server.url}/api/workshop/accuracy"))[0] == 401
    assert accuracy_of(Person.new(server, "North")) == {
        "games": [],
        "mistakes": [],
        "unreviewed": 0,
    }
