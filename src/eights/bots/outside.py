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
from typing import Final, Self

from eights.catalogue.plain import printable
from eights.engine.errors import EightsError, NotationError
from eights.engine.moves import MAX_MOVE_LENGTH, Move
from eights.engine.view import View

PREFIX: Final = "cmd:"
SILENCE_SECONDS: Final = 10.0
_FAREWELL_SECONDS = 1.0


def is_outside(name: str) -> bool:
    return name.strip().lower().startswith(PREFIX)


class OutsideBot:
    """A context manager that keeps the program running. `command` may start with "cmd:"."""

    def __init__(self, command: str, silence: float = SILENCE_SECONDS) -> None:
        self._command = command.strip()[len(PREFIX) :] if is_outside(command) else command
        self._silence = silence
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()

    def __enter__(self) -> Self:
        try:
            arguments = shlex.split(self._command)
            if not arguments:
                raise self._failure("names no program.")
            # Its own session keeps Ctrl-C for us, and lets us end whatever it starts.
            self._process = subprocess.Popen(
                arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except (OSError, ValueError) as error:
            raise self._failure(f"could not be started: {printable(str(error))}.") from None
        # A pipe can block either way for ever, so a thread does the talking and we watch the clock.
        threading.Thread(target=self._converse, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._questions.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_FAREWELL_SECONDS)
        if self._process.poll() is None:
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def __call__(self, view: View, rng: Random) -> Move:
        self._questions.put(json.dumps(view.to_dict()).encode() + b"\n")
        try:
            answer = self._answers.get(timeout=self._silence)
        except Empty:
            raise self._failure(f"did not answer within {self._silence:g} seconds.") from None
        if not answer:
            raise self._failure("exited without answering.")
        try:
            move = Move.parse(answer.decode("utf-8-sig", "replace").rstrip("\r\n"))
        except NotationError as error:
            raise self._failure(f"gave an unreadable answer: {error}") from None
        if refusal := view.refusal(move):
            raise self._failure(f"made the illegal move '{move}': {refusal}")
        return move

    def _converse(self) -> None:
        ours, theirs = self._process.stdin, self._process.stdout
        assert ours and theirs
        with suppress(OSError), theirs, ours:
            while question := self._questions.get():
                ours.write(question)
                ours.flush()
                self._answers.put(theirs.readline(2 * MAX_MOVE_LENGTH))
        self._answers.put(b"")

    def _failure(self, what: str) -> EightsError:
        return EightsError(f"The bot '{PREFIX}{printable(self._command)}' {what}")
