"""Start eights from this folder, and install it into .venv first if need be.

    python3 start.py                  serve tables, and open the owner's page in the browser
    python3 start.py --share          the same, with any options of `eights serve`
    python3 start.py COMMAND ...      any other `eights` command, such as `play`
    python3 start.py install [EXTRA]  only install

This runs before anything is installed, and must get as far as saying that a Python is too old.
So it keeps to the standard library and to the syntax of Python 3.7, and speaks English.
"""

from __future__ import annotations

import hashlib
import os
import platform
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import sysconfig
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = VENV / "unfinished"
LOG = ROOT / "install.log"

# The minor versions of Python 3 for which every pinned dependency has a wheel. CI checks these.
PYTHONS = {"intel-mac": range(11, 14), "windows-on-arm": range(12, 15), "other": range(11, 16)}

# What pip's log may say, and what that means. The first match counts.
CAUSES = (
    (("No space left", "not enough space"), "The disk is full. eights needs 600 MB."),
    (("ensurepip is not",), "Part of Python is missing. Run: sudo apt install python3-venv"),
    (("Long Path",), "This folder's path is too long for Windows. Move it to C:\\eights."),
    (("CERTIFICATE_VERIFY",), "The download was not trusted. Check the computer's clock."),
    (
        ("Failed to establish", "connection broken", "timed out", "ConnectionError"),
        "The download failed. Check the internet connection.",
    ),
    (("No matching distribution", "ResolutionImpossible"), "A part is not made for this computer."),
)


def kind_of_computer() -> str:
    if sysconfig.get_platform() == "win-arm64":
        return "windows-on-arm"
    is_intel_mac = (platform.system(), platform.machine()) == ("Darwin", "x86_64")
    return "intel-mac" if is_intel_mac else "other"


def base_python() -> str:
    """This Python if it will do, or else another that is installed."""
    minors = PYTHONS[kind_of_computer()]
    if sys.version_info[1] in minors:
        return sys.executable
    for minor in reversed(minors):
        found = shutil.which(f"python3.{minor}")
        if found and succeeds(found, "--version"):
            return found
    sys.exit(
        f"This is Python {platform.python_version()}. On this computer eights needs "
        f"3.{minors[0]} to 3.{minors[-1]}.\n"
        f"Install Python 3.{minors[-1]} from https://www.python.org/downloads/ and start again."
    )


def install(extra: str = "") -> None:
    """Do nothing if this folder's pins are installed already."""
    stamp = VENV / f"has-{extra or 'game'}"
    # The folder's path counts, since the install points into it.
    sources = [os.fsencode(ROOT)]
    sources += [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    fingerprint = hashlib.sha256(b"".join(sources)).hexdigest()
    with closing(take_turn()):
        is_sound = not UNFINISHED.exists() and succeeds(PYTHON, "-c", "")
        if is_sound and stamp.exists() and stamp.read_text() == fingerprint:
            return
        say("Installing eights into this folder. It takes a minute or two, once.")
        LOG.write_text("")
        if not is_sound or not succeeds(PYTHON, "-m", "pip", "--version"):
            make_environment()
        UNFINISHED.touch()
        target = f".[{extra}]" if extra else "."
        pip = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check")
        quickly = ("--only-binary=:all:", "--no-compile")  # Python compiles what it comes to use.
        run_step(*pip, *quickly, "--constraint", "constraints.txt", "--editable", target)
        point_at_source()
        stamp.write_text(fingerprint)
        UNFINISHED.unlink()
        LOG.unlink()
        say("Installed.")


def make_environment() -> None:
    python = base_python()
    say("  Preparing Python")
    run_step(python, "-m", "venv", "--clear", VENV)


def point_at_source() -> None:
    """By a relative path. Before 3.13, Windows' Python misreads one with a letter such as ů."""
    for pattern in ("Lib/site-packages", "lib/python*/site-packages"):
        for pointer in VENV.glob(f"{pattern}/*_eights.pth"):
            pointer.write_text(os.path.relpath(ROOT / "src", pointer.parent) + "\n")


def take_turn() -> sqlite3.Connection:
    """Wait for any other window that is installing. Closing the answer ends the turn.

    SQLite has the standard library's only portable lock that ends with its process.
    """
    lock = sqlite3.connect(str(ROOT / ".install.lock"), timeout=3600)
    lock.execute("BEGIN EXCLUSIVE")
    return lock


def run_step(*command: str | Path) -> None:
    """Show the progress, keep the rest in the log, and exit with the cause of a failure."""
    process = subprocess.Popen(
        list(map(str, command)),
        cwd=str(ROOT),
        env={**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    with process, LOG.open("a", encoding="utf-8") as log:
        for line in process.stdout or ():
            log.write(line)
            fetched = re.match(r"Collecting ([\w.-]+)", line)
            if fetched:
                say(f"  Fetching {fetched[1]}")
            elif line.startswith("Installing collected"):
                say("  Unpacking. This is the longest step.")
    if process.returncode:
        sys.exit(
            f"\nThe install failed. {cause_of(LOG.read_text(encoding='utf-8'))}\n"
            f"Start it again to try once more. The details are in {LOG}"
        )


def cause_of(log: str) -> str:
    for signs, cause in CAUSES:
        if any(sign in log for sign in signs):
            return cause
    return log.strip().rpartition("\n")[2]


def succeeds(*command: str | Path) -> bool:
    try:
        done = subprocess.run(list(map(str, command)), input=b"", capture_output=True)
    except OSError:
        return False
    return done.returncode == 0


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run_eights(arguments: list[str]) -> None:
    command = [str(PYTHON), "-P", "-m", "eights", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches both, and the game answers it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    only_install = arguments[:1] == ["install"]
    try:
        install(",".join(arguments[1:]) if only_install else "")
    except KeyboardInterrupt:
        sys.exit("\nThe install was stopped. Start it again to finish.")
    except (OSError, sqlite3.Error) as error:
        sys.exit(
            f"Cannot install in {ROOT}: {error}\nUnpack the whole ZIP in a folder of your own."
        )
    if not arguments or arguments[0].startswith("-"):
        run_eights(["serve", "--open", *arguments])
    elif not only_install:
        run_eights(arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
