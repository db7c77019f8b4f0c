"""Counting bits, and the kernel's random numbers."""

from typing import Final

import numpy as np
from llvmlite import ir

from eights.kernel.compiling import compiled, native
from eights.kernel.layout import Position

_GOLDEN_RATIO: Final = np.uint64(0x9E3779B97F4A7C15)


@native(lambda builder, bits: builder.ctpop(bits), "int64")
def count(bits: int) -> int:
    return bits.bit_count()


@native(lambda builder, bits: builder.cttz(bits, ir.IntType(1)(0)), "int64")
def lowest(bits: int) -> int:
    """The place of the lowest bit that is set."""
    return (bits & -bits).bit_length() - 1


@native(lambda builder, byte: builder.zext(byte, ir.IntType(64)), "int64")
def widened(byte: int) -> int:
    """A card from a list of them. Left unsigned, it would turn sums with others into floats."""
    return byte


@compiled
def _mixed(bits: np.uint64) -> np.uint64:
    """The output function of SplitMix64."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@compiled
def seed_stream(position: Position, seed: int, index: int) -> None:
    """Each game has a stream of its own, so it does not matter which worker plays it."""
    position.rng = _mixed(_mixed(np.uint64(seed)) + np.uint64(index) * _GOLDEN_RATIO)


@compiled
def below(position: Position, limit: int) -> int:
    """A random number from 0 to limit - 1."""
    position.rng += _GOLDEN_RATIO
    return _scaled(position.rng, limit)


@compiled
def seed_shuffle(position: Position) -> None:
    position.rng += _GOLDEN_RATIO
    position.shuffle = _mixed(position.rng)


@compiled
def exchanged_with(position: Position, place: int) -> int:
    """The present shuffle's random number from 0 to `place`. It is the same whenever asked for."""
    return _scaled(position.shuffle + np.uint64(place) * _GOLDEN_RATIO, place + 1)


@compiled
def _scaled(state: np.uint64, limit: int) -> int:
    return int(np.int64(_mixed(state) >> np.uint64(32)) * limit >> 32)
