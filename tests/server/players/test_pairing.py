"""The queue, rated tables and the leaderboard."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.ratings import ratings_after
from eights import Rules
from tests.server.clients import HTTP, ok, play_game, refusal, sql
from tests.server.conftest import on_both_databases
from tests.server.players.people import Person
from tests.server.process import serve


@pytest.mark.slow
@on_both_databases
def test_a_rated_game_from_the_queue_to_the_leaderboard(server):
    people = first, second, third = [Person.new(server, "North") for _ in range(3)]
    waiting = [person.queue(players=3) for person in (first, first, second)]
    assert [(each["table"], each["waiting"]) for each in waiting] == [
        (None, 1),
        (None, 1),
        (None, 2),
    ]
    matches = [person.queue(players=3) for person in (third, second, first)]
    assert [match["seat"] for match in matches] == [2, 1, 0]
    assert ok(first.ask("DELETE", "queue")) == first.queue("vandatta") == matches[2]
    host, stayer, leaver = (p.seat(match) for p, match in zip(people, matches[::-1], strict=True))
    table = host.view()["table"]
    assert (table["rated"], table["hints"], table["settings"]["turn_seconds"]) == (True, False, 30)
    for response in (
        host.act("remove", seat=1),
        host.act("settings", settings={"hints": True}),
        host.spectator.post("/seats", name="West", replace=2),
    ):
        assert response.json()["code"] == "table.rated"

    stayer.view(), ok(leaver.act("leave"))
    play_game(host, stayer)

    ratings = [person.get()["ratings"]["american-8"] for person in people]
    assert [rating["games"] for rating in ratings] == [1] * 3
    assert ratings[2]["rating"] < min(1500, ratings[0]["rating"], ratings[1]["rating"])
    for person in (third, first):
        ok(person.ask("PATCH", listed=True))
    board = first.get("leaderboard?preset=american-8")["players"]
    assert [row["player"] for row in board] == [first.player, third.player]
    ok(host.act("rematch"))
    assert not host.view()["table"]["rated"] and first.queue()["table"] is None
    assert ok(first.ask("DELETE", "queue")) == {"table": None}


def test_whoever_leaves_first_loses_though_the_other_leaves_too(server):
    stayer, leaver = Person.new(server, "North"), Person.new(server, "South")
    stayer.queue("last-card")
    matches = {person: person.queue("last-card") for person in (leaver, stayer)}
    stayer.seat(matches[stayer]).view()
    for person, match in matches.items():
        ok(person.seat(match).act("leave"))
    ratings = [person.get()["ratings"]["last-card"]["rating"] for person in matches]
    assert ratings[0] < 1500 < ratings[1]
    assert [person.get()["friends"][0]["losses"] for person in matches] == [1, 0]


def test_a_rated_seat_on_another_device_still_keeps_its_player_out_of_the_queue(server):
    me, other = Person.new(server, "North"), Person.new(server, "South")
    other.queue("switch")
    old = me.seat(me.queue("switch"))
    moved = ok(old.spectator.post("/claim", key=ok(old.post("/transfer"))["key"]))
    ok(me.ask("POST", "me/tables", tables=[{"table": old.table, "token": moved["token"]}]))
    assert me.seat(me.queue("switch")).view()["table"]["id"] == old.table


def test_those_who_left_the_queue_or_want_another_game_are_not_paired(timed):
    gone, cancelled, other, me = (Person.new(timed, name) for name in "ABCD")
    gone.queue("switch")
    timed.pass_time(11)
    cancelled.queue("switch"), ok(cancelled.ask("DELETE", "queue"))
    other.queue("switch"), other.queue("switch", 3)
    assert me.queue("switch")["table"] is None
    assert gone.queue("switch")["table"] == me.queue("switch")["table"] is not None


def test_near_ratings_are_paired_first_and_far_ones_after_a_wait(timed):
    strong, weak, also_weak, last = people = [Person.new(timed, name) for name in "ABCD"]
    for person, mu in zip(people, (45, 25, 24, 25), strict=True):
        row = "(:player, 'pesten', :mu, 1, 9, false)"
        sql(timed.database, f"INSERT INTO ratings VALUES {row}", player=person.player, mu=mu)
    tables = [person.queue("pesten")["table"] for person in people]
    assert tables == [None, None, weak.queue("pesten")["table"], None] and tables[2]
    timed.pass_time(8)
    assert strong.queue("pesten")["table"] == last.queue("pesten")["table"] is not None
    assert also_weak.queue("pesten")["table"] == tables[2]


def test_a_game_that_cannot_be_played_is_refused(server):
    me = Person.new(server, "North")
    for wanted in ({"preset": "vandata"}, {"preset": "vandatta", "players": 99}):
        assert refusal(me.ask("POST", "queue", **wanted))[0] == 422


@pytest.mark.slow
@on_both_databases
def test_two_servers_seat_everyone_exactly_once(server, tmp_path):
    with serve(tmp_path, database=server.database) as second, ThreadPoolExecutor(8) as threads:
        people = [Person.new(server, f"P{number}") for number in range(12)]
        askers = [person.via(each) for person in people for each in (server, second)]
        list(threads.map(lambda person: person.queue("crazy-eights"), askers))
        matches = [person.queue("crazy-eights") for person in askers]
    assert matches[::2] == matches[1::2]
    assert len({(match["table"], match["seat"]) for match in matches}) == 12
    assert len({match["table"] for match in matches}) == 6
    assert all(len(person.get()["tables"]) == 1 for person in people)


@pytest.mark.slow
def test_a_host_can_switch_pairing_and_the_leaderboard_off(tmp_path):
    with serve(tmp_path, "--no-pairing", env={"EIGHTS_LEADERBOARD": "false"}) as server:
        me, games = Person.new(server, "North"), ok(HTTP.get(f"{server.url}/api/games"))
        assert (games["pairing"], games["leaderboard"]) == (False, False)
        assert refusal(me.ask("POST", "queue", preset="vandatta"))[0] == 404
        assert refusal(me.ask("GET", "leaderboard?preset=vandatta"))[0] == 404


@pytest.mark.slow
def test_ratings_put_the_bots_in_order():
    """`python -m benchmarks.ratings` includes the levels that search."""
    ratings = ratings_after(90, Rules.preset("vandatta"), ["random", "greedy", "hard"])
    assert ratings["random"].mu < ratings["greedy"].mu < ratings["hard"].mu
