"""Products with matrices that are mostly zero, as a layer's outputs are: one unit in ten fires.

A dense matrix is kept in strips of LANES columns, so that the rows of one strip, which are
read again and again, stay in the processor's nearest cache.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tavla.engine.compiler.intrinsics import lowest_bit, without_lowest_bit
from tavla.engine.compiler.jit import kernel
from tavla.engine.compiler.lanes import (
    LANES,
    add_product,
    load,
    positive_lanes,
    rectified,
    repeated,
    store,
    zeros,
)
from tavla.engine.kernels.layout import Floats, aligned_zeros

Strips = Floats
"""A dense matrix, indexed by strip, row and lane."""


class Sparse(NamedTuple):
    """The entries of row r are those from `starts[r]` up to `starts[r + 1]`."""

    starts: NDArray[np.uint32]
    columns: NDArray[np.uint32]
    values: Floats


def new_strips(rows: int, columns: int) -> Strips:
    """Zeros, in as many strips as hold the columns."""
    return aligned_zeros((-(-columns // LANES), rows, LANES), np.float32)


def to_strips(matrix: Floats) -> Strips:
    """A matrix, padded with zeros."""
    strips = new_strips(*matrix.shape)
    for strip, first in zip(strips, range(0, matrix.shape[1], LANES), strict=True):
        columns = matrix[:, first : first + LANES]
        strip[:, : columns.shape[1]] = columns
    return strips


def from_strips(strips: Strips) -> Floats:
    """The plain matrix, padding included."""
    return strips.swapaxes(0, 1).reshape(strips.shape[1], -1)


def new_sparse(rows: int, columns: int) -> Sparse:
    """Room for any matrix of that size."""
    starts, room = np.zeros(rows + 1, np.uint32), rows * columns
    return Sparse(starts, np.empty(room, np.uint32), np.empty(room, np.float32))


@kernel
def compress(dense: Any, rectify: bool, out: Sparse) -> None:
    """List the entries that are not zero, after setting the negative ones to zero if asked."""
    strips, rows, _ = dense.shape
    entry = 0
    for row in range(rows):
        for strip in range(strips):
            place = (strip * rows + row) * LANES
            lanes = load(dense, place)
            if rectify:
                lanes = rectified(lanes)
                store(dense, place, lanes)
            filled = positive_lanes(add_product(zeros(), lanes, lanes))
            while filled:
                lane = lowest_bit(filled)
                filled = without_lowest_bit(filled)
                out.columns[entry] = strip * LANES + lane
                out.values[entry] = dense[strip, row, lane]
                entry += 1
        out.starts[row + 1] = entry


@kernel
def multiply(left: Sparse, right: Any, bias: Any, out: Any) -> None:
    """Out = left @ right + bias."""
    rows = out.shape[1]
    for strip in range(len(right)):
        first = strip * right.shape[1]
        for row in range(rows):
            total = load(bias, strip * LANES)
            for entry in range(left.starts[row], left.starts[row + 1]):
                weights = load(right, (first + left.columns[entry]) * LANES)
                total = add_product(total, weights, repeated(left.values[entry]))
            store(out, (strip * rows + row) * LANES, total)


@kernel
def add_transposed_product(left: Sparse, right: Any, out: Any, column_sums: Any) -> None:
    """Out += left.T @ right, and add up the columns of `left`."""
    rows = right.shape[1]
    for entry in range(left.starts[rows]):
        column_sums[left.columns[entry]] += left.values[entry]
    for strip in range(len(right)):
        first = strip * out.shape[1]
        for row in range(rows):
            lanes = load(right, (strip * rows + row) * LANES)
            for entry in range(left.starts[row], left.starts[row + 1]):
                place = (first + left.columns[entry]) * LANES
                store(
                    out, place, add_product(load(out, place), lanes, repeated(left.values[entry]))
                )


@kernel
def refill(dense: Any, extra: float, out: Sparse) -> None:
    """Give the entries of a sparse matrix the values that a dense one has there, plus `extra`."""
    for row in range(dense.shape[1]):
        for entry in range(out.starts[row], out.starts[row + 1]):
            column = out.columns[entry]
            out.values[entry] = dense[column // LANES, row, column % LANES] + extra
