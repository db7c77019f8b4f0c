"""A host's first day on Linux, which .ci/check-install runs. Its argument is a scratch folder."""

import os
import subprocess
import sys
from pathlib import Path

from tests.launcher.download import launched, unpacked_zip
from tests.server.clients import Member, play_round

SCRATCH = Path(sys.argv[1])
FOLDER = unpacked_zip(SCRATCH)
ENV = os.environ | {"BROWSER": "true", "XDG_DATA_HOME": str(SCRATCH / "data")}
START = ("python3", FOLDER / "start.py", "--port", "0")

if __name__ == "__main__":
    with launched(*START, env=ENV) as cut_short:
        cut_short.until("Fetching")

    with launched(*START, env=ENV) as server:
        play_round(Member.host(server.until_serving().url, bots=["greedy"], start=True))
        assert "Installing" in server.output
    print("After an install that was cut short, the next start installed and served a round.")

    done = subprocess.run(["make", "play", "ARGS=--version"], cwd=FOLDER, capture_output=True)
    assert (done.stdout.split()[0], done.stderr) == (b"eights", b""), done

    # A new version's pins, and nowhere to get them from.
    with (FOLDER / "constraints.txt").open("a") as pins:
        print("# Changed.", file=pins)
    done = subprocess.run(START, env=ENV | {"PIP_NO_INDEX": "1"}, capture_output=True, text=True)
    assert done.returncode == 1 and "The install failed" in done.stderr, done
    assert "Traceback" not in done.stderr
    print("make used the same install, and a failed one was explained.")
