"""Profiles, and the games that they keep."""

import json
from dataclasses import replace

import httpx
import pytest

from eights.engine.record import from_record
from eights.server.players.results import outcome_of
from eights.server.tables import commands
from eights.server.tables.room import Player
from tests.server.clients import HTTP, Member, ok, refusal, seats, sql
from tests.server.conftest import ARRANGED, on_both_databases
from tests.server.costly import costly_rules
from tests.server.players.people import ONE_ROUND, Person, game_between, north_wins
from tests.server.process import eventually, serve
from tests.server.table import Table


@pytest.fixture
def pair(server):
    return Person.new(server, "North"), Person.new(server, "South")


def test_the_key_is_stored_hashed_and_comes_back_from_its_cookie(server):
    with httpx.Client(base_url=f"{server.url}/api/", trust_env=False) as browser:
        assert refusal(browser.post("me/session"))[0] == 401
        made = browser.post("players", json={"name": "North"})
        assert "HttpOnly" in made.headers["set-cookie"]
        assert ok(browser.post("me/session")).items() >= ok(made).items()
        assert refusal(browser.delete("me"))[0] == 401
    key = ok(made)["key"]
    typed = Person(server.url, "", f"{key[:16]}-{key[16:]}".upper(), "North")
    assert ok(typed.ask("POST", "me/session"))["key"] == key
    assert typed.get("me/link")["link"] == f"{server.url}/#/p/{key}"
    ok(typed.host().get())
    stored = [sql(server.database, f"SELECT * FROM {table}") for table in ("players", "entries")]
    assert key not in f"{stored}{server.log.read_text()}"


def test_a_wrong_key_takes_no_seat(lobby):
    north, _ = lobby
    assert refusal(north.spectator.post("/seats", name="West", player_key="wrong"))[0] == 401
    assert len(north.view()["players"]) == 2


def test_the_key_opens_a_players_tables_on_another_device(pair):
    north, south = game_between(*pair)
    [table] = pair[1].get()["tables"]
    with Member(south.base, table, pair[1].key).socket() as other_device:
        assert other_device.until()["seat"] == south.view()["seat"] == 1
        ok(north.act("remove", seat=1))
        assert other_device.closing() == (4401, "The host removed you from this table.")


def test_a_deleted_key_opens_no_seat(pair):
    north, south = game_between(*pair)
    for person in pair:
        ok(person.ask("DELETE"))
    assert refusal(replace(north, token=pair[0].key).post("/transfer"))[0] == 401
    with replace(south, token=pair[1].key).socket() as other_device:
        assert other_device.close_code() == 4401
    assert (north.view()["seat"], south.view()["seat"]) == (0, 1)


def test_a_seat_that_moves_by_private_link_leaves_the_key_behind_and_keeps_its_game(server, pair):
    north, _ = game_between(*pair)
    token = ok(north.spectator.post("/claim", key=ok(north.post("/transfer"))["key"]))["token"]
    assert replace(north, token=pair[0].key).get().json()["code"] == "seat.moved"
    new_device = Person.new(server, "West")
    ok(new_device.ask("POST", "me/tables", tables=[{"table": north.table, "token": token}]))
    north_wins(replace(north, token=new_device.key))
    assert (pair[0].get()["wins"], new_device.get()["games"]) == (1, 0)


def test_leaving_is_a_loss_after_the_seat_has_moved_to_another_profile(pair):
    north = pair[0].host(bots=["easy"], start=True)
    token = ok(north.spectator.post("/claim", key=ok(north.post("/transfer"))["key"]))["token"]
    ok(pair[1].ask("POST", "me/tables", tables=[{"table": north.table, "token": token}]))
    ok(replace(north, token=token).act("leave"))
    assert pair[0].get("me/games")["games"][0]["seats"][0]["left"]


def test_seats_from_before_join_the_profile(server, pair):
    north = Member.host(server.url, rules=ONE_ROUND, guests=["South"], start=True)
    known = [{"table": north.table, "token": token} for token in ("dead", north.token)]
    for person in pair:
        ok(person.ask("POST", "me/tables", tables=known))
    north_wins(north)
    assert [(me["games"], me["wins"]) for me in map(Person.get, pair)] == [(1, 1), (0, 0)]


def test_a_profile_that_joins_a_finished_game_gets_only_the_next():
    table = Table("North", guests=["South"], rules=ONE_ROUND, deal=ARRANGED, start=True)
    table.move("North", "play 6S 6C call")
    table.store(commands.add_player(table.state, "North", Player("id", "key")))
    assert outcome_of("table", table.state).seats[0].player is None
    table.act("North", "rematch"), table.move("North", "play 6S 6C call")
    assert outcome_of("table", table.state).seats[0].player == "id"


@on_both_databases
def test_a_result_is_stored_once_and_outlasts_its_table(server, pair):
    north, south = game_between(*pair)
    north_wins(north)
    ok(south.act("rename", name="West")), ok(north.act("rematch"))
    north_wins(north)
    sql(server.database, "DELETE FROM entries WHERE table_id = :id", id=north.table)
    sql(server.database, "DELETE FROM tables WHERE id = :id", id=north.table)

    me = pair[1].get()
    assert me["by_game"] == [{"name": "House rules", "games": 2, "wins": 0}]
    [friend] = me["friends"]
    assert friend == {"player": pair[0].player, "name": "North", "games": 2, "wins": 0, "losses": 2}
    public = ok(HTTP.get(f"{server.url}/api/players/{pair[0].player}"))
    assert public == {
        "player": pair[0].player,
        "name": "North",
        "program": False,
        "games": 2,
        "wins": 2,
        "ratings": {},
        "ladder": {},
    }
    newer, older = pair[1].get("me/games")["games"]
    assert [(seat["name"], seat["won"]) for seat in older["seats"]] == [
        ("North", True),
        ("South", False),
    ]
    assert pair[1].get(f"me/games?before={newer['id']}") == {"games": [older], "next": None}
    game = from_record(pair[1].get(f"me/games/{newer['id']}/record"))
    assert (game.players, game.winners) == (("North", "West"), (0,))
    stranger = Person.new(server, "East")
    assert refusal(stranger.ask("GET", f"me/games/{newer['id']}/record"))[0] == 404


def test_leaving_is_a_loss_and_a_latecomer_inherits_no_win(server, pair):
    north, south = game_between(*pair)
    ok(north.move("play 6S call")), ok(north.act("leave"))
    late = Person.new(server, "West")
    west = late.join(south, replace=0)
    ok(south.act("admit", member=2, allow=True))
    for move in ("draw", "draw", "draw", "pass"):
        ok(south.move(move))
    assert ok(west.move("play 6C call"))["winners"] == [0]
    assert [(me["games"], me["wins"]) for me in map(Person.get, (*pair, late))] == [
        (1, 0),
        (1, 0),
        (0, 0),
    ]
    [game] = pair[0].get("me/games")["games"]
    assert (game["seats"][0]["name"], game["seats"][0]["left"]) == ("North", True)


def test_so_is_leaving_a_game_against_bots(pair):
    ok(pair[0].host(bots=["easy"]).act("leave"))
    assert pair[0].get()["games"] == 0
    ok(pair[0].host(bots=["easy"], start=True).act("leave"))
    assert pair[0].get()["by_bot"] == [{"level": "random", "games": 1, "wins": 0}]


def test_wins_are_counted_by_level_of_bot(pair):
    north_wins(pair[0].host(bots=["easy"], start=True))
    me = pair[0].get()
    assert me["by_bot"] == [{"level": "random", "games": 1, "wins": 1}]
    assert [month["games"] for month in me["by_month"]] == [1]


def test_two_servers_on_one_host_keep_a_cookie_each(server, timed):
    with httpx.Client(trust_env=False) as browser:
        urls = [f"{each.url}/api" for each in (server, timed)]
        keys = [ok(browser.post(f"{url}/players", json={"name": "North"}))["key"] for url in urls]
        assert [ok(browser.post(f"{url}/me/session"))["key"] for url in urls] == keys
    of_an_earlier_release = {"Cookie": f"eights_key={keys[0]}"}
    with httpx.Client(trust_env=False, headers=of_an_earlier_release) as browser:
        assert ok(browser.post(f"{urls[0]}/me/session"))["key"] == keys[0]


def test_only_rules_are_saved_and_only_so_many(pair):
    me, other = pair
    deep = json.loads("[" * 300 + "]" * 300)
    for value in ({"anything": "else"}, {"hand": deep}, {"hand": 99}):
        assert refusal(me.ask("PUT", "me/rules/bad", value=value))[0] == 422
    statuses = [me.ask("PUT", f"me/rules/{id}", value={"hand": 5}).status_code for id in range(101)]
    assert statuses == [200] * 100 + [409]
    ok(me.ask("PUT", "me/rules/0", value={"hand": 6})), ok(me.ask("DELETE", "me/rules/1"))
    rules = me.get()["rules"]
    assert (len(rules), rules["0"]) == (99, {"hand": 6})

    answers = [other.ask("PUT", f"me/rules/{id}", value=costly_rules(id)) for id in range(22)]
    assert answers[0].is_success and answers[-1].json()["code"] == "limit.saved_bytes"


def test_two_devices_changes_to_one_set_of_rules_are_combined(pair):
    def save(**changes):
        return pair[0].ask("PUT", "me/rules/ours", value=base | changes, base=base)

    base = {"name": "Ours", "hand": 5}
    assert not ok(save(hand=6, cards={"J": {"skip": True}}))["combined"]
    both = {"name": "Ours", "hand": 6, "rounds": 3, "cards": {"J": {"skip": True, "points": 9}}}
    assert ok(save(rounds=3, cards={"J": {"points": 9}})) == {"value": both, "combined": True}
    assert save(cards={"J": {"again": True}}).json()["code"] == "player.rules_clash"
    assert pair[0].get()["rules"] == {"ours": both}


@pytest.mark.slow
def test_only_profiles_that_never_played_expire(tmp_path):
    with serve(tmp_path, deals=[ARRANGED]) as server:
        people = unused, played, seated, back = [Person.new(server, name) for name in "ABCD"]
        north_wins(played.host(bots=["easy"], start=True))
        sql(server.database, "DELETE FROM player_tables")
        seated.host()
        sql(server.database, "UPDATE players SET seen_at = 0")
        back.get()
        server.stop(), server.start()
        eventually(lambda: len(sql(server.database, "SELECT * FROM players")) < 4)
        assert [person.ask("GET").is_success for person in people] == [
            each is not unused for each in people
        ]


@pytest.mark.slow
def test_a_result_survives_a_crash_right_after_the_last_move_or_departure(tmp_path, database):
    with serve(tmp_path, database=database, deals=[ARRANGED]) as server:
        me = Person.new(server, "North")
        north = me.host(guests=["South"], start=True)
        assert seats(north.view(), "presence") == ["present"] * 2
        leaver = Person.new(server, "West")
        ok(leaver.host(bots=["easy"], start=True).act("leave"))
        server.kill()
        for table in ("game_seats", "games", "tallies"):
            sql(database, f"DELETE FROM {table}")
        last_move = json.dumps({"move": "play 6S 6C call"}, separators=(",", ":"))
        copy = "SELECT table_id, seq + 1, game, server, at, :data FROM entries WHERE table_id = :id"
        newest = f"{copy} ORDER BY seq DESC LIMIT 1"
        sql(database, f"INSERT INTO entries {newest}", data=last_move, id=north.table)
        sql(database, "UPDATE servers SET seen_at = seen_at - 60")
        server.start()
        eventually(lambda: me.get()["wins"] and leaver.get()["games"])
        ok(north.act("lobby"))
        assert me.get()["games"] == 1
