"""The owner's commands and routes."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.server.clients import HTTP, Member, ok, refusal, sql
from tests.server.owner import Owner, owner_command
from tests.server.players.people import ONE_ROUND, Person, game_between, north_wins, rated_game
from tests.server.process import eventually, serve


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgres)])
def server(request, shared_server):
    """One of their own, since these tests change what everyone on it sees."""
    return shared_server(request, request.param, "--grace-seconds=3599")


on_sqlite = pytest.mark.parametrize("server", ["sqlite"], indirect=True)


@pytest.fixture
def owner(server):
    yield Owner(server)
    Owner(server).do("PATCH", "server", name="", rules=None, members_only=False)


def logged(server):
    lines = map(json.loads, server.log.read_text().splitlines())
    return [line["event"].removeprefix("the owner ") for line in lines if line["level"] != "info"]


def row(owner, kind, id):
    return next((each for each in owner.get(f"{kind}s")[f"{kind}s"] if each[kind] == id), None)


@on_sqlite
def test_nothing_but_the_newest_key_makes_an_owner(server, owner):
    assert owner.link == f"{server.url}/#/owner/{owner.key}"
    gran, newer = Person.new(server, "Gran"), Owner(server)
    paths = ok(HTTP.get(f"{server.url}/openapi.json"))["paths"]
    routes = [(verb, path[11:]) for path in paths if "/owner/" in path for verb in paths[path]]
    assert len(routes) > 12
    for verb, path in routes:
        path = path.format(player=gran.player, table="0" * 24)
        assert HTTP.request(verb, f"{server.url}/api/owner/{path}").status_code == 401
        for key in (owner.key, gran.key):
            assert Owner(server, key).send(verb, path).status_code == 401
    assert newer.key not in str(sql(server.database, "SELECT * FROM settings"))
    assert Owner(server, newer.do("POST", "link")["key"]).get("tables")
    assert newer.send("GET", "tables").status_code == 401


def test_a_table_is_seen_closed_and_deleted(server, owner):
    gran, tom = Person.new(server, "Gran"), Person.new(server, "Tom")
    north, _ = game_between(gran, tom)
    with north.socket() as page:
        page.until()
        shown = row(owner, "table", north.table)
        assert (shown["players"], shown["stage"]) == (["Gran", "Tom"], "playing")
        assert shown["present"] == ["Gran"]
        owner.do("POST", f"tables/{north.table}/close")
        assert page.closing() == (4401, "The server's owner closed this table.")
    assert refusal(north.spectator.post("/seats", name="Gran", replace=0))[0] == 403
    assert row(owner, "table", north.table)["closed"] and gran.get()["games"] == 0

    north, _ = game_between(gran, tom)
    north_wins(north)
    assert len(tom.get("me/games")["games"]) == 1
    with north.socket() as page:
        page.until()
        owner.do("DELETE", f"tables/{north.table}")
        assert page.close_code() == 4404
    assert north.get("/record").status_code == 404 and tom.get("me/games")["games"] == []
    for id in (north.table, "%00"):
        assert owner.send("DELETE", f"tables/{id}").status_code == 404
    assert logged(server)[-2:] == ["closed a table", "deleted a table"]


def test_the_lists_come_in_pages(server, owner):
    people = [Person.new(server, f"Cousin {number}") for number in range(53)]
    made = {"tables": [each.host().table for each in people], "players": [p.player for p in people]}
    for kind, ids in made.items():
        first = owner.get(kind)
        both = first[kind] + owner.get(kind, before=first["next"])[kind]
        assert [each[kind[:-1]] for each in both][:53] == ids[::-1]
    found = owner.get("players", search=" cousin 52")
    assert ([each["name"] for each in found["players"]], found["next"]) == (["Cousin 52"], None)
    assert owner.get("players", search="%")["players"] == []


def test_a_personal_link_brings_back_a_profile_and_its_seats(server, owner):
    gran, tom = Person.new(server, "Gran"), Person.new(server, "Tom")
    north, _ = game_between(gran, tom)
    made = owner.do("POST", f"players/{gran.player}/key")
    assert f"#/p/{made['key']}" in made["link"]
    assert gran.ask("GET").status_code == 401
    assert Member(server.url, north.table, gran.key).get().status_code == 401
    again = Person(server.url, gran.player, made["key"], "Gran")
    assert again.get()["tables"] == [north.table]
    north_wins(Member(server.url, north.table, again.key))
    assert again.get()["wins"] == 1


def test_a_player_is_renamed_unlisted_banned_and_deleted(server, owner):
    gran, rude = Person.new(server, "Gran"), Person.new(server, "Rude word")
    north, south = game_between(gran, rude)
    ok(rude.ask("PATCH", listed=True))
    path = f"players/{rude.player}"
    owner.do("PATCH", path, name="Tom", listed=False)
    assert north.view()["players"] == ["Gran", "Tom"] and not rude.get()["listed"]
    assert owner.send("PATCH", path, json={"listed": True}).status_code == 403

    owner.do("PATCH", path, banned=True)
    assert south.get().status_code == 401
    again = north.spectator.post("/seats", name="Tom", replace=1, player_key=rude.key)
    assert refusal(again) == (403, "The owner has banned this profile.")
    owner.do("PATCH", path, banned=False)
    assert rude.get()["name"] == "Tom"

    owner.do("DELETE", path)
    assert rude.ask("GET").status_code == 401 and row(owner, "player", rude.player) is None
    assert "Rude word" not in str(sql(server.database, "SELECT data FROM entries"))
    assert owner.send("DELETE", path).status_code == 404


@on_sqlite
def test_newcomers_to_a_server_for_members_need_the_invitation(server, owner):
    gran = Person.new(server, "Gran")
    owner.do("PATCH", "server", members_only=True)
    north, first = gran.host(), owner.get("server")
    assert first["link"].endswith(f"#/invited/{first['invitation']}")
    tom = Person.new(server, "Tom", invitation=first["invitation"])
    owner.do("POST", "invitation")
    tom.join(north)
    for path, body in [
        ("players", {"invitation": first["invitation"]}),
        ("players", {}),
        ("tables", {}),
        (f"tables/{north.table}/seats", {}),
    ]:
        answer = HTTP.post(f"{server.url}/api/{path}", json={"name": "Stranger", **body})
        assert answer.json()["code"] == "owner.members_only"
    assert first["invitation"] not in HTTP.get(f"{server.url}/api/games").text


def test_the_servers_own_game_is_offered_and_paired_for(server, owner):
    def offered():
        return ok(HTTP.get(f"{server.url}/api/games"))

    rules = ONE_ROUND | {"name": "Sunday", "cards": {"J": {"skip": True}}}
    owner.do("PATCH", "server", name=" The  Novaks ", rules=rules)
    assert owner.send("PATCH", "server", json={"name": "X", "rules": {"hand": 0}}).is_error
    game = offered()["own_game"]["preset"]
    assert (offered()["name"], offered()["own_game"]["name"]) == ("The Novaks", "Sunday")
    gran, tom = Person.new(server, "Gran"), Person.new(server, "Tom")
    north, _ = rated_game(game, gran, tom)
    assert north.view()["rules"]["cards"]["J"]["skip"]
    north_wins(north)
    assert list(gran.get()["ratings"]) == [game]
    ok(HTTP.get(f"{server.url}/api/leaderboard", params={"preset": game}))

    owner.do("PATCH", "server", rules=rules | {"name": "Monday"})
    assert offered()["own_game"]["preset"] == game
    owner.do("PATCH", "server", rules=rules | {"hand": 4})
    assert gran.ask("POST", "queue", preset=game).status_code == 422


@on_sqlite
def test_a_backup_is_restored_while_people_play(server, owner):
    north = Member.host(server.url, rules=ONE_ROUND, guests=["South"], start=True)
    backup, before = owner.send("GET", "backup").content, north.view()
    north_wins(north)
    later, owner = Member.host(server.url), Owner(server)
    for bad in (b"", b"a letter", backup[: len(backup) // 2]):
        assert "not an eights database" in refusal(owner.send("POST", "restore", content=bad))[1]
    with north.socket() as page:
        page.until()
        kept = ok(owner.send("POST", "restore", content=backup))["before"]
        assert page.close_code() == 4503
    assert north.view()["hand"] == before["hand"] and later.get().status_code == 404
    north_wins(north)
    assert (later.table,) in sql(kept, "SELECT id FROM tables")
    assert owner.get("tables") and "restored a backup" in logged(server)


def test_a_server_writes_to_the_backup_that_replaced_its_damaged_database(tmp_path):
    with serve(tmp_path) as server:
        north, owner = Member.host(server.url), Owner(server)
        backup = owner.send("GET", "backup").content
        sql(server.database, "DROP TABLE alembic_version")
        ok(owner.send("POST", "restore", content=backup))
        north.invite("South")
        server.kill()
        server.start()
        assert north.view()["players"] == ["North", "South"]


@pytest.mark.slow
def test_the_commands_back_up_and_restore_or_say_why_not(tmp_path):
    file, missing = tmp_path / "copy #1?.db", tmp_path / "elsewhere" / "tables.db"

    def fails(*arguments):
        result = owner_command(*arguments)
        assert result.exit_code == 1
        return result.output

    assert "no database" in fails("backup", file, "--database", missing)
    assert "pg_dump" in fails("backup", file, "--database", "postgresql://nowhere/eights")
    assert list(tmp_path.iterdir()) == []
    with serve(tmp_path) as server:
        north, database = Member.host(server.url), ("--database", server.database)
        assert owner_command("backup", file, *database).exit_code == 0
        assert "of its own" in fails("backup", server.database, *database)
        assert "could not be made" in fails("backup", missing, *database)
        assert "Stop it first" in fails("restore", file, *database)
        server.stop()
        with closing(sqlite3.connect(file)) as copy:
            assert copy.execute("SELECT id FROM tables").fetchall() == [(north.table,)]
        (tmp_path / "tables.db").write_text("The disk went bad.")
        assert "damaged" in fails("backup", file, *database)
        assert owner_command("restore", file, *database).exit_code == 0
        server.start()
        assert eventually(north.view)["players"] == ["North"]
