"""The state of a training run, and one round of it: play some games, learn from them."""

import time
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tavla.engine.archive import Arrays
from tavla.engine.boards import START_BOARD
from tavla.engine.kernels.layout import OUTPUTS, new_scratch
from tavla.engine.weights import Weights
from tavla.rules.options import Rules
from tavla.training.gradients import pruner_gradients, value_gradients
from tavla.training.optimizer import Optimizer
from tavla.training.portable import PortableEngine
from tavla.training.selfplay import RECORD_BYTES, Lessons, play_game
from tavla.training.workers import Workers

GAMES_PER_ROUND = 8
_BATCH = 2048
_REPLAY_CAPACITY = 600_000
_AVERAGED_ROUNDS = 200
_PRUNER_RATE_FACTOR = 3


class Round(NamedTuple):
    """What some games teach, and the round's random numbers from there on."""

    lessons: Lessons
    random: np.random.Generator
    cpu_seconds: float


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

    def play(self, count: int, workers: Workers) -> Iterator[Round]:
        """The games of the next rounds, all by the network as it is now."""
        seeds = [[self.seed, self.rounds + ahead] for ahead in range(count)]
        return workers.map(_play_round, PortableEngine(Rules(), _copy(self.average)), seeds)

    def learn(self, played: Round, rate: float) -> float:
        """Take one step at this learning rate, and return the RMS error in equity."""
        lessons, random, _ = played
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


def _play_round(engine: PortableEngine, seed: list[int]) -> Round:
    started, random = time.thread_time(), np.random.default_rng(seed)
    model, scratch = engine.model, new_scratch(engine.model)
    games = [play_game(model, scratch, START_BOARD, random) for _ in range(GAMES_PER_ROUND)]
    lessons = Lessons._make(np.concatenate(parts) for parts in zip(*games, strict=True))
    return Round(lessons, random, time.thread_time() - started)


def _copy(weights: Weights) -> Weights:
    return Weights([w.copy() for w in weights.value], [w.copy() for w in weights.pruner])
