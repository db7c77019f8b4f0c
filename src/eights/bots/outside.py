"""A program in a seat: it reads a view as one line of JSON and answers with a move.

Only the command line may start one. A request, a record or a rules file never does.
"""

import json
import os
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from random import Random
from typing import Any, Final, Self

from eights.catalogue import Message
from eights.catalogue.plain import printable
from eights.engine.errors import EightsError, NotationError
from eights.engine.moves import MAX_MOVE_LENGTH, Move
from eights.engine.out_of_turn import is_out_of_turn
from eights.engine.view import View

PREFIX: Final = "cmd:"
SILENCE_SECONDS: Final = 10.0
# A program that prints this line before a move is also sent the view at the end of each round.
SEND_ROUND_ENDS: Final = b"send round ends"
WAIT: Final = "wait"  # Declines an offer.
_FAREWELL_SECONDS = 1.0


class BotError(EightsError):
    """An outside program did not start, or did not answer with a legal move."""


def is_outside(name: str) -> bool:
    return name.strip().lower().startswith(PREFIX)


def program_arguments(command: str, platform: str = sys.platform) -> str | list[str]:
    """Windows programs split their own command line, and a backslash there is part of a path."""
    return command.strip() if platform == "win32" else shlex.split(command)


class OutsideBot:
    """A context manager that keeps the program running. `command` may start with "cmd:"."""

    def __init__(self, command: str, silence: float = SILENCE_SECONDS) -> None:
        self._command = command.strip()[len(PREFIX) :] if is_outside(command) else command
        self._silence = silence
        self._wants_round_ends = False
        self._views: SimpleQueue[dict[str, Any] | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()

    def __enter__(self) -> Self:
        try:
            arguments = program_arguments(self._command)
            if not arguments:
                raise self._failure("no_program")
            # Its own session keeps Ctrl-C for us, and lets us end whatever it starts.
            self._process = subprocess.Popen(
                arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except (OSError, ValueError) as error:
            raise self._failure("not_started", reason=printable(str(error))) from None
        # A pipe can block either way for ever, so a thread does the talking and we watch the clock.
        threading.Thread(target=self._converse, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._views.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_FAREWELL_SECONDS)
        if self._process.poll() is None:
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def __call__(self, view: View, rng: Random) -> Move:
        """The program's move on its turn."""
        move = self._parsed(self._ask(view.to_dict()))
        self._check(move, view.refusal_message(move))
        return move

    def out_of_turn(self, view: View, rng: Random) -> Move | None:
        """Offer the program its moves out of turn. None if it waits."""
        answer = self._ask(view.offer_to_dict()) if view.offer else WAIT
        if answer.strip().lower() == WAIT:
            return None
        move = self._parsed(answer)
        move = move.by(view.seat) if move.seat is None else move
        is_offer = view.turn is not None and is_out_of_turn(move, view.turn)
        self._check(
            move, view.refusal_message(move) if is_offer else Message("bots.outside.only_an_offer")
        )
        return move

    def _ask(self, view: dict[str, Any]) -> str:
        self._views.put(view)
        try:
            answer = self._answers.get(timeout=self._silence)
        except Empty:
            raise self._failure("silent", seconds=f"{self._silence:g}") from None
        if not answer:
            raise self._failure("exited")
        return answer.decode("utf-8-sig", "replace").rstrip("\r\n")

    def _parsed(self, answer: str) -> Move:
        try:
            return Move.parse(answer)
        except NotationError as error:
            raise self._failure("unreadable", reason=error.message) from None

    def _check(self, move: Move, refusal: Message | None) -> None:
        if refusal:
            raise self._failure("illegal", move=str(move), reason=refusal)

    def round_ended(self, view: View) -> None:
        """Send the seat's last view of a round, if the program asked for it. It does not answer."""
        if self._wants_round_ends:
            self._views.put(view.to_dict())

    def _converse(self) -> None:
        ours, theirs = self._process.stdin, self._process.stdout
        assert ours and theirs
        with suppress(OSError), theirs, ours:
            while view := self._views.get():
                ours.write(json.dumps(view).encode() + b"\n")
                ours.flush()
                if not view["round_over"]:
                    while (line := theirs.readline(2 * MAX_MOVE_LENGTH)).strip() == SEND_ROUND_ENDS:
                        self._wants_round_ends = True
                    self._answers.put(line)
        self._answers.put(b"")

    def _failure(self, code: str, **params: Any) -> BotError:
        bot = PREFIX + printable(self._command)
        return BotError(Message(f"bots.outside.{code}", bot=bot, **params))
