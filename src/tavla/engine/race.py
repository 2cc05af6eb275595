"""One side's effective pip count: the mean number of rolls to bear off, times a roll's mean pips.

It is the pip count plus the wastage, the pips that are rolled in vain. With all checkers home the
one-sided table has it exactly. Otherwise games are played on fixed dice until all are home, and the
table takes over. Only their wastage is averaged: it varies far less than their number of rolls.
"""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from tavla.engine.boards import BoardArray
from tavla.engine.endings import home_boards
from tavla.engine.kernels.bearoff import ALL_OFF, CHOOSE, MAX_ROLLS
from tavla.engine.kernels.board import BAR, BOARD_BYTES, CHECKERS, HOME_POINTS, OFF, OPPONENT
from tavla.engine.kernels.dice import DICE
from tavla.engine.search.effort import ROUND, Rollout
from tavla.engine.search.evaluator import Evaluator, Work
from tavla.rules.side import Side

Pips = NDArray[np.float64]

_PIPS_PER_ROLL = 49 / 6
_ROLL_PIPS = DICE.sum(axis=1) * np.where(DICE[:, 0] == DICE[:, 1], 2, 1)
_GAMES, _GAMES_PER_TASK = ROUND * ROUND, ROUND
_MOST_TURNS = math.ceil(CHECKERS * (BAR - HOME_POINTS) / _ROLL_PIPS.min())
_BOARDS_PER_TASK = 2048
_HOME, _OUTSIDE = slice(1, HOME_POINTS + 1), slice(HOME_POINTS + 1, BAR + 1)
_POINTS = np.arange(BAR + 1)
_CHOSEN_LANDINGS = 1 / 3
"""Plays are chosen as if this share of the checkers still outside will land on the best point."""


def effective_pips(evaluator: Evaluator, side: Side) -> Work[float]:
    """The count of a side that nothing can block or hit."""
    yield from evaluator.tables()
    counts = np.array([side.counts], np.int8)
    if not counts[:, _OUTSIDE].any():
        return float(_from_table(evaluator, _home_indexes(counts[:, _HOME]))[0])
    rollout = _Rollout(evaluator, side)
    yield from rollout.weigh_home_boards()
    return side.pips + (yield from rollout.mean_wastage())


def _home_indexes(homes: BoardArray) -> NDArray[np.intp]:
    """As `home_index`, for rows of the counts on points 1 to 6."""
    ranks = np.arange(1, HOME_POINTS + 1)
    indexes: NDArray[np.intp] = CHOOSE[homes[:, ::-1].cumsum(axis=1) + ranks - 1, ranks].sum(axis=1)
    return indexes


def _from_table(evaluator: Evaluator, indexes: NDArray[np.intp] | slice) -> Pips:
    pips: Pips = evaluator.one_sided[indexes, ALL_OFF] @ (np.arange(MAX_ROLLS) * _PIPS_PER_ROLL)
    return pips


def _boards_below(checkers: int) -> int:
    """How many home boards have fewer checkers. They come first in the table."""
    return math.comb(checkers - 1 + HOME_POINTS, HOME_POINTS)


class _Rollout:
    """Brings one side home many times, each turn with the play that promises the least wastage."""

    def __init__(self, evaluator: Evaluator, side: Side) -> None:
        self._evaluator, self._in_play = evaluator, CHECKERS - side.off
        # By home board: its wastage, and that to be expected once the other checkers have joined.
        self._wastage, self._promised = np.empty((2, _boards_below(self._in_play + 1)))
        self._boards = np.zeros((_GAMES, BOARD_BYTES), np.int8)
        self._boards[:, : BAR + 1], self._boards[:, OPPONENT + OFF] = side.counts, CHECKERS
        self._wasted = np.zeros(_GAMES)

    def weigh_home_boards(self) -> Work[None]:
        for checkers in range(self._in_play, -1, -1):
            indexes = range(_boards_below(checkers), _boards_below(checkers + 1))
            yield [
                functools.partial(self._weigh, indexes[at : at + _BOARDS_PER_TASK], checkers)
                for at in range(0, len(indexes), _BOARDS_PER_TASK)
            ]

    def mean_wastage(self) -> Work[float]:
        rolls = Rollout(range(_GAMES), plies=_MOST_TURNS).rolls()
        for turn in rolls.T:
            games = np.flatnonzero(self._boards[:, _OUTSIDE].any(axis=1))
            yield [
                functools.partial(self._play, games[at : at + _GAMES_PER_TASK], turn)
                for at in range(0, len(games), _GAMES_PER_TASK)
            ]
        return float((self._wasted + self._wastage[_home_indexes(self._boards[:, _HOME])]).mean())

    def _weigh(self, indexes: range, checkers: int) -> None:
        homes, rows = home_boards(indexes)[:, _HOME], slice(indexes.start, indexes.stop)
        self._wastage[rows] = _from_table(self._evaluator, rows) - homes @ _POINTS[_HOME]
        if checkers == self._in_play:
            self._promised[rows] = self._wastage[rows]
            return
        landings = np.eye(HOME_POINTS, dtype=np.int8)
        joined = self._promised[np.array([_home_indexes(homes + one) for one in landings])]
        anywhere, best = joined.mean(axis=0), joined.min(axis=0)
        self._promised[rows] = anywhere + _CHOSEN_LANDINGS * (best - anywhere)

    def _play(self, games: NDArray[np.intp], rolls: NDArray[np.int64]) -> None:
        results = [self._evaluator.results(self._boards[n], rolls[n], False)[1] for n in games]
        sides = np.concatenate(results)[:, OPPONENT : OPPONENT + BAR + 1]  # the board has turned
        homes, pips = _home_indexes(sides[:, _HOME]), sides @ _POINTS
        is_outside = sides[:, _OUTSIDE].any(axis=1)
        costs = pips + np.where(is_outside, self._promised[homes], self._wastage[homes])
        ends = np.cumsum([len(plays) for plays in results])
        best = [
            first + costs[first:end].argmin()
            for first, end in zip([0, *ends[:-1]], ends, strict=True)
        ]
        moved = self._boards[games, : BAR + 1] @ _POINTS - pips[best]
        self._wasted[games] += _ROLL_PIPS[rolls[games]] - moved
        self._boards[games, : BAR + 1] = sides[best]
