"""Tell people why a command is slow the first time."""

import sys
from contextlib import AbstractContextManager

from eights.catalogue import tr
from eights.kernel.compiling import calling_on_compile


def announcing_compile() -> AbstractContextManager[None]:
    notice = tr("command.compiling_bots_for_computer")
    return calling_on_compile(lambda: print(notice, file=sys.stderr, flush=True))
