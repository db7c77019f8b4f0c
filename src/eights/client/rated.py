"""A program's profile on a server, and its way to a rated table."""

import time
from typing import Any, Final
from urllib.parse import quote

from eights.bots import LEVELS
from eights.client.keys import keep_secret, kept_secret
from eights.client.seat import Address, ask
from eights.protocol import requests

NEXT: Final = "next"  # The lowest level of bot that the program has not beaten.
PROGRAMS: Final = "programs"  # Whichever other program is waiting.
_PAUSE_SECONDS: Final = 0.5  # Some answers come at once, as all do from an older server.
_FILE: Final = "programs.json"


def program_key(server: str, name: str) -> str:
    """The key of the profile that this name has on the server. The first use makes it."""
    label = f"{server} {name}"
    if key := kept_secret(_FILE, label):
        return key
    profile = requests.NewPlayer(name=name[:200], program=True, listed=True)
    key = str(ask(server, "players", profile)["key"])
    keep_secret(_FILE, label, key)
    return key


def rated_seat(server: str, key: str, preset: str, against: str) -> tuple[Address, str]:
    """A table and its token, once the queue gives one."""
    bot: str | None = against
    if against == NEXT:
        bot = ask(server, f"ladder?preset={quote(preset)}", token=key)["next"] or [*LEVELS][-1]
    elif against == PROGRAMS:
        bot = None
    wanted = requests.FindGame(preset=preset, bot=bot, program=True)
    answer: Any = ask(server, "queue", wanted, key)
    while not answer["table"]:
        time.sleep(_PAUSE_SECONDS)
        answer = ask(server, "queue?wait=true", wanted, key)
    return Address(server, answer["table"]), answer["token"]
