import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from eights import EightsError, Rules, load
from eights.client import local
from eights.client.local import LocalTable, quoted_for_shell
from eights.client.saves import games_folder, unfinished_games
from eights.client.seating import seat_names
from eights.terminal.preferences import Preferences
from tests.support import record
from tests.terminal.helpers import saved_moves, seated, written

RULES = Rules.preset("crazy-eights")
UNFINISHED = record("6S 2C", "9C")
FINISHED = record("6S", "9C", moves=["play 6S"], rounds=1)


def new(save=None, bots=("medium",)):
    return LocalTable.new(RULES, ["South"], bots, seed=1, save=save)


def advance(table):
    move = table.view(table.shared_view().turn).legal_moves()[0]
    table.move(move)
    return str(move)


def test_the_deal_and_every_move_are_saved():
    table, moves = new(), []
    for _ in range(4):
        assert saved_moves(table) == moves
        moves.append(advance(table))


def test_games_started_at_once_get_a_file_each():
    with ThreadPoolExecutor(6) as pool:
        paths = {table.path for table in pool.map(lambda _: new(), range(6))}
    assert paths == {saved.path for saved in unfinished_games()}
    assert len(paths) == 6


@pytest.mark.parametrize("content", [None, "", FINISHED])
def test_only_one_of_the_games_started_at_once_gets_a_chosen_file(content, tmp_path):
    path = tmp_path / "game.json" if content is None else written(content)
    with ThreadPoolExecutor(6) as pool:
        attempts = [pool.submit(new, path) for _ in range(6)]
    assert sum(isinstance(attempt.exception(), EightsError) for attempt in attempts) == 5
    assert [file.name for file in path.parent.iterdir()] == ["game.json"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [(UNFINISHED, "unfinished game"), ("milk, eggs", "not a game record"), ({}, "not a game")],
)
def test_a_new_game_leaves_a_file_that_matters_alone(content, reason):
    path = written(content)
    before = path.read_bytes()
    with pytest.raises(EightsError, match=reason):
        new(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", [FINISHED, ""])
def test_a_finished_game_or_an_empty_file_gives_way(content):
    assert load(new(written(content)).path).players == ("South", "Bot 1")


def test_a_kill_while_a_file_is_being_claimed_does_not_lock_it(tmp_path):
    path = tmp_path / "game.json"
    dies = (
        "import os, pathlib, sys; from eights.client.saves import _starting_in\n"
        "with _starting_in(pathlib.Path(sys.argv[1])): os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", dies, path], timeout=60).returncode == 9
    assert new(path).path == path


def test_the_resume_command_is_quoted_for_the_systems_shell():
    assert quoted_for_shell(r"C:\My games\a.json", "nt") == r'"C:\My games\a.json"'
    assert quoted_for_shell(r"C:\games\a.json", "nt") == r"C:\games\a.json"
    assert quoted_for_shell("my games/a.json", "posix") == "'my games/a.json'"


def test_a_strong_bot_moves_at_once_while_the_kernel_compiles_and_its_seat_says_so(monkeypatch):
    monkeypatch.setattr(local, "warm_up_in_background", lambda: None)
    monkeypatch.setattr(local, "is_ready", lambda: False)
    game = record("6S 2C", "9S 4S", moves=["play 6S"]) | {"bots": [None, "expert"]}
    table = LocalTable.resume(written(game))
    table.next_change().result(30)
    table.advance()
    assert table.titles == {1: "expert, warming up"}


def test_a_place_that_cannot_be_written_is_refused_at_once(tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "game.json"):
        with pytest.raises(EightsError, match="Cannot save to"):
            new(path)


def test_one_game_continued_twice_loses_neither_line():
    path = written(UNFINISHED)
    first, second = LocalTable.resume(path), LocalTable.resume(path)
    first_moves = [advance(first), advance(first)]
    second_moves = [advance(second)]
    assert (saved_moves(first), saved_moves(second)) == (first_moves, second_moves)
    assert str(second.path) in second.take_warning()


def test_a_failing_save_is_reported_once_and_made_good(tmp_path):
    folder = tmp_path / "stick"
    folder.mkdir()
    table = new(folder / "game.json")
    folder.rename(tmp_path / "unplugged")
    moves = [advance(table)]
    assert "Cannot save to" in table.take_warning()
    moves.append(advance(table))
    assert table.take_warning() is None
    assert "not saved" in table.whereabouts()[0]
    (tmp_path / "unplugged").rename(folder)
    table.close()
    assert saved_moves(table) == moves


def test_only_sound_unfinished_games_are_listed():
    for name, content in {
        "a": UNFINISHED,
        "b": FINISHED,
        "c": '{"format": 1, "ro',
        "d": "",
    }.items():
        written(content, f"games/{name}.json")
    (games_folder() / "e.json").mkdir()
    assert [saved.path.name for saved in unfinished_games()] == ["a.json"]


@pytest.mark.parametrize(
    ("bots", "people"),
    [(None, (0,)), (["hard", "easy"], (0,)), (["Easy", None], (1,)), ([None, None], (0, 1))],
)
def test_any_record_seats_a_person(bots, people):
    game = UNFINISHED if bots is None else UNFINISHED | {"bots": bots}
    assert LocalTable.resume(written(game)).people == people


def test_a_record_cannot_start_a_program(tmp_path):
    path = written(UNFINISHED | {"bots": [None, f"cmd:touch {tmp_path}/ran"]})
    with pytest.raises(EightsError, match=r"game\.json: There is no bot"):
        LocalTable.resume(path)
    assert not (tmp_path / "ran").exists()


def test_a_program_plays_but_is_not_recorded():
    program = shlex.join([sys.executable, "-c", "input(); print('draw')"])
    table = LocalTable.resume(written(record("6S 2C", "9C", moves=["play 6S"])), [f"cmd:{program}"])
    table.next_change().result(30)
    table.advance()
    assert saved_moves(table)[-1] == "draw"
    table.close()
    assert json.loads(table.path.read_text())["bots"] == [None, "greedy"]


def test_a_table_that_cannot_start_leaves_no_file():
    for bots in (["cmd:/no/such/program"], ["exprt"], ["easy"] * 7, []):
        with pytest.raises(EightsError):
            new(bots=bots)
    assert not games_folder().exists()


def test_a_rematch_keeps_the_last_record():
    table = LocalTable.resume(written(FINISHED))
    finished = table.path
    table.advance()
    assert load(finished).game_over
    assert not load(table.path).game_over


def test_a_shared_keyboard_has_no_hints_and_hears_no_drawn_card():
    table = seated("2C", "9C", people=2)
    advance(table)
    assert not table.hints_allowed
    assert table.news()[-1].to_dict() == {"kind": "drew", "seat": 0, "count": 1, "reason": "turn"}
    assert seated("2C", "9C").hints_allowed


def test_every_seat_has_its_own_name():
    assert len(set(map(str.lower, seat_names(["bot 1"], 9)))) == 10
    with pytest.raises(EightsError, match="Two players are called"):
        seat_names(["East", "east\u200b"], 0)


def test_preferences_outlast_a_visit_but_flags_do_not():
    written("{", "preferences.json")
    Preferences.load(speed="instant").remember(auto_call=True)
    assert Preferences.load() == Preferences(auto_call=True)
