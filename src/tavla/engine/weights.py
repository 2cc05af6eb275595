"""A trained network: its file, and its translation into the kernels' layout."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from tavla.engine.archive import Arrays, read_archive, write_archive
from tavla.engine.endings import bearoff_tables
from tavla.engine.kernels.board import CHECKERS
from tavla.engine.kernels.features import FEATURE_LIMIT, FEATURE_SIZES
from tavla.engine.kernels.lanes import LANES
from tavla.engine.kernels.layout import (
    BOARD_ROWS,
    INPUTS,
    MAX_WIDTH,
    OUTPUTS,
    Floats,
    Model,
    aligned_zeros,
)
from tavla.rules.errors import FileError

SHIPPED_WEIGHTS = Path(__file__).with_name("network.npz")
_KIND, _VERSION = "network", 1
_VALUE_LAYERS = ("value1", "value2", "value3", "value4")
_PRUNER_LAYERS = ("pruner1", "pruner2")
_EXACT_IN_FLOAT32 = 0.99 * 2**24
_TINY = 1e-15


@dataclass(frozen=True)
class Weights:
    """Both networks. A layer has a row for each input, and its bias as the last row."""

    value: Sequence[Floats]
    pruner: Sequence[Floats]
    recipe: Sequence[dict[str, Any]] = ()
    """The training runs that made it, oldest first: command, games, core-hours and seed."""

    @classmethod
    def load(cls, path: Path) -> "Weights":
        """Read a weight file, or say what is wrong with it."""
        header, arrays = read_archive(path, _KIND, _VERSION)
        return cls.from_arrays(arrays, header.get("recipe", ()), path)

    @classmethod
    def from_arrays(cls, arrays: Arrays, recipe: Sequence[dict[str, Any]], path: Path) -> "Weights":
        """Check the layers that were read from `path`."""
        value = _checked_layers(arrays, _VALUE_LAYERS, INPUTS, OUTPUTS, path)
        return cls(value, _checked_layers(arrays, _PRUNER_LAYERS, BOARD_ROWS, 1, path), recipe)

    def arrays(self) -> Arrays:
        """The layers, by their names in a file."""
        return dict(zip(_VALUE_LAYERS + _PRUNER_LAYERS, [*self.value, *self.pruner], strict=True))

    def save(self, path: Path) -> None:
        """Write a weight file."""
        write_archive(path, _KIND, _VERSION, {"recipe": list(self.recipe)}, self.arrays())

    def model(self) -> Model:
        """The networks as the kernels read them, with the bear-off tables."""
        first = self.value[0].copy()
        first[BOARD_ROWS:-1] /= np.array(FEATURE_SIZES, np.float32)[:, None]
        layers = [*_quantized([first, *self.value[1:]]), *_quantized(self.pruner)]
        biases = aligned_zeros((len(layers), MAX_WIDTH), np.float32)
        for row, (_, bias) in zip(biases, layers, strict=True):
            row[: len(bias)] = bias
        return Model._make([*(weights for weights, _ in layers), biases, *bearoff_tables()])


def weights_path(name: str) -> Path:
    """The file that a command line means: a path, or `shipped`."""
    return SHIPPED_WEIGHTS if name == "shipped" else Path(name)


def random_layers(widths: Sequence[int], random: np.random.Generator) -> list[Floats]:
    """Untrained layers between so many inputs, hidden units and outputs."""
    layers = []
    for inputs, outputs in itertools.pairwise(widths):
        layer = random.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32)
        layer[-1] = 0
        layers.append(layer)
    return layers


def _checked_layers(
    arrays: Arrays, names: Sequence[str], inputs: int, outputs: int, path: Path
) -> list[Floats]:
    for name in names:
        layer = arrays.get(name)
        if layer is None or layer.dtype != np.float32 or layer.ndim != 2:
            raise FileError(f"{path} has no float32 matrix named {name}")
        rows, width = layer.shape
        hidden_fits = 0 < width <= MAX_WIDTH and width % LANES == 0
        if rows != inputs + 1 or not (width == outputs if name == names[-1] else hidden_fits):
            raise FileError(f"{path} does not fit this engine: {name} is {rows} by {width}")
        if not np.isfinite(layer).all():
            raise FileError(f"{path} is damaged: {name} holds values that are not finite")
        inputs = width
    return [arrays[name] for name in names]


def _quantized(layers: Sequence[Floats]) -> Iterator[tuple[NDArray[Any], Floats]]:
    """Each layer's weights and bias. A hidden unit is scaled up; the next layer undoes that."""
    scale = np.ones(len(layers[0]) - 1, np.float32)
    for layer in layers[:-1]:
        weights, bias = layer[:-1] / scale[:, None], layer[-1]
        sizes = np.abs(weights) + _TINY
        scale = np.iinfo(np.int16).max / sizes.max(axis=0)
        if layer is layers[0]:
            # Part-way through an update, two positions' inputs can be in the sum.
            inputs = 2 * CHECKERS * sizes.max(axis=0) + FEATURE_LIMIT * sizes[BOARD_ROWS:].sum(0)
            scale = np.minimum(scale, _EXACT_IN_FLOAT32 / (2 * inputs + np.abs(bias)))
        yield _aligned(np.rint(weights * scale), np.int16), np.rint(bias * scale)
    yield _aligned((layers[-1][:-1] / scale[:, None]).T, np.float32), layers[-1][-1]


def _aligned(array: Floats, dtype: DTypeLike) -> NDArray[Any]:
    copy = aligned_zeros(array.shape, dtype)
    copy[...] = array
    return copy
