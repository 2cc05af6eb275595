"""Plumbing for operations written in LLVM's own terms, and the bit operations among them."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

I1, I8, I16, I32, I64 = (ir.IntType(bits) for bits in (1, 8, 16, 32, 64))
INT = types.int64
ARRAY = object()
"""In a signature: any contiguous array, handed over as a pointer to its first item."""


class Vector(types.Type):  # type: ignore[misc]
    """A value that lives in SIMD registers; LLVM splits it to fit the processor."""

    def __init__(self, item: str, length: int) -> None:
        self.item, self.length = item, length
        super().__init__(name=f"Vector({item}x{length})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        item = manager.lookup(getattr(types, vector.item)).get_value_type()
        super().__init__(manager, vector, ir.VectorType(item, vector.length))


def operation(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Any]:
    """Turn `emit(builder, *values)`, which writes LLVM instructions, into a compiled call."""

    def decorate(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            arguments = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(signature.args, values, strict=True)
            ]
            value = emit(builder, *arguments)
            return context.get_dummy_value() if result is types.none else value

        def resolve(*given: Any) -> Any:
            kinds = (g if p is ARRAY else p for p, g in zip(parameters, given, strict=True))
            return result(*kinds), generate

        # Numba reads the number of arguments from the function itself.
        by_arity = (
            lambda _: resolve(),
            lambda _, a: resolve(a),
            lambda _, a, b: resolve(a, b),
            lambda _, a, b, c: resolve(a, b, c),
        )
        return intrinsic(by_arity[len(parameters)])

    return decorate


def call(builder: Any, name: str, result: Any, *arguments: Any, **options: Any) -> Any:
    """Call one of LLVM's built-in functions."""
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(function, arguments, **options)


def constants(item: Any, values: Any) -> Any:
    """A constant vector."""
    items = list(values)
    return ir.Constant(ir.VectorType(item, len(items)), items)


def splat(builder: Any, value: Any, length: int) -> Any:
    """A vector that repeats one value."""
    empty = ir.Constant(ir.VectorType(value.type, length), ir.Undefined)
    first = builder.insert_element(empty, value, I32(0))
    return builder.shuffle_vector(first, empty, constants(I32, [0] * length))


def vector_at(builder: Any, array: Any, index: Any, length: int) -> Any:
    """A pointer to `length` items of an array, from a flat index on."""
    kind = ir.VectorType(array.type.pointee, length)
    return builder.bitcast(builder.gep(array, [index]), kind.as_pointer())


@operation(INT, INT)
def bit_count(builder: Any, mask: Any) -> Any:
    """How many bits are set."""
    return builder.ctpop(mask)


@operation(INT, INT)
def lowest_bit(builder: Any, mask: Any) -> Any:
    """The index of the lowest set bit; 64 for none."""
    return builder.cttz(mask, I1(0))


@operation(INT, INT)
def highest_bit(builder: Any, mask: Any) -> Any:
    """The index of the highest set bit; 0 for none."""
    return builder.sub(I64(63), builder.ctlz(builder.or_(mask, I64(1)), I1(1)))


@operation(INT, INT)
def without_lowest_bit(builder: Any, mask: Any) -> Any:
    """The mask with its lowest set bit cleared."""
    return builder.and_(mask, builder.sub(mask, I64(1)))
