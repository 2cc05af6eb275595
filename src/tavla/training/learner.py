"""The state of a training run, and one round of it: play some games, learn from them."""

import functools
import time
from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tavla.engine.archive import Arrays
from tavla.engine.kernels.layout import new_scratch
from tavla.engine.weights import Weights
from tavla.engine.workers import Workers
from tavla.training.gradients import pruner_gradients, value_gradients
from tavla.training.optimizer import Optimizer
from tavla.training.replay import Replay
from tavla.training.selfplay import Lessons, play_game

GAMES_PER_ROUND = 8
# The rounds to a step, and its batch. A network that has learnt from many games lacks new
# positions more than steps, so it uses each position twice rather than five times.
_PACE, _SEASONED_PACE = (1, 4096), (8, 14336)
_SEASONED_GAMES = 200_000
_WARM_UP_STEPS = 100
_AVERAGED_STEPS = 800
_PRUNER_RATE_FACTOR = 3


class Round(NamedTuple):
    """What some games teach, and the time that they took."""

    lessons: Lessons
    cpu_seconds: float


class Learner:
    """Round n depends on the seed, on n and on the state alone, so a run resumes exactly."""

    def __init__(self, weights: Weights, seed: int) -> None:
        self.seed = seed
        self.rounds = 0
        self.replay = Replay()
        is_seasoned = sum(run.get("games", 0) for run in weights.recipe) >= _SEASONED_GAMES
        self._rounds_per_step, self._batch = _SEASONED_PACE if is_seasoned else _PACE
        # The running average of the weights plays the games, and is what gets published.
        self.average = deepcopy(weights)
        self._latest = deepcopy(weights)
        self._optimizers = [Optimizer(layer) for layer in self._latest.arrays().values()]

    def play(self, count: int, workers: Workers) -> Iterator[Round]:
        """The games of the next rounds, all by the network as it is now."""
        seeds = [[self.seed, self.rounds + ahead] for ahead in range(count)]
        return workers(functools.partial(_play_round, deepcopy(self.average)), seeds)

    def learn(self, lessons: Lessons, rate: float) -> float | None:
        """Keep a round's lessons. If a step is due, take it and return the RMS error in equity."""
        self.replay.add(lessons)
        step, waiting = divmod(self.rounds, self._rounds_per_step)
        self.rounds += 1
        if waiting:
            return None
        batch = self.replay.batch(self._batch, step)
        gradients, error = value_gradients(self._latest.value, *batch)
        rate *= min(1, (step + 1) / _WARM_UP_STEPS)
        rates = [rate] * len(gradients) + [rate * _PRUNER_RATE_FACTOR] * len(self._latest.pruner)
        gradients += pruner_gradients(
            self._latest.pruner, lessons.results, lessons.equities, lessons.choices
        )
        for optimizer, gradient, layer_rate in zip(self._optimizers, gradients, rates, strict=True):
            optimizer.step(gradient, layer_rate, step)
        share = 1 / min(_AVERAGED_STEPS, 1 + (step + 1) / 20)
        for mean, optimizer in zip(self.average.arrays().values(), self._optimizers, strict=True):
            mean += share * (optimizer.layer - mean)
        return error

    def snapshot(self) -> Arrays:
        """Every array of the state, by name."""
        return {**dict(self._named_arrays()), **self.replay.snapshot()}

    def restore(self, arrays: Arrays, rounds: int, positions: int) -> None:
        """Go back to a snapshot."""
        self.rounds = rounds
        self.replay.restore(arrays, positions)
        for name, array in self._named_arrays():
            array[...] = arrays[name]

    def _named_arrays(self) -> Iterator[tuple[str, NDArray[Any]]]:
        yield from self.average.arrays().items()
        for index, optimizer in enumerate(self._optimizers):
            yield f"latest{index}", optimizer.layer
            yield from ((f"{name}{index}", array) for name, array in optimizer.state.items())


def _play_round(weights: Weights, seed: list[int]) -> Round:
    started, random = time.thread_time(), np.random.default_rng(seed)
    model, scratch = weights.model, new_scratch(weights.model)
    games = [play_game(model, scratch, random) for _ in range(GAMES_PER_ROUND)]
    lessons = Lessons._make(np.concatenate(parts) for parts in zip(*games, strict=True))
    return Round(lessons, time.thread_time() - started)
