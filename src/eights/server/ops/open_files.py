"""The limit on open files. The usual 1,024 would be met at 250 tables, and macOS's 256 at 60."""

import logging
import sys
from contextlib import suppress
from typing import Final

# macOS reports no hard limit, yet refuses any number above one of its own.
_TARGETS: Final = (1_048_576, 65_536, 24_576, 10_240)

log = logging.getLogger(__name__)


def allow_many_open_files() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for target in _TARGETS:
        wanted = target if hard == resource.RLIM_INFINITY else min(target, hard)
        if soft == resource.RLIM_INFINITY or soft >= wanted:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return
    log.warning("the limit on open files could not be raised", extra={"limit": soft})
