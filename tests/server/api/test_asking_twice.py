"""A request that makes something makes it once, however often its answer is lost."""

from uuid import uuid4

import pytest

from tests.server.clients import HTTP, ok, refusal, seats
from tests.server.conftest import on_both_databases
from tests.server.players.people import Person


def repeatable(url, token=None, **body):
    headers = {"Idempotency-Key": str(uuid4())}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    return lambda: ok(HTTP.post(url, json=body, headers=headers))


@on_both_databases
@pytest.mark.parametrize("route", ["tables", "players"])
def test_a_table_or_a_profile(server, route):
    ask, ask_for_another = (repeatable(f"{server.url}/api/{route}", name="North") for _ in "12")
    assert ask() == ask() != ask_for_another()


def test_a_seat_a_guest_and_a_bot_even_after_the_deal(lobby):
    north, _ = lobby
    url = f"{north.url}/seats"
    asks = [
        repeatable(url, name="Eve"),
        repeatable(url, north.token, name="Guest", guest=True),
        repeatable(url, north.token, bot="easy"),
    ]
    answers = [ask() for ask in asks for _ in "12"]
    ok(north.post("/start"))
    answers += [ask() for ask in asks]
    assert answers[0] == answers[1] == answers[6]
    assert seats(north.view(), "name") == ["North", "South", "Eve", "Guest", "Bot 1"]


def test_a_player_who_has_a_seat_under_that_name_is_given_it_again(server, lobby):
    north, _ = lobby
    eve = Person.new(server, "Eve")
    eve.join(north), ok(north.post("/start"))
    assert eve.join(north).view()["seat"] == 2


def test_a_key_that_is_easy_to_guess_is_refused(server):
    answer = HTTP.post(f"{server.url}/api/tables", json={}, headers={"Idempotency-Key": "1"})
    assert refusal(answer)[0] == 422
