"""The specified shuffle: Fisher-Yates, driven by SHA-256 of a seed and the players' salts."""

import struct
from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from random import Random
from typing import Any, Final, NamedTuple

SEED_BYTES: Final = 32
MAX_SALT_LENGTH: Final = 64
_WORD_VALUES: Final = 2**32


class Proof(NamedTuple):
    """What fixes every shuffle of one round. The seed is secret until the round is over."""

    commitment: str
    seed: str  # In hex.
    salts: tuple[str | None, ...]  # One for each seat.


def commitment_to(seed: str) -> str:
    return sha256(bytes.fromhex(seed)).hexdigest()


class KeyedShuffle(Random):
    """Stream 0 is for a round's cut and deal, and stream 1 for its first reshuffle, and so on.

    Only `shuffle` and `sample` are specified, and neither uses Python's generator.
    """

    def __init__(self, proof: Proof, stream: int) -> None:
        salts = (bytes(32) if s is None else sha256(s.encode()).digest() for s in proof.salts)
        key = sha256(bytes.fromhex(proof.seed) + b"".join(salts)).digest()
        self._words = _words(key, stream)

    def shuffle(self, x: Any) -> None:
        for place in range(len(x) - 1, 0, -1):
            other = self._below(place + 1)
            x[place], x[other] = x[other], x[place]

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        self.shuffle(shuffled := list(population))
        return shuffled[:k]

    def _below(self, bound: int) -> int:
        # Words from the last, incomplete run of `bound` values would favour small numbers.
        limit = _WORD_VALUES - _WORD_VALUES % bound
        return next(word for word in self._words if word < limit) % bound


def _words(key: bytes, stream: int) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", sha256(key + struct.pack(">2I", stream, block)).digest())
