"""Counting bits, and the kernel's random numbers."""

from collections.abc import Callable
from typing import Any, Final, cast

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from eights.kernel.compiling import compiled
from eights.kernel.layout import Position

_GOLDEN_RATIO: Final = np.uint64(0x9E3779B97F4A7C15)


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, bits: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, _types, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


count = _instruction(lambda builder, bits: builder.ctpop(bits))
lowest = _instruction(lambda builder, bits: builder.cttz(bits, cgutils.false_bit))


@compiled
def _mixed(bits: np.uint64) -> np.uint64:
    """The output function of SplitMix64."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@compiled
def seed_stream(at: Position, seed: int, index: int) -> None:
    """Each game has a stream of its own, so it does not matter which worker plays it."""
    at.rng = _mixed(_mixed(np.uint64(seed)) + np.uint64(index) * _GOLDEN_RATIO)


@compiled
def below(at: Position, limit: int) -> int:
    """A random number from 0 to limit - 1."""
    at.rng += _GOLDEN_RATIO
    return _scaled(at.rng, limit)


@compiled
def seed_shuffle(at: Position) -> None:
    at.rng += _GOLDEN_RATIO
    at.shuffle = _mixed(at.rng)


@compiled
def exchanged_with(at: Position, place: int) -> int:
    """The present shuffle's random number from 0 to `place`. It is the same whenever asked for."""
    return _scaled(at.shuffle + np.uint64(place) * _GOLDEN_RATIO, place + 1)


@compiled
def _scaled(state: np.uint64, limit: int) -> int:
    return int(np.int64(_mixed(state) >> np.uint64(32)) * limit >> 32)
