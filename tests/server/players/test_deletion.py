"""Deleting a profile takes its name out of everything."""

import pytest

from eights.engine.record import from_record
from eights.server.storage.schema import metadata
from tests.server.clients import HTTP, Member, ok, refusal, seats, sql
from tests.server.conftest import ARRANGED, on_both_databases
from tests.server.players.people import ONE_ROUND, Person, game_between, north_wins, rated_game
from tests.server.process import eventually, serve


def everything_stored(server):
    return str([sql(server.database, f"SELECT * FROM {table}") for table in metadata.tables])


def everything_shown(friend):
    known = {"tables": [{"table": friend.table, "token": friend.token}]}
    answers = [friend.get(), HTTP.post(f"{friend.base}/api/summaries", json=known)]
    answers += [friend.spectator.get("/record", game=game) for game in (1, 2)]
    with friend.socket() as socket:
        return str([*map(ok, answers), socket.until()])


@on_both_databases
def test_a_player_can_export_and_delete_everything(server):
    name = '"<b>Ünique</b>'
    leaver, friend = Person.new(server, name), Person.new(server, "South")
    north_wins(game_between(leaver, friend)[0])
    north_wins(leaver.host(bots=["easy"], start=True))
    ok(leaver.ask("PUT", "me/rules/one", value={"hand": 5}))
    export = leaver.get("me/export")
    assert (export["profile"]["name"], export["profile"]["rules"]) == (name, {"one": {"hand": 5}})
    assert [from_record(game["record"]).players[0] for game in export["games"]] == [name] * 2

    ok(leaver.ask("DELETE"))

    assert refusal(leaver.ask("GET"))[0] == 401
    assert refusal(friend.ask("GET", f"players/{leaver.player}"))[0] == 404
    for table in ("players", "player_tables", "saved_rules", "game_seats", "tallies"):
        rows = str(sql(server.database, f"SELECT * FROM {table}"))
        assert leaver.player not in rows and "Ünique" not in rows, table
    assert not sql(
        server.database, "SELECT * FROM games WHERE id = :id", id=export["games"][0]["id"]
    )
    [kept] = friend.get("me/export")["games"]
    assert kept["record"]["players"] == ["Former player", "South"] and friend.get()["games"] == 1


def test_a_game_ends_well_after_its_only_player_was_deleted(server):
    me = Person.new(server, "North")
    north = me.host(bots=["easy"], start=True)
    ok(me.ask("DELETE"))
    north_wins(north)
    ok(north.act("rematch"))


@on_both_databases
def test_the_name_goes_from_the_table_its_records_and_its_rows(server):
    leaver, friend = Person.new(server, "Quilla"), Person.new(server, "South")
    # The first game is played, under another name, before the seat is the profile's.
    north = Member.host(server.url, name="Quill", rules=ONE_ROUND)
    south = friend.join(north)
    ok(north.post("/start")), north_wins(north)
    ok(leaver.ask("POST", "me/tables", tables=[{"table": north.table, "token": north.token}]))
    ok(north.act("rename", name="Quilla")), ok(north.act("rematch")), north_wins(north)
    asked_at = friend.host(bots=["easy"])
    leaver.join(asked_at, replace=1)
    assert "Quill" in everything_shown(south)

    with south.socket() as watching:
        watching.until()
        ok(leaver.ask("DELETE"))
        assert watching.close_code() == 4503

    seen = everything_shown(south) + everything_stored(server) + str(friend.get("me/export"))
    assert "Quill" not in seen and leaver.player not in seen
    assert asked_at.view()["table"]["requests"][0]["name"] == "Former player"
    assert ok(south.get("/record", game=1))["players"] == ["Former player", "South"]
    ok(friend.ask("DELETE"))
    assert seats(north.view(), "name") == ["Former player", "Former player 2"]


def test_it_goes_from_a_game_that_its_player_has_left(server):
    leaver, friend = Person.new(server, "Zebedee"), Person.new(server, "North")
    north, south = game_between(friend, leaver)
    ok(south.act("leave")), ok(leaver.ask("DELETE"))
    north_wins(north)
    assert "Zebedee" not in everything_stored(server)
    assert friend.get("me/games")["games"][0]["seats"][1]["left"]


@pytest.mark.slow
@pytest.mark.postgres
def test_pairing_ratings_and_deletion_across_two_servers(cluster, tmp_path):
    options = {"database": cluster.new_database(), "deals": [ARRANGED]}
    with serve(tmp_path, **options) as one, serve(tmp_path, **options) as two:
        winner, loser = Person.new(one, "North"), Person.new(two, "Xanthe")
        north, south = rated_game("vandatta", winner, loser)
        with north.socket() as socket:
            socket.until()
            ok(south.act("leave"))
            assert socket.until(lambda state: state["game_over"])["winners"] == [0]
            changes = [ok(north.via(each).get("/ratings"))["seats"] for each in (one, two)]
            assert [[seat["change"] for seat in each] for each in changes] == [[63.2, -63.2]] * 2
            assert loser.via(one).queue("vandatta")["table"] is None

            ok(loser.ask("DELETE"))

            assert socket.close_code() == 4503
        eventually(
            lambda: loser.via(one).ask("POST", "queue", preset="vandatta").status_code == 401
        )
        for each in (one, two):
            assert north.via(each).view()["players"] == ["North", "Former player"]
        assert "Xanthe" not in everything_stored(one)
        assert winner.via(two).get()["ratings"]["vandatta"]["games"] == 1
