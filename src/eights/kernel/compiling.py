"""Decorators that mark the kernel's functions. Numba is imported when Python first calls one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from threading import Lock
from typing import Any, Final, NamedTuple, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Helper(NamedTuple):
    """A function that compiled code may call. From Python it runs as it is written."""

    function: Callable[..., Any]
    is_inlined: bool = False
    emit: Callable[..., Any] | None = None  # Writes LLVM instructions in place of the body,
    returns: str = ""  # whose result has this Numba type.
    takes: tuple[Any, ...] = ()  # The NumPy types of a shared function's arguments.


_unregistered: Final[list[Helper]] = []
_listeners: Final[list[Callable[[], object]]] = []
_lock: Final = Lock()


def compiled(function: _Function) -> _Function:
    """For a function that other kernel functions call."""
    _unregistered.append(Helper(function))
    return function


def inlined(function: _Function) -> _Function:
    """For one that runs on every move. Each copy of it makes the compilation longer."""
    _unregistered.append(Helper(function, is_inlined=True))
    return function


def shared(*takes: Any) -> Callable[[_Function], _Function]:
    """For a large one that several entry points call. It is compiled and cached by itself."""

    def mark(function: _Function) -> _Function:
        _unregistered.append(Helper(function, takes=takes))
        return function

    return mark


def native(emit: Callable[..., Any], returns: str) -> Callable[[_Function], _Function]:
    """For one that compiles to `emit(builder, *arguments)`. Arrays arrive there as pointers."""

    def mark(function: _Function) -> _Function:
        _unregistered.append(Helper(function, emit=emit, returns=returns))
        return function

    return mark


def entry_point(function: _Function) -> _Function:
    """For a function that Python calls. It compiles on first use and releases the GIL."""
    loaded: Callable[..., Any] | None = None

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal loaded
        if loaded is None:
            with _lock:
                loaded = loaded or _load(function, arguments)
        return loaded(*arguments)

    return cast(_Function, call)


@contextmanager
def calling_on_compile(notify: Callable[[], object]) -> Iterator[None]:
    """Call `notify` at the first entry point, on any thread, that the cache does not have."""
    _listeners.append(once := cache(notify))
    try:
        yield
    finally:
        _listeners.remove(once)


def _load(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    from eights.kernel import numba_backend

    def on_compile() -> None:
        for notify in _listeners:
            notify()

    # In the order of their definitions, so that a shared one comes after all that it calls.
    while _unregistered:
        helper = _unregistered.pop(0)
        if helper.takes:
            numba_backend.share(helper.function, helper.takes, on_compile)
        else:
            numba_backend.register(helper.function, helper.is_inlined, helper.emit, helper.returns)
    return numba_backend.load(function, arguments, on_compile)
