"""How kernel functions are compiled and cached."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import register_jitable

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Without Numba's runtime nothing counts references, and code that allocates fails to compile.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_SOURCES = sorted(Path(__file__).parent.rglob("*.py"))
_FINGERPRINT = sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]


def compiled(function: _Function) -> _Function:
    """For a function that other kernel functions call."""
    # Left unsaid, a function would inherit `forceinline` from its first caller.
    return register_jitable(forceinline=False, **_OPTIONS)(function)


def inlined(function: _Function) -> _Function:
    """For one on the path of every move. Each copy of it makes the first compilation longer."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def entry_point(function: _Function) -> _Function:
    """For a function that Python calls. It compiles on first use and releases the GIL."""
    # The name is the cache's key. Numba alone would miss an edit to a callee in another file.
    function.__qualname__ += f"_{_FINGERPRINT}"
    dispatcher = njit(nogil=True, **_OPTIONS)(function)
    # Numba tries the package's folder, then the user's cache. With neither, each run compiles.
    with suppress(RuntimeError):
        dispatcher.enable_caching()
    return cast(_Function, dispatcher)
