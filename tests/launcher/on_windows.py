"""What .ci/check-windows does once Wine is ready. Its argument is a scratch folder."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.launcher.download import launched, unpacked_zip
from tests.server.clients import Member, ok, play_round
from tests.server.owner import Owner
from tests.server.process import eventually
from tests.server.sharing.internet import QUICK, STAND_IN, internet

SCRATCH = Path(sys.argv[1])
FOLDER = unpacked_zip(SCRATCH)
LAUNCHER = ("wine", "cmd", "/c", r".\start-windows.bat")
SECONDS = 200  # For one command, on a loaded machine.


def restart_wine():
    """End every program as a power cut would. They are no children of the one that started them.

    Wine's services keep the streams of whichever program wakes Wine, whose output then never ends.
    So they are started here, with none, and stay.
    """
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    for command in (
        "wineserver --kill",
        "wineserver --wait",
        "wineserver --persistent",
        "wineboot",
    ):
        subprocess.run(command.split(), **streams, timeout=SECONDS, check=True)


def eights(*arguments, typed=""):
    """As the manual gives the command. What it writes must be UTF-8."""
    command = ["wine", r".venv\Scripts\eights.exe", *arguments]
    options = {"cwd": FOLDER, "input": typed.encode(), "capture_output": True, "timeout": SECONDS}
    try:
        done = subprocess.run(command, **options)
    except subprocess.TimeoutExpired as stall:  # Wine can stall. If eights does, it will again.
        print(f"{stall}, having written {stall.stdout} and {stall.stderr}.")
        restart_wine()
        done = subprocess.run(command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.decode()


def with_stand_ins(outside):
    """The environment of a Windows that has the stand-in tunnel programs, and a dummy browser."""
    programs = SCRATCH / "programs"
    programs.mkdir()
    for name in ("tailscale", "cloudflared"):
        command = f'@python -I "Z:{STAND_IN}" "Z:{outside.folder}" {name} %*\r\n'
        (programs / f"{name}.bat").write_text(command)
    (programs / "browser.bat").write_text(f'@echo %1> "Z:{SCRATCH / "opened"}"\r\n')
    own = {"WINEPATH": f"Z:{programs};{os.environ['WINEPATH']}", "BROWSER": "browser.bat"}
    return os.environ | own


def check_hosting(outside):
    options = {"cwd": FOLDER, "env": with_stand_ins(outside)}
    with launched(*LAUNCHER, "--port", "0", **options) as server:
        owner = Owner(server.until_serving(), server.key)
        assert "Fetching numba" in server.output and "tables.db" in server.output
        eventually(lambda: (SCRATCH / "opened").exists())
        eventually(lambda: server.key in (SCRATCH / "opened").read_text())
        print("The launcher installed eights, started it and opened the owner's page.")

        owner.do("PUT", "sharing")
        assert eventually(lambda: owner.sharing("up"))["address"] == outside.address(QUICK)
        with outside.proxy.client(QUICK) as visitor:
            table = {"name": "Přemysl", "bots": ["greedy"], "start": True}
            seat = ok(visitor.post("/api/tables", json=table))
        north = Member(server.url, seat["table"], seat["token"])
        played = play_round(north)
        backup = owner.send("GET", "backup").content
        owner.do("DELETE", f"tables/{north.table}")
        ok(owner.send("POST", "restore", content=backup))
        print("It was shared, played at, backed up and restored.")
        restart_wine()

    with launched(*LAUNCHER, "--port", "0", **options) as server:
        assert "Installing" not in server.until_serving().output
        view = north.via(server).view()
        assert (view["scores"], view["players"][0]) == (played["scores"], "Přemysl")
        print("After a restart, the game was where it had been.")
        restart_wine()


def check_playing():
    assert "Prší" in (shown := eights("rules", "show", "prsi", "--lang", "cs"))
    assert "č" in shown and "?" not in shown
    game = ("play", "--plain", "--name", "Růžena", "--bots", "greedy", "--save", "game.json")
    eights(*game, "--set", "rounds=1", typed="1\n" * 20_000)
    assert "Růžena" in eights("replay", "game.json")
    assert json.loads(eights("replay", "game.json", "--json"))["game_over"]
    print("It played a whole game in the line mode, with Czech letters through a pipe.")
    rounds = ("--bots", "hard,greedy", "--rounds", "20", "--workers", "1", "--json")
    assert json.loads(eights("simulate", *rounds))["rounds"] == 20
    print("It compiled the bots and played them.")


if __name__ == "__main__":
    with internet(SCRATCH / "internet") as outside:
        check_hosting(outside)
    check_playing()
