"""Rollouts: playing a position to its end many times, with the luck taken out."""

import math
from collections.abc import Sequence
from dataclasses import astuple

import numpy as np

from tavla.engine.boards import BoardArray, ChanceArray
from tavla.engine.evaluator import Cancel, Evaluator, equities
from tavla.engine.kernels.dice import ROLL_CHANCES, ROLLS
from tavla.engine.kernels.layout import Goal
from tavla.engine.ranking import within_bounds
from tavla.engine.values import Chances, RankedPlay
from tavla.rules.play import Play

GAMES_PER_TASK = 8
_MAX_TURNS = 400  # a longer game is valued where it stands


def roll_out(
    evaluator: Evaluator, board: BoardArray, goal: Goal, games: range, seed: int, cancel: Cancel
) -> ChanceArray:
    """Each game's estimate of the mover's chances. A seed gives every board the same dice."""

    def play(first_game: int) -> ChanceArray:
        random = np.random.default_rng([seed, first_game])
        shape = min(GAMES_PER_TASK, games.stop - first_game), _MAX_TURNS
        return evaluator.play_out(board, goal, random.choice(ROLLS, shape, p=ROLL_CHANCES))

    return np.concatenate(evaluator.each(play, games[::GAMES_PER_TASK], cancel))


def summary(play: Play, results: ChanceArray, goal: Goal) -> RankedPlay:
    """What a play is worth, from its mover's chances in each game."""
    mean = within_bounds(results.mean(axis=0, keepdims=True))[0]
    error = float(equities(results, goal).std(ddof=1)) / len(results) ** 0.5
    return RankedPlay(play, float(equities(mean, goal)), Chances(*mean.tolist()), 0, error)


def pooled(rounds: Sequence[RankedPlay]) -> RankedPlay:
    """One play's rollouts of equal size, on different dice, as one."""
    chances = np.mean([astuple(entry.chances) for entry in rounds], axis=0)
    equity = sum(entry.equity for entry in rounds) / len(rounds)
    error = math.hypot(*(entry.standard_error or 0 for entry in rounds)) / len(rounds)
    return RankedPlay(rounds[0].play, equity, Chances(*chances.tolist()), 0, error)
