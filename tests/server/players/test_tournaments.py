"""Tournaments and seasons."""

import csv
import io
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest

from eights.server.tournaments.draw import tables_for
from eights.server.tournaments.standings import Finish, as_csv, points_of, standings
from tests.server.clients import HTTP, Member, ok, refusal, script_move, sql
from tests.server.conftest import ARRANGED, on_both_databases
from tests.server.players.people import ONE_ROUND, Person, north_wins
from tests.server.process import eventually, serve

SHORT = {"rounds": 1, "hand": 2, "hand_for_two": 2, "max_moves": 100}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """It shuffles, and its clock can be put forward."""
    with serve(tmp_path_factory.mktemp("club"), "--grace-seconds", "60", deals=[]) as server:
        yield server


class Night:
    def __init__(self, server, names, organiser=None, **details):
        self.organiser = organiser or Person.new(server, "Organiser")
        made = ok(self.organiser.ask("POST", "tournaments", **{"rules": SHORT} | details))
        self.path = f"tournaments/{made['tournament']}"
        self.people = [
            Person.new(server, each) if isinstance(each, str) else each for each in names
        ]
        for person in self.people:
            ok(person.ask("POST", f"{self.path}/players"))

    def get(self, person=None):
        return (person or self.organiser).get(self.path)

    def post(self, path):
        return self.organiser.ask("POST", f"{self.path}/{path}")

    def seat(self, person):
        table = self.get(person)["table"]
        return table and Member(person.base, table, person.key)

    def points(self):
        return {each["name"]: each["points"] for each in self.get()["standings"]}

    def play(self, people=None):
        members = list(filter(None, map(self.seat, people or self.people)))

        def step():
            for member in list(members):
                while (view := member.view())["legal_moves"]:
                    member.move(script_move(view), view["version"])
                if view["game_over"]:
                    members.remove(member)
            return not members

        eventually(step)


@pytest.mark.parametrize(("players", "size"), [(9, 4), (10, 4), (5, 2), (2, 6), (401, 4)])
def test_everyone_is_seated_once_at_tables_that_differ_by_one_at_most(players, size):
    tables = tables_for(list(map(str, range(players))), size, [])
    assert sorted(int(each) for table in tables for each in table) == list(range(players))
    assert len(tables) == -(-players // size)
    assert max(map(len, tables)) - min(map(len, tables)) <= 1


def test_leaders_meet_but_nobody_meets_twice_where_there_is_room():
    ranked, earlier = [f"{number:02}" for number in range(40)], []
    for _ in range(4):
        earlier += tables_for(ranked, 4, earlier)
    assert earlier[0] == ranked[:4]
    met = Counter(pair for table in earlier for pair in combinations(sorted(table), 2))
    assert max(met.values()) == 1


@pytest.mark.parametrize("size", [2, 3, 4, 7])
def test_points_average_five_at_any_size(size):
    table = [Finish(None, False, place == 0, place // 2) for place in range(size)]
    points = [points_of(seat, table) for seat in table]
    assert points[0] == 10 and sum(points) == pytest.approx(5 * size)


def test_a_leaver_gets_nothing_and_ties_go_by_wins_and_then_opponents():
    def table(*order):
        return [Finish(each, each == "x", place == 0, place) for place, each in enumerate(order)]

    tables = [table("a", "b", "x"), table("c", "b", "a"), table("d", "e"), table("c", "e")]
    ranked = standings({name: name for name in "xedcba"}, tables)
    assert [(each["name"], each["points"]) for each in ranked] == [
        ("c", 20), ("a", 10), ("d", 10), ("b", 10), ("e", 0), ("x", 0),
    ]  # fmt: skip


def test_a_spreadsheet_keeps_names_as_text():
    names = ["=1+1", "007", "-x", "@A1", "a;=2", 'Åsa, "B"']
    rows = csv.DictReader(
        io.StringIO(as_csv(standings({n: n for n in names}, [])).decode("utf-8-sig"))
    )
    assert [row["name"] for row in rows] == ["'=1+1", "'007", "'-x", "'@A1", "a;'=2", 'Åsa, "B"']


@pytest.mark.slow
def test_a_night_with_a_latecomer_a_leaver_and_a_kill(club):
    night = Night(club, "ABCDEFGH", table_size=3, games=3, season="Autumn")
    leaver, late = night.people[0], Person.new(club, "Late")
    assert refusal(leaver.ask("POST", f"{night.path}/start"))[0] == 403
    with ThreadPoolExecutor() as threads:
        starts = list(threads.map(night.post, ["start"] * 3))
    assert sorted(each.status_code for each in starts) == [200, 409, 409]
    assert sorted(len(each["players"]) for each in night.get()["tables"]) == [2, 3, 3]
    ok(late.ask("POST", f"{night.path}/players"))
    night.people.append(late)
    ok(night.seat(leaver).act("leave"))
    assert night.get(leaver)["you"]["in"] is False
    night.play()
    assert (night.get()["stage"], night.points()["A"], night.points()["Late"]) == ("between", 0, 0)
    for _ in range(2):
        ok(night.post("start"))
        club.kill(), club.start()
        assert night.seat(leaver) is None and night.seat(late)
        night.play()
    over = night.get()
    assert (over["stage"], sum(night.points().values())) == ("over", pytest.approx(120, abs=0.1))
    assert sorted(each["games"] for each in over["standings"]) == [1, 2, *[3] * 7]
    assert refusal(night.post("start")) == (409, "The tournament is over.")

    second = Night(club, night.people[1:3], night.organiser, games=1, season=" autumn")
    ok(second.post("start")), second.play()
    ok(late.ask("DELETE"))
    season = f"{club.url}/api/seasons/{over['season']['season']}"
    totals = {each["name"]: each["points"] for each in ok(HTTP.get(season))["standings"]}
    assert totals["B"] == pytest.approx(night.points()["B"] + second.points()["B"], abs=0.02)
    for url in (season, f"{club.url}/api/{night.path}"):
        exported = HTTP.get(f"{url}/standings.csv").text
        assert ",B," in exported and "Late" not in exported


@pytest.mark.slow
def test_moving_first_goes_round(club):
    night, firsts = Night(club, "ABC", table_size=3, games=3), []
    for _ in range(3):
        ok(night.post("start"))
        view = night.seat(night.people[0]).view()
        firsts.append(view["players"][view["turn"]])
        night.play()
    assert sorted(firsts) == ["A", "B", "C"]


@pytest.mark.slow
def test_nobody_can_hold_the_night_up_and_the_absent_get_nothing(club):
    night = Night(club, "ABCD", table_size=2, games=2, rules={"rounds": 5})
    ok(night.post("start"))
    [came, *_] = night.people
    seat = night.seat(came)
    assert refusal(seat.act("settings", settings={"turn_seconds": 0}))[0] == 403
    ok(night.post(f"tables/{seat.table}/end"))
    assert len(night.get()["tables"]) == 1
    club.pass_time(200)
    eventually(lambda: night.get()["stage"] == "between")
    assert night.points() == {"A": 10, "B": 0, "C": 0, "D": 0}
    assert refusal(night.post("start")) == (409, "A game needs at least two players.")
    ok(night.people[1].ask("POST", f"{night.path}/players"))
    ok(night.post("start"))
    assert [sorted(each["players"]) for each in night.get()["tables"]] == [["A", "B"]]


@on_both_databases
def test_a_removed_player_loses_the_game_and_cannot_come_back(server):
    night = Night(server, "AB", table_size=2, games=2, rules={"extends": "vandatta"})
    stays, goes = night.people
    ok(night.post("start"))
    removal = f"{night.path}/players/{goes.player}"
    assert refusal(stays.ask("DELETE", removal))[0] == 403
    ok(night.organiser.ask("DELETE", removal))
    assert (night.get()["stage"], night.points()) == ("between", {"A": 10})
    assert refusal(goes.ask("POST", f"{night.path}/players"))[0] == 403
    ok(night.post("finish"))
    assert night.get()["stage"] == "over"


@pytest.mark.slow
@on_both_databases
def test_two_servers_start_a_game_once_and_count_it_once(server, tmp_path):
    night = Night(server, "AB", table_size=2, games=2, rules=ONE_ROUND)
    with serve(tmp_path, database=server.database, deals=[ARRANGED]) as second:
        organisers = [night.organiser, night.organiser.via(second)]
        with ThreadPoolExecutor() as threads:
            starts = threads.map(lambda each: each.ask("POST", f"{night.path}/start"), organisers)
        assert sorted(each.status_code for each in starts) == [200, 409]
        members = [night.seat(night.people[0]), night.seat(night.people[1].via(second))]
        [first] = [member for member in members if member.view()["legal_moves"]]
        north_wins(first)
        one, other = (each.get(night.path)["standings"] for each in organisers)
    assert one == other and [(each["points"], each["games"]) for each in one] == [(10, 1), (0, 1)]


def test_bots_fill_tables_if_the_organiser_wants(club):
    night = Night(club, "ABCDE", table_size=4, bots=True)
    ok(night.post("start"))
    assert {len(night.seat(person).view()["players"]) for person in night.people} == {4}


def test_bad_tournaments_are_refused(club):
    night = Night(club, "A")
    for wrong in ({"table_size": 9}, {"games": 0}, {"rules": {"hand": "x"}}, {"name": "x" * 61}):
        assert refusal(night.organiser.ask("POST", "tournaments", **wrong))[0] == 422
    code = night.get()["code"].lower()
    assert night.path.endswith(
        ok(HTTP.get(f"{club.url}/api/tournaments/codes/{code}"))["tournament"]
    )
    many = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 499)"
    into = "INSERT INTO tournament_players (player, tournament, entered_at, removed)"
    sql(club.database, f"{into} {many} SELECT i, :id, 0, 0 FROM n", id=night.path.split("/")[1])
    full = night.organiser.ask("POST", f"{night.path}/players")
    assert refusal(full) == (409, "A tournament takes at most 500 players.")
