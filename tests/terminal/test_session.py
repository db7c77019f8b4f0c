import json
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from eights import EightsError, Rules, load
from eights.terminal.preferences import Preferences
from eights.terminal.saves import games_folder, unfinished_games
from eights.terminal.seating import seat_names
from eights.terminal.session import Session
from tests.support import record
from tests.terminal.helpers import saved_moves, seated, written

RULES = Rules.preset("crazy-eights")
UNFINISHED = record("6S 2C", "9C")
FINISHED = record("6S", "9C", moves=["play 6S"], rounds=1)


def new(save=None, bots=("medium",)):
    return Session.new(RULES, ["South"], bots, seed=1, save=save)


def advance(session):
    move = session.view(session.shared_view().turn).legal_moves()[0]
    session.move(move)
    return str(move)


def test_the_deal_and_every_move_are_saved():
    session, moves = new(), []
    for _ in range(4):
        assert saved_moves(session) == moves
        moves.append(advance(session))


def test_games_started_at_once_get_a_file_each():
    with ThreadPoolExecutor(6) as pool:
        paths = {session.path for session in pool.map(lambda _: new(), range(6))}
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
    assert load(new(written(content)).path).players == ("South", "North")


def test_a_place_that_cannot_be_written_is_refused_at_once(tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "game.json"):
        with pytest.raises(EightsError, match="Cannot save to"):
            new(path)


def test_one_game_continued_twice_loses_neither_line():
    path = written(UNFINISHED)
    first, second = Session.resume(path), Session.resume(path)
    first_moves = [advance(first), advance(first)]
    second_moves = [advance(second)]
    assert (saved_moves(first), saved_moves(second)) == (first_moves, second_moves)
    assert str(second.path) in second.take_warning()


def test_a_failing_save_is_reported_once_and_made_good(tmp_path):
    folder = tmp_path / "stick"
    folder.mkdir()
    session = new(folder / "game.json")
    folder.rename(tmp_path / "unplugged")
    moves = [advance(session)]
    assert "Cannot save to" in session.take_warning()
    moves.append(advance(session))
    assert session.take_warning() is None
    assert "not saved" in session.whereabouts()[0]
    (tmp_path / "unplugged").rename(folder)
    session.close()
    assert saved_moves(session) == moves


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
    assert Session.resume(written(game)).people == people


def test_a_record_cannot_start_a_program(tmp_path):
    path = written(UNFINISHED | {"bots": [None, f"cmd:touch {tmp_path}/ran"]})
    with pytest.raises(EightsError, match=r"game\.json: There is no bot"):
        Session.resume(path)
    assert not (tmp_path / "ran").exists()


def test_a_program_plays_but_is_not_recorded():
    program = shlex.join([sys.executable, "-c", "input(); print('draw')"])
    session = Session.resume(written(record("6S 2C", "9C", moves=["play 6S"])), [f"cmd:{program}"])
    assert str(session.bot_move(1).result(30)) == "draw"
    session.close()
    assert json.loads(session.path.read_text())["bots"] == [None, "greedy"]


def test_a_table_that_cannot_start_leaves_no_file():
    for bots in (["cmd:/no/such/program"], ["exprt"], ["easy"] * 7, []):
        with pytest.raises(EightsError):
            new(bots=bots)
    assert not games_folder().exists()


def test_a_rematch_keeps_the_last_record():
    session = Session.resume(written(FINISHED))
    finished = session.path
    session.rematch()
    assert load(finished).game_over
    assert not load(session.path).game_over


def test_a_shared_keyboard_has_no_hints_and_hears_no_drawn_card():
    session = seated("2C", "9C", people=2)
    advance(session)
    assert not session.hints_allowed
    assert session.news()[-1].to_dict() == {"kind": "drew", "seat": 0, "count": 1, "reason": "turn"}
    assert seated("2C", "9C").hints_allowed


def test_every_seat_has_its_own_name():
    assert len(set(map(str.lower, seat_names(["north"], 9)))) == 10
    with pytest.raises(EightsError, match="Two players are called"):
        seat_names(["East", "east"], 0)


def test_preferences_outlast_a_visit_but_flags_do_not():
    written("{", "preferences.json")
    Preferences.load(speed="instant").remember(auto_call=True)
    assert Preferences.load() == Preferences(auto_call=True)
