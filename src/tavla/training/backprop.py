"""Backpropagation through rectified layers, at a cost for each unit that fires."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tavla.engine.compiler.jit import kernel
from tavla.engine.compiler.lanes import LANES
from tavla.engine.kernels.board import BOARD_BYTES
from tavla.engine.kernels.features import FEATURE_SIZES
from tavla.engine.kernels.layout import BOARD_ROWS, MAX_WIDTH, Floats
from tavla.engine.kernels.network import checker_row
from tavla.training import sparse
from tavla.training.sparse import from_strips, new_sparse, new_strips, to_strips

_UNITS = 1 / np.array(FEATURE_SIZES, np.float32)
_NO_BIAS = new_strips(1, MAX_WIDTH)


class Backprop:
    """Sums a network's gradients over parts of `size` records: `forward`, then `backward`."""

    def __init__(self, layers: Sequence[Floats], size: int) -> None:
        self._shapes = [layer.shape for layer in layers]
        self._weights = [to_strips(layer[:-1]) for layer in layers]
        self._biases = [to_strips(layer[-1:]) for layer in layers]
        self._transposed = [to_strips(layer[:-1].T) for layer in layers[1:]]
        self._sums = [new_strips(outputs, rows - 1) for rows, outputs in self._shapes]
        self._bias_sums = [np.zeros(outputs, np.float32) for _, outputs in self._shapes]
        # The inputs and each layer's outputs. On the way back, slopes take their place.
        widths = [len(layers[0]) - 1, *(outputs for _, outputs in self._shapes)]
        self._dense = [new_strips(size, width) for width in widths]
        self._sparse = [new_sparse(size, width) for width in widths]
        self._count = 0

    def forward(self, records: NDArray[np.int8]) -> Floats:
        """The logits of boards, or of boards with their features."""
        assert len(records) == self._dense[0].shape[1]
        self._dense[0].fill(0)
        _spread_inputs(records, self._dense[0])
        for index, (weights, bias) in enumerate(zip(self._weights, self._biases, strict=True)):
            sparse.compress(self._dense[index], index > 0, self._sparse[index])
            sparse.multiply(self._sparse[index], weights, bias, self._dense[index + 1])
        return self._dense[-1][0, :, : self._shapes[-1][1]].copy()

    def backward(self, slope: Floats, firing_price: float) -> None:
        """Add the gradients of a loss with this slope in the logits, and a price on firing."""
        self._count += len(slope)
        self._dense[-1][0, :, : slope.shape[1]] = slope
        sparse.compress(self._dense[-1], False, self._sparse[-1])
        for index in reversed(range(len(self._weights))):
            slopes, inputs = self._sparse[index + 1], self._dense[index]
            sparse.add_transposed_product(slopes, inputs, self._sums[index], self._bias_sums[index])
            if index:
                sparse.multiply(slopes, self._transposed[index - 1], _NO_BIAS, inputs)
                sparse.refill(inputs, firing_price, self._sparse[index])

    def gradients(self) -> list[Floats]:
        """Each layer's mean gradient."""
        return [
            np.vstack([from_strips(sums).T[: rows - 1], bias]) / self._count
            for (rows, _), sums, bias in zip(self._shapes, self._sums, self._bias_sums, strict=True)
        ]


@kernel
def _spread_inputs(records: Any, inputs: Any) -> None:
    for record in range(len(records)):
        for slot in range(BOARD_BYTES):
            for below in range(records[record, slot]):
                row = checker_row(slot, below)
                inputs[row // LANES, record, row % LANES] += 1
        for index in range(records.shape[1] - BOARD_BYTES):
            row, feature = BOARD_ROWS + index, records[record, BOARD_BYTES + index]
            inputs[row // LANES, record, row % LANES] = feature * _UNITS[index]
