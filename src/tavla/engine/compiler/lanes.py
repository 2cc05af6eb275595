"""64 floats as one value: four AVX-512 registers, eight of AVX2 or sixteen of NEON."""

from typing import Any

from llvmlite import ir
from numba import types

from tavla.engine.compiler.intrinsics import (
    ARRAY,
    I32,
    I64,
    INT,
    Vector,
    call,
    constants,
    operation,
    splat,
    vector_at,
)

LANES = 64
_LANES = Vector("float32", LANES)
_ZEROS = constants(ir.FloatType(), [0.0] * LANES)


@operation(_LANES)
def zeros(_builder: Any) -> Any:
    """Zero in every lane."""
    return _ZEROS


@operation(_LANES, types.float32)
def repeated(builder: Any, value: Any) -> Any:
    """One value in every lane."""
    return splat(builder, value, LANES)


@operation(_LANES, ARRAY, INT)
def load(builder: Any, array: Any, index: Any) -> Any:
    """Read from a flat index on, in an array of floats or of 16-bit integers."""
    items = builder.load(vector_at(builder, array, index, LANES), align=2)
    return items if items.type == _ZEROS.type else builder.sitofp(items, _ZEROS.type)


@operation(types.none, ARRAY, INT, _LANES)
def store(builder: Any, array: Any, index: Any, lanes: Any) -> None:
    """Write from a flat index on."""
    builder.store(lanes, vector_at(builder, array, index, LANES), align=4)


@operation(_LANES, _LANES, _LANES, _LANES)
def add_product(builder: Any, total: Any, left: Any, right: Any) -> Any:
    """Total + left * right."""
    return call(builder, f"llvm.fmuladd.v{LANES}f32", total.type, left, right, total)


@operation(_LANES, _LANES)
def rectified(builder: Any, lanes: Any) -> Any:
    """Negative lanes set to zero."""
    return builder.select(builder.fcmp_ordered(">", lanes, _ZEROS), lanes, _ZEROS)


@operation(INT, _LANES)
def positive_lanes(builder: Any, lanes: Any) -> Any:
    """A mask with a bit for each lane above zero."""
    return builder.bitcast(builder.fcmp_ordered(">", lanes, _ZEROS), I64)


@operation(types.float32, _LANES)
def lane_sum(builder: Any, lanes: Any) -> Any:
    """The sum of all lanes, folded in halves so that the order is fixed."""
    length = LANES
    while length > 1:
        length //= 2
        low, high = (constants(I32, range(start, start + length)) for start in (0, length))
        lanes = builder.fadd(
            builder.shuffle_vector(lanes, lanes, low), builder.shuffle_vector(lanes, lanes, high)
        )
    return builder.extract_element(lanes, I32(0))
