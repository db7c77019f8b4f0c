"""The project as a host gets it, and a server as its launcher starts it."""

import re
import shutil
import subprocess
import zipfile
from contextlib import contextmanager, suppress

import psutil

from tests.server.process import ROOT


def unpacked_zip(folder):
    """The checkout's files, by way of a ZIP, in a folder whose name is as awkward as people's."""
    listed = subprocess.check_output(
        ["git", "ls-files", "-co", "--exclude-standard", "-z"], cwd=ROOT
    )
    with zipfile.ZipFile(folder / "eights.zip", "w") as archive:
        for name in listed.decode().split("\0"):
            if (ROOT / name).is_file():
                archive.write(ROOT / name, name)
    shutil.unpack_archive(folder / "eights.zip", target := folder / "Stažené soubory (1)")
    return target


class Launched:
    def __init__(self, command, **options):
        # Wine's Python needs pipes for all its streams.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(command, **pipes, **options)
        self.process.stdin.close()
        self.output = ""

    def until(self, pattern):
        """Read on to a line that matches."""
        for line in self.process.stdout:
            self.output += (text := line.decode(errors="replace"))
            if found := re.search(pattern, text):
                return found
        raise AssertionError(f"It ended without saying {pattern}:\n{self.output}")

    def until_serving(self):
        self.url, self.key = self.until(r"(http://\S+)/#/owner/(\w+)").groups()
        return self

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            own = psutil.Process(self.process.pid)
            for process in [*own.children(recursive=True), own]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()
        self.process.stdout.close()


@contextmanager
def launched(*command, **options):
    running = Launched(command, **options)
    try:
        yield running
    finally:
        running.kill()
