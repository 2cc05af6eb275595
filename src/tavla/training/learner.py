"""The state of a training run, and one round of it: play some games, learn from them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tavla.engine.archive import Arrays
from tavla.engine.boards import START_BOARD
from tavla.engine.kernels.layout import OUTPUTS, new_scratch
from tavla.engine.weights import Weights
from tavla.training.gradients import pruner_gradients, value_gradients
from tavla.training.optimizer import Optimizer
from tavla.training.selfplay import RECORD_BYTES, Lessons, play_game

GAMES_PER_ROUND = 8
_BATCH = 2048
_REPLAY_CAPACITY = 600_000
_AVERAGED_ROUNDS = 200
_PRUNER_RATE_FACTOR = 3


class Learner:
    """Round n depends on the seed, on n and on the state alone, so a run resumes exactly."""

    def __init__(self, weights: Weights, seed: int) -> None:
        self.seed = seed
        self.rounds = 0
        self.positions = 0
        # The running average of the weights plays the games, and is what gets published.
        self.average = _copy(weights)
        self._latest = _copy(weights)
        self._optimizers = [Optimizer(layer) for layer in self._latest.arrays().values()]
        self._records = np.zeros((_REPLAY_CAPACITY, RECORD_BYTES), np.int8)
        self._targets = np.zeros((_REPLAY_CAPACITY, OUTPUTS), np.float32)

    def play_round(self, rate: float) -> float:
        """Play, take one step at this learning rate, and return the RMS error in equity."""
        random = np.random.default_rng([self.seed, self.rounds])
        model = self.average.model()
        scratch = new_scratch(model)
        games = [play_game(model, scratch, START_BOARD, random) for _ in range(GAMES_PER_ROUND)]
        lessons = Lessons._make(np.concatenate(parts) for parts in zip(*games, strict=True))
        self._remember(lessons)
        batch = self._recent(random)
        gradients, error = value_gradients(
            self._latest.value, self._records[batch], self._targets[batch]
        )
        rates = [rate] * len(gradients) + [rate * _PRUNER_RATE_FACTOR] * len(self._latest.pruner)
        gradients += pruner_gradients(
            self._latest.pruner, lessons.results, lessons.equities, lessons.choices
        )
        for optimizer, gradient, layer_rate in zip(self._optimizers, gradients, rates, strict=True):
            optimizer.step(gradient, layer_rate, self.rounds)
        self.rounds += 1
        share = 1 / min(_AVERAGED_ROUNDS, 1 + self.rounds / 50)
        for mean, optimizer in zip(self.average.arrays().values(), self._optimizers, strict=True):
            mean += share * (optimizer.layer - mean)
        return error

    def snapshot(self) -> Arrays:
        """Every array of the state, by name."""
        return dict(self._named_arrays())

    def restore(self, arrays: Arrays, rounds: int, positions: int) -> None:
        """Go back to a snapshot."""
        self.rounds, self.positions = rounds, positions
        for name, array in self._named_arrays():
            array[...] = arrays[name]

    def _named_arrays(self) -> Iterator[tuple[str, NDArray[Any]]]:
        yield from self.average.arrays().items()
        for index, optimizer in enumerate(self._optimizers):
            yield f"latest{index}", optimizer.layer
            yield from ((f"{name}{index}", array) for name, array in optimizer.state.items())
        yield "records", self._records[: self.positions]
        yield "targets", self._targets[: self.positions]

    def _remember(self, lessons: Lessons) -> None:
        places = (self.positions + np.arange(len(lessons.records))) % _REPLAY_CAPACITY
        self._records[places], self._targets[places] = lessons.records, lessons.targets
        self.positions += len(places)

    def _recent(self, random: np.random.Generator) -> NDArray[np.int64]:
        """A batch from the last tenth of the run: early targets go stale fast."""
        window = min(_REPLAY_CAPACITY, self.positions, max(4 * _BATCH, self.positions // 10))
        return (self.positions - 1 - random.integers(window, size=_BATCH)) % _REPLAY_CAPACITY


def _copy(weights: Weights) -> Weights:
    return Weights([w.copy() for w in weights.value], [w.copy() for w in weights.pruner])
