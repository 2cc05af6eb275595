"""128 16-bit integers as one value. Sums wrap around, so only a final sum has to fit."""

from typing import Any

from llvmlite import ir
from numba import types

from tavla.engine.compiler.intrinsics import (
    ARRAY,
    I16,
    I32,
    I64,
    INT,
    Vector,
    call,
    constants,
    operation,
    vector_at,
)
from tavla.engine.compiler.lanes import LANES

SHORT_LANES = 2 * LANES
_SHORTS = Vector("int16", SHORT_LANES)
_ZEROS = constants(I16, [0] * LANES)


@operation(_SHORTS, ARRAY, INT)
def load_shorts(builder: Any, array: Any, index: Any) -> Any:
    """Read from a flat index on."""
    return builder.load(vector_at(builder, array, index, SHORT_LANES), align=2)


@operation(types.none, ARRAY, INT, _SHORTS)
def store_shorts(builder: Any, array: Any, index: Any, lanes: Any) -> None:
    """Write from a flat index on."""
    builder.store(lanes, vector_at(builder, array, index, SHORT_LANES), align=2)


@operation(_SHORTS, _SHORTS, _SHORTS)
def plus(builder: Any, left: Any, right: Any) -> Any:
    """Left + right."""
    return builder.add(left, right)


@operation(_SHORTS, _SHORTS, _SHORTS)
def minus(builder: Any, left: Any, right: Any) -> Any:
    """Left - right."""
    return builder.sub(left, right)


@operation(INT, _SHORTS, _SHORTS)
def rectified_dot(builder: Any, lanes: Any, weights: Any) -> Any:
    """The sum of each positive lane times its weight. That of each half must fit in 32 bits."""
    wide, total = ir.VectorType(I32, LANES), I64(0)
    for first in (0, LANES):
        half = constants(I32, range(first, first + LANES))
        units, factors = (builder.shuffle_vector(whole, whole, half) for whole in (lanes, weights))
        positive = builder.select(builder.icmp_signed(">", units, _ZEROS), units, _ZEROS)
        products = builder.mul(builder.sext(positive, wide), builder.sext(factors, wide))
        part = call(builder, f"llvm.vector.reduce.add.v{LANES}i32", I32, products)
        total = builder.add(total, builder.sext(part, I64))
    return total
