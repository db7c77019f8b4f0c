"""The arithmetic of a network with one hidden layer, written out as vector instructions.

Numba would need `fastmath` to use those, and then a seed's move would depend on the processor.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any, Final, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from eights.kernel.layout import FEATURE_NAMES, UNITS, Array

# Wider vectors slow some processors down for all that follows.
_LANES: Final = 8
_NUMBER: Final = ir.FloatType()
_PLACE: Final = ir.IntType(32)
_VECTOR: Final = ir.VectorType(_NUMBER, _LANES)
_PARTS: Final = UNITS // _LANES


def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    network = context.make_array(signature.args[0])(context, builder, arguments[0])
    rows = builder.bitcast(network.data, ir.ArrayType(_VECTOR, _PARTS).as_pointer())
    features = builder.bitcast(arguments[1], _NUMBER.as_pointer())
    inputs, zero = len(FEATURE_NAMES), _VECTOR(None)

    def row(index: Any) -> list[Any]:
        parts = (builder.gep(rows, [index, _PLACE(part)]) for part in range(_PARTS))
        return [builder.load(part, align=4) for part in parts]

    variable: Any = cgutils.alloca_once_value  # Numba's helpers have no types.
    sums = [variable(builder, bias) for bias in row(_PLACE(inputs))]
    with cgutils.for_range(builder, _PLACE(inputs)) as loop:
        feature = builder.load(builder.gep(features, [loop.index]))
        spread = builder.insert_element(zero, feature, _PLACE(0))
        spread = builder.shuffle_vector(spread, zero, ir.VectorType(_PLACE, _LANES)(None))
        for total, weights in zip(sums, row(loop.index), strict=True):
            builder.store(builder.fadd(builder.load(total), builder.fmul(spread, weights)), total)

    terms = []
    for total, outputs in zip(map(builder.load, sums), row(_PLACE(inputs + 1)), strict=True):
        active = builder.select(builder.fcmp_ordered(">", total, zero), total, zero)
        terms.append(builder.fmul(active, outputs))
    lanes = reduce(builder.fadd, terms)
    return reduce(builder.fadd, (builder.extract_element(lanes, _PLACE(n)) for n in range(_LANES)))


def _typed(_context: Any, network: Any, features: Any) -> Any:
    return types.float32(network, features), _emit


# max(features @ weights + bias, 0) @ output, for a table's `network` and a position's `features`.
respond = cast(Callable[[Array, Any], float], intrinsic(_typed))
