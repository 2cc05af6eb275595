"""Rollouts: playing a position to its end many times, with the luck taken out."""

import numpy as np

from tavla.engine.boards import BoardArray, ChanceArray
from tavla.engine.evaluator import Cancel, Evaluator
from tavla.engine.kernels.dice import ROLL_CHANCES, ROLLS
from tavla.engine.kernels.layout import Goal

_GAMES_PER_TASK = 8
_MAX_TURNS = 400  # a longer game is valued where it stands


def roll_out(
    evaluator: Evaluator, board: BoardArray, goal: Goal, games: int, seed: int, cancel: Cancel
) -> ChanceArray:
    """Each game's estimate of the mover's chances. A seed gives every board the same dice."""

    def play(first_game: int) -> ChanceArray:
        random = np.random.default_rng([seed, first_game])
        shape = min(_GAMES_PER_TASK, games - first_game), _MAX_TURNS
        return evaluator.play_out(board, goal, random.choice(ROLLS, shape, p=ROLL_CHANCES))

    return np.concatenate(evaluator.each(play, range(0, games, _GAMES_PER_TASK), cancel))
