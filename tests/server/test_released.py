"""What each release wrote must open for ever. Add a folder for each release, and change none.

`expected.json` has the tokens of the stored table, what its first seat saw, and from 0.3.0
each player's key and export.
"""

import json
import shutil
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine

import eights
from eights.engine.record import from_record
from tests.server.clients import Member, ok, sql
from tests.server.players.people import Person
from tests.server.process import serve

RELEASES = sorted(Path(__file__).with_name("released").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def expected(release):
    return json.loads((release / "expected.json").read_text())


def copy_to_postgresql(file, database):
    """The same rows, under the schema that PostgreSQL had in that release."""
    [(revision,)] = sql(file, "SELECT version_num FROM alembic_version")
    engine = create_engine(database.replace("postgresql:", "postgresql+psycopg:"))
    source, old = create_engine(f"sqlite:///{file}"), MetaData()
    old.reflect(source)
    with engine.begin() as connection:
        alembic = Config(attributes={"connection": connection})
        alembic.set_main_option("script_location", "eights.server.storage:migrations")
        command.upgrade(alembic, revision)
        with source.connect() as stored:
            for table in old.sorted_tables:
                rows = stored.execute(table.select()).mappings().all()
                if rows and table.name != "alembic_version":
                    connection.execute(table.insert(), rows)
        if "games" in old.tables:
            connection.exec_driver_sql("SELECT setval('games_id_seq', max(id)) FROM games")
    engine.dispose(), source.dispose()


def assert_contains(now, then):
    """Later releases may add keys."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_contains(now[key], value)
    elif isinstance(then, list):
        for new, old in zip(now, then, strict=True):
            assert_contains(new, old)
    else:
        assert now == then


def play_out(host, guest):
    while not (view := host.view())["game_over"]:
        if view["round_over"]:
            ok(host.post("/start"))
        for person in (host, guest):
            if (own := person.view())["legal_moves"]:
                ok(person.move(own["legal_moves"][0], own["version"]))


def test_its_record_and_rules_file_open(release):
    game = eights.load(release / "record.json")
    assert game.game_over and list(game.scores) == expected(release)["first_game_scores"]
    assert eights.load_rules(release / "rules.toml") == game.rules


@pytest.mark.slow
def test_its_database_carries_on(release, tmp_path, database):
    file = str(shutil.copy(release / "tables.db", tmp_path / "tables.db"))
    if "://" in database:
        copy_to_postgresql(file, database)
    was = expected(release)
    with serve(tmp_path, "--keep-days=0", database=database) as server:
        north, south = (Member(server.url, was["table"], token) for token in was["tokens"])
        view = north.view()
        assert {key: view[key] for key in was["view"]} == was["view"]
        assert (
            list(from_record(ok(north.get("/record", game=1))).scores) == was["first_game_scores"]
        )
        people = [Person(server.url, "", each["key"], "") for each in was.get("players", ())]
        for person, each in zip(people, was.get("players", ()), strict=True):
            assert_contains(person.get("me/export"), each["export"])
            own = person.get("me/games")["games"][-1]
            rated = own["seats"][own["seat"]]
            assert rated["change"] == pytest.approx(rated["rating"] - 1500)
            assert Member(server.url, was["rated_table"], person.key).view()["game_over"]
        play_out(north, south)
        assert [person.get()["games"] for person in people] == [3] * len(people)
