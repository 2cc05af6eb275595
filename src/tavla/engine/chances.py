"""Arrays of chances: to win, to win a mars and to lose a mars, along the last axis."""

import numpy as np

from tavla.engine.boards import ChanceArray
from tavla.engine.compiler.jit import uncompiled
from tavla.engine.kernels import lookahead
from tavla.engine.kernels.layout import Goal

opposed = uncompiled(lookahead.opposed)
equity = uncompiled(lookahead.equity)


def equities(chances: ChanceArray, goal: Goal) -> ChanceArray:
    """The equity of each row."""
    return np.asarray(equity(chances.T, goal)).T  # type: ignore[arg-type]


def flipped(chances: ChanceArray) -> ChanceArray:
    """The same chances, as the other side sees them."""
    other = chances[..., [0, 2, 1]]
    other[..., 0] = 1 - other[..., 0]
    return other


def flipped_change(change: ChanceArray) -> ChanceArray:
    """Differences of chances, as the other side sees them."""
    return change[..., [0, 2, 1]] * [-1, 1, 1]


def within_bounds(chances: ChanceArray) -> ChanceArray:
    """Rows of estimates, moved to the nearest chances that can be."""
    bounded = np.minimum(np.maximum(chances, 0), 1)
    bounded[:, 1] = np.minimum(bounded[:, 1], bounded[:, 0])
    bounded[:, 2] = np.minimum(bounded[:, 2], 1 - bounded[:, 0])
    return bounded


def standard_error(samples: ChanceArray) -> float:
    """Of the mean of at least two values."""
    return float(samples.std(ddof=1) / len(samples) ** 0.5)
