import shlex
import sys
from pathlib import Path
from random import Random

import pytest

from eights import EightsError, Game, Rules, presets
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
