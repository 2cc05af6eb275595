"""An engine that can be sent to a worker, and its rollouts there."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from tavla.engine import Engine, RankedPlay
from tavla.engine.boards import ChanceArray
from tavla.engine.engine import Away
from tavla.engine.kernels.layout import Model
from tavla.engine.rollout import GAMES_PER_TASK, summary
from tavla.engine.weights import Weights
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position
from tavla.training.workers import Workers

_GAMES_PER_TRIP = 16 * GAMES_PER_TASK


class PortableEngine(Engine):
    """On one thread. It travels as its weights, since a worker may not have their file."""

    def __init__(self, rules: Rules, weights: Weights | None = None) -> None:
        self._weights = weights
        super().__init__(rules, threads=1)

    def __reduce__(self) -> tuple[Any, ...]:
        return PortableEngine, (self.rules, self._weights)

    @property
    def model(self) -> Model:
        """The network, as the kernels read it."""
        return self._evaluator.model

    def roll_out_on(
        self, workers: Workers, position: Position, play: Play, *, games: int, seed: int, away: Away
    ) -> RankedPlay:
        """The same result as `roll_out`."""
        everything = range(games)
        trips = (everything[n : n + _GAMES_PER_TRIP] for n in everything[::_GAMES_PER_TRIP])
        play_out = functools.partial(self._play_out, position, play, seed=seed, away=away)
        results = np.concatenate(list(workers.map(_call, play_out, trips)))
        return summary(play, results, self._goal(away))

    def _load(self, _: object) -> Model:
        return self._weights.model() if self._weights else super()._load(None)


def _call(play_out: Callable[[range], ChanceArray], games: range) -> ChanceArray:
    return play_out(games)
