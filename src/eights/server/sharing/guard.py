"""Runs a tunnel program until standard input closes, which it does however the server ends.

A tunnel that outlived a killed server would make the next one public unasked.
"""

import os
import subprocess
import sys
import threading
from contextlib import suppress

STOP_SECONDS = 3


def main(command: list[str]) -> int:
    program = subprocess.Popen(command, stdin=subprocess.DEVNULL)

    def stop_with_server() -> None:
        os.read(sys.stdin.fileno(), 1)
        program.terminate()
        with suppress(subprocess.TimeoutExpired):
            program.wait(STOP_SECONDS)
        program.kill()

    threading.Thread(target=stop_with_server, daemon=True).start()
    return program.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
