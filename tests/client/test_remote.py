"""`eights join`, against a real server."""

import re
import shlex
import socket
import subprocess
import sys
import threading
from contextlib import closing, contextmanager

import pytest

from eights import EightsError, Move
from eights.client.remote import RemoteTable
from eights.client.seat import Address, Seat
from tests.server.clients import Member, ok
from tests.server.conftest import ARRANGED, VANDATTA
from tests.server.process import ROOT, eventually, serve
from tests.support import run_eights
from tests.terminal.helpers import in_a_loop, playing


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("join"), deals=[ARRANGED]) as running:
        yield running


def table(server, **settings):
    north = Member.host(server.url, rules=VANDATTA, settings={"bot_speed": "instant"} | settings)
    return north, f"{server.url}/#/t/{north.table}"


def deal_when_seated(north):
    eventually(lambda: len(north.view()["players"]) == 2)
    ok(north.post("/start"))


def play_as_host(north, guest):
    """Make North's moves, and be ready for each deal, until the guest's program ends."""

    def step():
        view = north.view()
        if view["legal_moves"]:
            ok(north.move(view["legal_moves"][0], view["version"]))
        elif view["round_over"] and not view["table"]["seats"][0]["ready"]:
            north.act("ready")
        return guest.poll() is not None

    eventually(step)


@contextmanager
def running(*arguments, typed=""):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, *arguments], cwd=ROOT, text=True, **pipes) as process:
        try:
            process.stdin.write(typed)
            process.stdin.flush()
            yield process
        finally:
            process.kill()


@contextmanager
def seated(north, link):
    with closing(RemoteTable.join(Address.parse(link), "South")) as south:
        lobby = south.lobby()
        assert [seat["name"] for seat in next(lobby)["seats"]] == ["North", "South"]
        ok(north.post("/start"))
        list(lobby)
        yield south


def test_a_person_joins_by_code_and_plays_a_whole_game_in_the_line_mode(server):
    north, _ = table(server)
    code = north.view()["table"]["code"].lower()
    arguments = ["join", server.url.removeprefix("http://"), code, "--plain", "--name", "Åsa"]
    with running("-m", "eights", *arguments, typed="1\n" * 500) as guest:
        assert guest.stdout.readline() == "At the table: North and Åsa.\n"
        deal_when_seated(north)
        play_as_host(north, guest)
        told = guest.stdout.read()
        assert (guest.returncode, guest.stderr.read()) == (0, "")
    assert all(words in told for words in ("Åsa (you)", "Round 2 is over.", " win"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "bot", ["greedy", f"cmd:{shlex.quote(sys.executable)} examples/first_card_bot.py"]
)
def test_a_bot_is_shown_as_a_program_and_stops_after_its_games(server, bot):
    north, link = table(server)
    with running("-m", "eights", "join", link, "--bot", bot, "--games", "2") as guest:
        deal_when_seated(north)
        assert north.view()["table"]["seats"][1]["program"]
        play_as_host(north, guest)
        assert (guest.returncode, len(guest.stdout.readlines())) == (0, 2)
    assert north.view()["table"]["game"] == 2


def test_the_manuals_python_client_plays_a_game(server):
    north, link = table(server)
    with running("examples/join_table.py", link) as guest:
        deal_when_seated(north)
        play_as_host(north, guest)
        assert re.fullmatch(r"\(\d+, \d+\)\n", guest.stdout.read())


def test_joining_again_goes_back_to_the_same_seat_until_it_is_taken_away(server):
    north, link = table(server)
    for _ in range(2):
        RemoteTable.join(Address.parse(link), "South").close()
        assert north.view()["players"] == ["North", "South"]
    with closing(RemoteTable.join(Address.parse(link), "South")) as south:
        ok(north.act("remove", seat=1))
        with pytest.raises(EightsError, match="removed"):
            list(south.lobby())
    RemoteTable.join(Address.parse(link), "South").close()
    assert north.view()["players"] == ["North", "South"]


@pytest.mark.slow
def test_a_move_made_while_the_server_is_down_is_made_once_when_it_is_back(tmp_path):
    with serve(tmp_path, deals=[ARRANGED]) as own:
        north, link = table(own)
        with seated(north, link) as south:
            ok(north.move("play 6C call"))
            south.next_change().result(60)
            south.advance()
            own.kill()
            sent = south.move(Move.parse("play 9C call"))
            eventually(lambda: south.problem)
            own.start()
            sent.result(60)
            eventually(lambda: not south.problem)
            assert [move for _, move in north.view()["history"]] == ["play 6C call", "play 9C call"]
            assert south.take_warning() is None


def test_whoever_ends_a_round_is_ready_even_if_their_socket_hears_of_it_late(server, monkeypatch):
    north = Member.host(server.url, rules=VANDATTA | {"max_moves": 2})
    with seated(north, f"{server.url}/#/t/{north.table}") as south:
        ok(north.move("play 6C call"))
        south.next_change().result(60)
        south.advance()
        may_hear, take_in = threading.Event(), Seat._take_in
        monkeypatch.setattr(Seat, "_take_in", lambda *news: may_hear.wait() and take_in(*news))
        ok(north.act("react", reaction="clap"))  # For a read that began before the patch.
        south.move(Move.parse("play 9C call")).result(60)
        south.next_change()
        threading.Timer(0.2, may_hear.set).start()
        eventually(lambda: north.view()["table"]["seats"][1]["ready"], seconds=20)


@in_a_loop
async def test_the_card_table_plays_there_and_gives_way_when_time_is_up(server):
    north, link = table(server, turn_seconds=60)
    with seated(north, link) as south:
        async with playing(south) as player:
            await player.sees("K♦", within="#hand")
            ok(north.move("play 6C call"))
            await player.sees("▲", within="#hand")
            server.pass_time(61)
            await player.sees("You play 9♣")
            assert player.app.screen.scene.picker is None
            ok(north.move("draw"))
            await player.sees("North draws a card")


def test_someone_who_kept_timing_out_is_back_at_a_key(server):
    north, link = table(server, turn_seconds=60)
    with seated(north, link) as south:

        def is_idle():
            view = north.view()
            if view["turn"] == 1:
                server.pass_time(61)
            elif view["legal_moves"]:
                north.move(view["legal_moves"][-1], view["version"])
            return view["table"]["seats"][1]["idle"]

        eventually(is_idle)
        eventually(lambda: south.attend() or not north.view()["table"]["seats"][1]["idle"])


@pytest.mark.slow
def test_a_wrong_link_or_a_silent_server_is_explained(server):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        silent = f"http://127.0.0.1:{unused.getsockname()[1]}/#/t/abc"
        for link, words in [
            ("file:///notes.txt", "is not an invitation"),
            (server.url, "is not an invitation"),
            (f"{server.url}/#/t/gone", "no such table"),
            (silent, "does not answer"),
        ]:
            result = run_eights("join", link, "--plain")
            assert result.returncode == 1
            assert words in result.stderr and "Traceback" not in result.stderr
