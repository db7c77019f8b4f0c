import io
import json
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from eights import Rules, load, presets
from eights.client.local import LocalTable
from eights.client.saves import unfinished_games
from eights.terminal.plain import PlainGame
from tests.terminal.helpers import saved_moves, seated

EIGHTS = [sys.executable, "-m", "eights"]
PLAIN = [*EIGHTS, "play", "--plain"]
ONES = "1\n" * 5000


def transcript(table, typed, stream=io.StringIO):
    output = stream()
    with suppress(EOFError):
        PlainGame(table, stream(typed), output).play()
    return output.getvalue()


def run(*arguments, typed=b""):
    return subprocess.run([*PLAIN, *arguments], input=typed, capture_output=True, timeout=60)


def start(*arguments):
    """A game that is waiting at its first prompt."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = subprocess.Popen([*PLAIN, "--seed", "1", *arguments], **pipes)
    assert b"Your move:\n" in iter(process.stdout.readline, b"")
    return process


@pytest.mark.slow
@pytest.mark.parametrize("preset", presets.NAMES)
def test_always_answering_one_plays_a_whole_game_in_plain_words(preset):
    table = LocalTable.new(Rules.preset(preset), ["South"], ["easy", "medium"], seed=2)
    text = transcript(table, ONES)
    assert load(table.path).game_over
    assert " win" in text.splitlines()[-1]
    assert text.replace(table.shared_view().rules.name, "").isascii()
    assert "\x1b" not in text


def test_playable_cards_come_first_then_the_stack_and_the_suit_are_asked():
    table = seated("6S 6C KD 8H", "9C 4C", extends="vandatta", cards={"6": {"wild": True}})
    text = transcript(table, "3\n1\nback\n3\n1\n2\n")
    assert (
        "1. Play the 6 of clubs (6C, wild)\n2. Play the 8 of hearts (8H, wild)\n"
        "3. Play the 6 of spades (6S, wild)\n4. Draw\nYour move:\n"
        "1. Add the 6 of clubs (6C, wild)\n2. Play only the 6 of spades\nAdd a card:\n"
        "1. Name clubs\n"
    ) in text
    assert saved_moves(table)[0] == "play 6S 6C D call"


@pytest.mark.parametrize(
    ("typed", "is_punished"), [("1", False), ("play 6s call", False), ("play 6♠", True)]
)
def test_only_a_typed_play_can_forget_the_call(typed, is_punished):
    text = transcript(seated("6S KD", "2S 4C JC", extends="vandatta"), f"{typed}\n")
    assert ("You did not call" in text) == is_punished


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("0", "There is no choice '0'"),
        ("²", "is not a move"),
        ("9" * 100_000, "There is no choice"),
        ("\x1b[2J", "'␛[2J' is not a move"),
        ("play KD", "The same colour is not enough"),
        ("play 5C", "You do not hold the 5 of clubs"),
        ("draw", "You cannot draw while"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_bad_input_gets_its_reason_and_one_more_prompt(typed, reason):
    table = seated("6S KD", "9C")
    text = transcript(table, f"{typed}\n")
    assert reason in text
    assert text.count("Your move:") == 2
    assert saved_moves(table) == []


@pytest.mark.slow
def test_a_seed_fixes_the_game_whether_or_not_hints_are_asked():
    rules = Rules.preset("vandatta").changed({"rounds": 2})
    quiet, curious = (LocalTable.new(rules, ["South"], ["easy", "easy"], seed=5) for _ in range(2))
    transcript(quiet, ONES)
    assert "Hint: play " in transcript(curious, "hint\n1\n" * 5 + ONES)
    assert quiet.path.read_text() == curious.path.read_text()


def test_people_at_one_terminal_take_turns_behind_a_cleared_screen():
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    table = seated("6S KD", "2S 4C", people=2)
    _, second = transcript(table, "\n1\n\nhint\n", Terminal).split("\x1b[2J")
    assert "Pass the keyboard to East" in second
    assert "Hints are off" in second
    assert "King" not in second


def test_end_of_input_saves_and_resume_finishes_the_game():
    first = run(
        "--rules", "Vandatta", "--set", "rounds=1", "--seed", "1", typed=b"\xff\xfe\ndraw\n"
    )
    assert (first.returncode, first.stderr) == (0, b"")
    assert b"is not a move" in first.stdout
    [saved] = unfinished_games()
    assert "draw" in json.loads(saved.path.read_text())["rounds"][0]["moves"]
    last = run("--resume", "--seed", "1", typed=ONES.encode()).stdout.decode()
    assert load(saved.path).game_over
    assert all(words in last for words in (str(saved.path), "eights replay", "eights review"))
    assert b"no unfinished game" in run("--resume").stderr


def test_ctrl_c_exits_cleanly():
    with start() as process:
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
        assert b"The game is saved" in process.stdout.read()
        assert process.stderr.read() == b""


def test_a_closed_pipe_exits_cleanly_with_the_move_saved():
    with start("--rules", "vandatta") as process:
        process.stdout.close()
        process.stdin.write(b"draw\n")
        process.stdin.flush()
        assert (process.wait(60), process.stderr.read()) == (0, b"")
    [saved] = unfinished_games()
    assert saved.game.view(0).drawn == 1


def test_the_default_game_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", *PLAIN[1:]]
    imports = subprocess.run(command, input=b"1\n", capture_output=True, timeout=60).stderr.decode()
    modules = {line.split("|")[-1].strip() for line in imports.splitlines()}
    assert "eights.terminal.plain" in modules
    assert not modules & {"numba", "numpy", "textual"}


def test_without_a_terminal_the_start_screen_points_to_the_plain_mode():
    result = subprocess.run(EIGHTS, input=b"", capture_output=True, timeout=60)
    assert result.returncode == 1
    assert b"eights play --plain" in result.stderr
