"""The program that a worker process runs. It ends when the server closes its input, or dies."""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from typing import Final

from eights.catalogue import speaking
from eights.engine.errors import EightsError
from eights.server.jobs.queue import Progress

HEADER_BYTES: Final = 4  # Before each answer, its length.


def work(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr

    def send(item: object) -> None:
        data = pickle.dumps(item)
        answers.write(len(data).to_bytes(HEADER_BYTES) + data)
        answers.flush()

    def progress(done: int, total: int) -> None:
        send(Progress(done, total))
        if not pickle.load(requests):
            raise EightsError("Nobody is waiting for this any more.")

    with suppress(EOFError, BrokenPipeError):
        while True:
            function, args, is_long, language = pickle.load(requests)
            try:
                with speaking(language):
                    send(function(*args, progress=progress) if is_long else function(*args))
            except EightsError as error:
                send(error)
            except Exception:
                send(RuntimeError(traceback.format_exc()))


if __name__ == "__main__":
    work(int(sys.argv[1]))
