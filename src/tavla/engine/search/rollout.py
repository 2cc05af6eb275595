"""Rollouts to the end of the game, round by round, here or on other machines."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tavla.engine.boards import BoardArray, ChanceArray, board_of
from tavla.engine.chances import equities, flipped, opposed, within_bounds
from tavla.engine.kernels.layout import OUTPUTS, Goal
from tavla.engine.search.effort import ROUND, Rollout
from tavla.engine.search.evaluator import Cancel, Evaluator
from tavla.engine.values import Chances, RankedPlay
from tavla.engine.workers import Workers
from tavla.rules.play import Play
from tavla.rules.position import Position


class _Job(NamedTuple):
    evaluator: Evaluator
    results: BoardArray
    goal: Goal
    cancel: Cancel


def roll_out(
    evaluator: Evaluator,
    position: Position,
    plays: Sequence[Play],
    goal: Goal,
    rollout: Rollout,
    cancel: Cancel,
    workers: Workers,
) -> Iterator[tuple[int, list[RankedPlay]]]:
    """After each round on the same dice, the games so far and what each play is worth."""
    job = _Job(evaluator, np.array([board_of(position.after(p)) for p in plays]), goal, cancel)
    games, sums, squares = 0, np.zeros((len(plays), OUTPUTS)), np.zeros(len(plays))
    for samples in workers.map(_play_round, job, rollout.parts(ROUND)):
        games += samples.shape[1]
        sums += samples.sum(axis=1)
        squares += (equities(samples, goal) ** 2).sum(axis=1)
        variances = np.maximum(squares / games - equities(sums / games, goal) ** 2, 0)
        errors, means = np.sqrt(variances / (games - 1)), within_bounds(sums / games)
        rows = zip(plays, equities(means, goal).tolist(), means.tolist(), errors, strict=True)
        yield games, [RankedPlay(p, e, Chances.of(c, goal), 0, float(s)) for p, e, c, s in rows]


def _play_round(job: _Job, part: Rollout) -> ChanceArray:
    theirs = job.evaluator.samples(job.results, opposed(job.goal), part, job.cancel)
    return np.ascontiguousarray(flipped(theirs))  # as it comes from a worker: sums depend on it
