"""Slow work, such as compiling the kernel, that neither a screen nor quitting waits for."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from typing import Any, TypeVar

_Result = TypeVar("_Result")


def in_background(work: Callable[[], _Result]) -> Future[_Result]:
    """Unlike an executor's threads, this one does not keep the program alive."""
    future: Future[_Result] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    in_thread(run)
    return future


def in_thread(work: Callable[[], None]) -> None:
    """The work speaks the caller's language."""
    threading.Thread(target=copy_context().run, args=(work,), daemon=True).start()


def finished() -> Future[Any]:
    future: Future[None] = Future()
    future.set_result(None)
    return future


def abandon_work(status: int) -> None:
    """If work is still running, exit now: Python's own shutdown can crash under the compiler."""
    if any(thread.daemon for thread in threading.enumerate()):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)
