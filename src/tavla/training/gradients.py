"""The two losses, and backpropagation through rectified layers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tavla.engine.kernels.board import OFF, OPPONENT
from tavla.engine.kernels.layout import Floats
from tavla.training.selfplay import spread_inputs

# A small price on each unit's output keeps most of them silent, and silent units cost no time.
_FIRING_PRICE = 6e-6
# The pruner learns to rate a play e times less likely for each such step in equity.
_EQUITY_PER_LOGIT = 0.02


def forward(layers: Sequence[Floats], records: NDArray[np.int8]) -> list[Floats]:
    """The inputs, each hidden layer's outputs, and the logits."""
    inputs = np.zeros((len(records), len(layers[0]) - 1), np.float32)
    spread_inputs(records, inputs)
    signals = [inputs]
    for layer in layers:
        sums = signals[-1] @ layer[:-1]
        sums += layer[-1]
        signals.append(sums if layer is layers[-1] else np.maximum(sums, 0, out=sums))
    return signals


def _backward(
    layers: Sequence[Floats], signals: Sequence[Floats], slope: Floats, firing_price: float
) -> list[Floats]:
    gradients: list[Floats] = []
    for layer, inputs in zip(layers[::-1], signals[-2::-1], strict=True):
        gradient = np.vstack([inputs.T @ slope, slope.sum(axis=0)])
        gradient /= len(slope)
        gradients.append(gradient)
        if layer is not layers[0]:
            slope = slope @ layer[:-1].T
            slope += firing_price
            slope *= inputs > 0
    return gradients[::-1]


def value_gradients(
    layers: Sequence[Floats], records: NDArray[np.int8], targets: Floats
) -> tuple[list[Floats], float]:
    """Gradients of the cross-entropy over the four results, and the RMS error in equity."""
    signals = forward(layers, records)
    outputs = 0.5 + 0.5 * np.tanh(0.5 * signals[-1])
    outputs[:, 1] *= records[:, OPPONENT + OFF] == 0
    outputs[:, 2] *= records[:, OFF] == 0
    # The mars outputs are conditional, so each counts as often as its condition holds.
    outputs[:, 1] *= targets[:, 0]
    outputs[:, 2] *= 1 - targets[:, 0]
    slope = outputs - targets
    error = float(np.sqrt(np.mean((2 * slope[:, 0] + slope[:, 1] - slope[:, 2]) ** 2)))
    return _backward(layers, signals, slope, _FIRING_PRICE), error


def pruner_gradients(
    layers: Sequence[Floats],
    results: NDArray[np.int8],
    equities: Floats,
    choices: NDArray[np.int64],
) -> list[Floats]:
    """Gradients of the cross-entropy between the two networks' preferences in each turn."""
    signals = forward(layers, results)
    slope = _softmax(signals[-1][:, 0], choices) - _softmax(equities / _EQUITY_PER_LOGIT, choices)
    return _backward(layers, signals, slope[:, None], 0.0)


def _softmax(logits: Floats, choices: NDArray[np.int64]) -> Floats:
    starts = np.cumsum(choices) - choices
    below_best = logits - np.repeat(np.maximum.reduceat(logits, starts), choices)
    # The floor keeps denormal numbers, which are slow, out of the gradients.
    weights = np.exp(np.maximum(below_best, -20))
    shares: Floats = weights / np.repeat(np.add.reduceat(weights, starts), choices)
    return shares
