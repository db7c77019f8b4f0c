"""What each release wrote must open for ever. Add a folder for each release, and change none.

`expected.json` has the tokens of the stored table, and what its first seat saw.
"""

import json
import shutil
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine

import eights
from eights.engine.record import from_record
from tests.server.clients import Member, ok, play_game, sql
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
    with engine.begin() as connection:
        alembic = Config(attributes={"connection": connection})
        alembic.set_main_option("script_location", "eights.server.storage:migrations")
        command.upgrade(alembic, revision)
        for table in ("tables", "entries"):
            rows = [tuple(row) for row in sql(file, f"SELECT * FROM {table}")]
            marks = ", ".join(["%s"] * len(rows[0]))
            connection.exec_driver_sql(f"INSERT INTO {table} VALUES ({marks})", rows)
    engine.dispose()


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
        play_game(north, south)
