"""The losses of the two networks, and their gradients."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tavla.engine.kernels.board import OFF, OPPONENT
from tavla.engine.kernels.layout import Floats
from tavla.training.backprop import Backprop

# A small price on each unit's output keeps most of them silent, and silent units cost no time.
_FIRING_PRICE = 1.6e-5
# A choice goes wrong by the errors in the differences of plays, so those have a loss of their own.
_RIVAL_WEIGHT = 20.0
_OUTLIER = 0.05  # a larger error pulls no harder, since it is mostly the noise of its target
# The pruner learns to rate a play e times less likely for each such step in equity.
_EQUITY_PER_LOGIT = 0.02
_PART = 256  # records whose signals fit in the processor's cache together


def value_gradients(
    layers: Sequence[Floats], records: NDArray[np.int8], targets: Floats, rivals: NDArray[np.bool_]
) -> tuple[list[Floats], float]:
    """The gradients, and the RMS error in equity. A record and its rivals form a group.

    The loss is the cross-entropy over the four results, plus Huber's loss of how far each error
    in equity is from the mean error of its group.
    """
    size = math.gcd(len(records), _PART)
    backprop, squares = Backprop(layers, size), 0.0
    for start in range(0, len(records), size):
        part = slice(start, start + size)
        logits = backprop.forward(records[part])
        slope, errors = _value_slope(logits, records[part], targets[part], rivals[part])
        backprop.backward(slope, _FIRING_PRICE)
        squares += float(errors @ errors)
    return backprop.gradients(), (squares / len(records)) ** 0.5


def _value_slope(
    logits: Floats, records: NDArray[np.int8], targets: Floats, rivals: NDArray[np.bool_]
) -> tuple[Floats, Floats]:
    outputs = 0.5 + 0.5 * np.tanh(0.5 * logits)
    outputs[:, 1] *= records[:, OPPONENT + OFF] == 0
    outputs[:, 2] *= records[:, OFF] == 0
    win, mars_if_won, mars_if_lost = outputs.T
    chances = np.stack([win, win * mars_if_won, (1 - win) * mars_if_lost], axis=1)
    errors = (chances - targets) @ np.array([2, 1, -1], np.float32)
    # The mars outputs are conditional, so each counts as often as its condition holds.
    conditions = np.stack([np.ones_like(win), targets[:, 0], 1 - targets[:, 0]], axis=1)
    slope = outputs * conditions - targets
    equity_slope = np.stack([2 + mars_if_won + mars_if_lost, win, win - 1], axis=1)
    equity_slope *= outputs * (1 - outputs)
    groups = np.concatenate([[0], np.cumsum(~rivals[1:])])
    pulls = _centred(np.clip(_centred(errors, groups), -_OUTLIER, _OUTLIER), groups)
    slope += _RIVAL_WEIGHT * pulls[:, None] * equity_slope
    return slope, errors


def _centred(values: Floats, groups: NDArray[np.int64]) -> Floats:
    means: Floats = (np.bincount(groups, values) / np.bincount(groups)).astype(np.float32)
    return values - means[groups]


def pruner_gradients(
    layers: Sequence[Floats],
    results: NDArray[np.int8],
    equities: Floats,
    choices: NDArray[np.int64],
) -> list[Floats]:
    """Gradients of the cross-entropy between the two networks' preferences in each turn."""
    backprop = Backprop(layers, len(results))
    logits = backprop.forward(results)[:, 0]
    slope = _softmax(logits, choices) - _softmax(equities / _EQUITY_PER_LOGIT, choices)
    backprop.backward(slope[:, None], 0.0)
    return backprop.gradients()


def _softmax(logits: Floats, choices: NDArray[np.int64]) -> Floats:
    starts = np.cumsum(choices) - choices
    below_best = logits - np.repeat(np.maximum.reduceat(logits, starts), choices)
    # The floor keeps denormal numbers, which are slow, out of the gradients.
    weights = np.exp(np.maximum(below_best, -20))
    shares: Floats = weights / np.repeat(np.add.reduceat(weights, starts), choices)
    return shares
