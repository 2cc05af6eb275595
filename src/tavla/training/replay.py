"""The latest positions of a run with their targets, from which batches are drawn."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tavla.engine.archive import Arrays
from tavla.engine.kernels.layout import OUTPUTS, Floats
from tavla.training.selfplay import MOST_LINES, RECORD_BYTES, Lessons

_CAPACITY = 2_000_000
_RECENT_SHARE = 0.3
_LEAST_WINDOW = 8192
_PRIME = 7919


class Replay:
    """A ring, in which position n of the run has place n modulo the capacity."""

    def __init__(self) -> None:
        self.positions = 0
        self._arrays: dict[str, NDArray[Any]] = {
            "records": np.zeros((_CAPACITY, RECORD_BYTES), np.int8),
            "targets": np.zeros((_CAPACITY, OUTPUTS), np.float32),
            "rivals": np.zeros(_CAPACITY, np.bool_),
        }

    def add(self, lessons: Lessons) -> None:
        """Keep some positions, in place of the oldest."""
        places = (self.positions + np.arange(len(lessons.records))) % _CAPACITY
        for name, array in self._arrays.items():
            array[places] = getattr(lessons, name)
        self.positions += len(places)

    def batch(self, size: int, step: int) -> tuple[NDArray[np.int8], Floats, NDArray[np.bool_]]:
        """Whole groups of rivals from the latest part of the run, since early targets go stale.

        They are evenly spaced, and each step takes others, so all are used about equally often.
        """
        recent = max(_LEAST_WINDOW, int(_RECENT_SHARE * self.positions))
        window = min(_CAPACITY, self.positions, recent)
        oldest, spacing = self.positions - window, max(window // size, 1)
        firsts = np.arange(oldest + (step * _PRIME - oldest) % spacing, self.positions, spacing)
        rows = firsts[::-1, None] + np.arange(MOST_LINES)
        in_group = self._arrays["rivals"][rows % _CAPACITY] & (rows < self.positions)
        in_group[:, 0] ^= True  # a group begins with a record that is no rival
        places = np.resize(rows[np.logical_and.accumulate(in_group, axis=1)], size) % _CAPACITY
        records, targets, rivals = (array[places] for array in self._arrays.values())
        return records, targets, rivals

    def snapshot(self) -> Arrays:
        """The filled part of the ring."""
        return {name: array[: self.positions] for name, array in self._arrays.items()}

    def restore(self, arrays: Arrays, positions: int) -> None:
        """Go back to a snapshot. One in format 1 is of a smaller ring, and has no rivals."""
        kept = len(arrays["records"])
        self.positions = positions if kept == _CAPACITY else kept
        for name in self._arrays.keys() & arrays.keys():
            self._arrays[name][:kept] = np.roll(arrays[name], self.positions - positions, axis=0)
