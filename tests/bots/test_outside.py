import json
import shlex
import sys
from pathlib import Path
from random import Random

import pytest

from eights import EightsError, Game, Rules, presets
from eights.analysis.simulation.job import Job
from eights.analysis.simulation.parts import play_part
from eights.bots import make_bot
from eights.bots.outside import OutsideBot, program_arguments
from tests.support import position

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "first_card_bot.py"


def python(*arguments):
    return "cmd:" + shlex.join([sys.executable, *map(str, arguments)])


@pytest.mark.slow
@pytest.mark.parametrize("preset", presets.NAMES)
def test_the_example_bot_plays_a_round(preset):
    game = Game(Rules.preset(preset).changed({"rounds": 1}), ["North", "South"], seed=1)
    with OutsideBot(python(EXAMPLE)) as bot:
        while not game.game_over:
            game.move(bot(game.view(game.turn), Random()))
    assert game.winners


def test_a_windows_command_keeps_its_backslashes_and_quotes():
    line = r'"C:\Program Files\python.exe" bots\mine.py'
    assert program_arguments(f" {line}", "win32") == line
    assert program_arguments(r"python my\ bot.py 'a b'", "linux") == ["python", "my bot.py", "a b"]


@pytest.mark.parametrize(
    ("program", "complaint"),
    [
        ("input(); print('play KC')", "illegal move 'play KC': You do not hold"),
        ("input(); print('\\x1b[2J')", "unreadable answer: '␛"),
        ("input(); print('x' * 10_000)", "unreadable answer"),
        ("input(); print()", "unreadable answer"),
        ("pass", "exited without answering"),
    ],
)
def test_a_bad_bot_is_named(program, complaint):
    with pytest.raises(EightsError) as caught, OutsideBot(python("-c", program)) as bot:
        bot(position("2H", "KC").view(0), Random())
    assert complaint in str(caught.value)
    assert sys.executable in str(caught.value)


def test_silence_stops_the_run():
    sleeper = OutsideBot(python("-c", "import time; time.sleep(600)"), silence=0.2)
    with pytest.raises(EightsError, match=r"did not answer within 0\.2 seconds"), sleeper as bot:
        bot(position("2H", "KC").view(0), Random())


@pytest.mark.parametrize("command", ["cmd:", "cmd:no-such-eights-bot", "cmd:'unclosed"])
def test_a_program_that_cannot_start(command):
    with pytest.raises(EightsError, match="The bot 'cmd:"), OutsideBot(command):
        pass


def test_a_level_is_never_a_program():
    with pytest.raises(EightsError, match="There is no bot called"):
        make_bot(python(EXAMPLE))


# It logs each offer's moves, and gives the answer in its second argument.
OFFERED = """
import json, sys
for view in map(json.loads, sys.stdin):
    if view.get("offer"):
        print(*view["legal_moves"], sep=",", file=open(sys.argv[1], "a"))
    print(sys.argv[2] if view.get("offer") else view["legal_moves"][0], flush=True)
"""


@pytest.mark.parametrize(
    ("answer", "move"), [("wait", "None"), (" WAIT", "None"), ("play 9H", "2: play 9H")]
)
def test_a_program_is_offered_its_moves_out_of_turn(tmp_path, answer, move):
    game = position("9H 2S", "KC", "9H 4S", moves=["play 9H"], cut_in=True, two_decks_from=2)
    with OutsideBot(python("-c", OFFERED, tmp_path / "log", answer)) as bot:
        assert str(bot.out_of_turn(game.view(2), Random())) == move
    assert (tmp_path / "log").read_text() == "2: play 9H,wait\n"


def test_the_player_to_move_cannot_take_its_turn_in_answer_to_an_offer(tmp_path):
    rules = {"call_at": 1, "call_when": "reaching", "missed_call": "caught"}
    view = position("9H 2S", "KC", moves=["play 9H"], **rules).view(1)
    program = OutsideBot(python("-c", OFFERED, tmp_path / "log", "draw"))
    with program as bot, pytest.raises(EightsError, match="only a move out of turn"):
        bot.out_of_turn(view, Random())


def test_a_simulation_makes_offers_to_programs_and_to_bots(tmp_path):
    rules = Rules.preset("mau-mau-brasil").changed({"cut_in": True})
    program = python("-c", OFFERED, tmp_path / "log", "wait")
    bots = [program, "greedy", "hard"]
    job = Job.checked(rules, bots, 8, single_rounds=True, seed=1, keeps_records=True)
    with OutsideBot(program) as bot:
        records = map(json.loads, play_part(job, range(8), {0: bot}).records)
    moves = [move for record in records for move in record["rounds"][0]["moves"]]
    assert {move[0] for move in moves if ":" in move} == {"1", "2"}
    assert (tmp_path / "log").read_text().startswith("0: play ")
