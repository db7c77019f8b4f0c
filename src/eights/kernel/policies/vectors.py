"""The arithmetic of a network with one hidden layer, in NumPy and as vector instructions.

The network plays 1.4 times as fast with these as with plain loops. Numba would need `fastmath` to
do as well, and then a seed's move would depend on the processor.
"""

from functools import reduce
from typing import Any, Final

import numpy as np
from llvmlite import ir

from eights.kernel.compiling import native
from eights.kernel.parameters import FEATURE_NAMES, TURN_FEATURES, UNITS
from eights.kernel.records import Array

_BIAS: Final = len(FEATURE_NAMES)
_OUTPUT: Final = _BIAS + 1
# Wider vectors slow some processors down for all that follows.
_LANES: Final = 8
_NUMBER: Final = ir.FloatType()
_PLACE: Final = ir.IntType(32)
_VECTOR: Final = ir.VectorType(_NUMBER, _LANES)


def _row(builder: Any, array: Any, index: Any, units: int = UNITS) -> list[Any]:
    """Pointers to the vectors that make up one row."""
    rows = builder.bitcast(array, ir.ArrayType(_VECTOR, units // _LANES).as_pointer())
    return [builder.gep(rows, [index, _PLACE(part)]) for part in range(units // _LANES)]


def _load(builder: Any, array: Any, index: Any, units: int = UNITS) -> list[Any]:
    return [builder.load(part, align=4) for part in _row(builder, array, index, units)]


def _store(builder: Any, array: Any, sums: list[Any]) -> None:
    for total, target in zip(
        sums, _row(builder, array, _PLACE(0), len(sums) * _LANES), strict=True
    ):
        builder.store(total, target, align=4)


def _add_rows(builder: Any, network: Any, features: Any, rows: range, start: list[Any]) -> Any:
    """Add to `start` each of these rows, times its feature. Half are zero, and are passed over."""
    numbers = builder.bitcast(features, _NUMBER.as_pointer())
    block, bits = ir.VectorType(_NUMBER, len(rows)), ir.IntType(len(rows))
    first = builder.bitcast(builder.gep(numbers, [_PLACE(rows.start)]), block.as_pointer())
    is_used = builder.fcmp_ordered("!=", builder.load(first, align=4), block(None))
    # The loop runs at least once, so the first row always counts as used.
    used = builder.or_(builder.bitcast(is_used, bits), bits(1))
    before, loop = builder.block, builder.append_basic_block()
    builder.branch(loop)
    builder.position_at_end(loop)
    left, sums = builder.phi(bits), [builder.phi(_VECTOR) for _ in start]
    index = builder.trunc(builder.cttz(left, ir.IntType(1)(1)), _PLACE)
    index = builder.add(index, _PLACE(rows.start))
    feature = builder.load(builder.gep(numbers, [index]))
    spread = builder.insert_element(_VECTOR(None), feature, _PLACE(0))
    spread = builder.shuffle_vector(spread, spread, ir.VectorType(_PLACE, _LANES)(None))
    row = _load(builder, network, index, len(start) * _LANES)
    terms = (builder.fmul(spread, weights) for weights in row)
    added = list(map(builder.fadd, sums, terms))
    rest = builder.and_(left, builder.sub(left, bits(1)))
    for variable, initial, later in zip([left, *sums], [used, *start], [rest, *added], strict=True):
        variable.add_incoming(initial, before)
        variable.add_incoming(later, loop)
    after = builder.append_basic_block()
    builder.cbranch(builder.icmp_unsigned("!=", rest, bits(0)), loop, after)
    builder.position_at_end(after)
    return added


def _emit_turn(builder: Any, network: Any, features: Any, turn_sums: Any) -> None:
    biases = _load(builder, network, _PLACE(_BIAS))
    _store(builder, turn_sums, _add_rows(builder, network, features, range(TURN_FEATURES), biases))


def _emit_move(builder: Any, network: Any, features: Any, turn_sums: Any) -> Any:
    start, zero = _load(builder, turn_sums, _PLACE(0)), _VECTOR(None)
    sums = _add_rows(builder, network, features, range(TURN_FEATURES, _BIAS), start)
    active = (builder.select(builder.fcmp_ordered(">", s, zero), s, zero) for s in sums)
    lanes = reduce(
        builder.fadd, map(builder.fmul, active, _load(builder, network, _PLACE(_OUTPUT)))
    )
    return reduce(builder.fadd, (builder.extract_element(lanes, _PLACE(n)) for n in range(_LANES)))


def _inputs(features: Any) -> Array:
    return np.array([*vars(features).values()], np.float32)


@native(_emit_turn, "void")
def weigh_turn(network: Array, features: Any, turn_sums: Array) -> None:
    """Each unit's bias plus its inputs from the turn's features, which all moves share."""
    turn_sums[:] = network[_BIAS] + _inputs(features)[:TURN_FEATURES] @ network[:TURN_FEATURES]


@native(_emit_move, "float32")
def weigh_move(network: Array, features: Any, turn_sums: Array) -> float:
    """The network's output."""
    sums = turn_sums + _inputs(features)[TURN_FEATURES:] @ network[TURN_FEATURES:_BIAS]
    return float(np.maximum(sums, 0) @ network[_OUTPUT])
