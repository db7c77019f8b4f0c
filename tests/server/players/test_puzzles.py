"""The routes for puzzles."""

from datetime import date, timedelta

import pytest

from tests.server.clients import HTTP, ok, refusal, sql
from tests.server.players.people import Person
from tests.server.process import eventually

pytestmark = pytest.mark.slow


def daily(server, day=""):
    url = f"{server.url}/api/puzzles/daily?preset=switch{day and f'&day={day}'}"
    return eventually(lambda: ok(HTTP.get(url, timeout=120))["puzzle"], seconds=180)


def attempt(person, puzzle, **tried):
    return ok(person.ask("POST", f"puzzles/{puzzle}/tries", **{"moves": []} | tried))


def solve(person, puzzle, helper):
    solution = attempt(helper, puzzle, give_up=True)["solution"]
    return attempt(person, puzzle, moves=solution, first=True)


def test_only_todays_puzzle_solved_makes_a_streak_and_it_counts_once(server):
    north, south = Person.new(server, "North"), Person.new(server, "South")
    today = date.fromisoformat(north.get("puzzles/streak")["today"])
    earlier, puzzle = daily(server, today - timedelta(1)), daily(server)
    assert earlier != puzzle == daily(server, today)
    assert solve(north, earlier, south)["streak"] == 0
    assert [solve(north, puzzle, south)["streak"] for _ in range(2)] == [1, 1]
    assert south.get("puzzles/streak")["solved_today"] is False
    assert north.get()["puzzles"]["days"] == 1
    ok(north.ask("DELETE"))
    assert (
        sql(server.database, "SELECT * FROM puzzle_progress WHERE player = :id", id=north.player)
        == []
    )


def test_a_link_shows_the_solvers_view_and_no_solution(server):
    start = ok(HTTP.post(f"{server.url}/api/puzzles/{daily(server)}/tries", json={}))
    assert (start["status"], start["solution"]) == ("playing", None)
    assert not {"hands", "record", "chances"} & {*start, *start["state"]}


def test_tomorrows_puzzle_and_a_lost_one_are_refused(server):
    north = Person.new(server, "North")
    tomorrow = date.fromisoformat(north.get("puzzles/streak")["today"]) + timedelta(1)
    assert refusal(north.ask("GET", f"puzzles/daily?day={tomorrow}"))[0] == 404
    gone = north.ask("POST", "puzzles/0123/tries", moves=[])
    assert refusal(gone) == (404, "That puzzle is no longer kept.")
    assert "Play a few more" in refusal(north.ask("POST", "puzzles/mistakes"))[1]
