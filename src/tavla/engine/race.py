"""One side's effective pip count: the mean number of rolls to bear off, times a roll's mean pips.

It is the pip count plus the wastage, the pips that are rolled in vain. With all checkers home the
one-sided table has it, and where few positions lie on the way home, all of them are searched.
Otherwise games are played on fixed dice until all are home, and the table takes over. Only their
wastage is averaged: it varies far less than their number of rolls.
"""

import functools
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tavla.engine.boards import BoardArray
from tavla.engine.endings import home_boards
from tavla.engine.kernels.bearoff import ALL_OFF, CHOOSE, MAX_ROLLS
from tavla.engine.kernels.board import BAR, BOARD_BYTES, CHECKERS, HOME_POINTS, OFF, OPPONENT
from tavla.engine.kernels.dice import DICE, ROLL_CHANCES, ROLLS
from tavla.engine.search.effort import ROUND, Rollout
from tavla.engine.search.evaluator import Evaluator, Work
from tavla.rules.side import Side

Pips = NDArray[np.float64]
Points = tuple[int, ...]
"""The point of each of a side's checkers, the rearmost first."""

_PIPS_PER_ROLL = 49 / 6
_ROLL_PIPS = DICE.sum(axis=1) * np.where(DICE[:, 0] == DICE[:, 1], 2, 1)
_GAMES, _GAMES_PER_TASK = ROUND * ROUND, ROUND
_MOST_TURNS = math.ceil(CHECKERS * (BAR - HOME_POINTS) / _ROLL_PIPS.min())
_MOST_SEARCHED = 600  # positions; so many take about as long as a rollout
_BOARDS_PER_TASK = 2048
_SIDE, _HOME, _OUTSIDE = slice(BAR + 1), slice(1, HOME_POINTS + 1), slice(HOME_POINTS + 1, BAR + 1)
_POINTS = np.arange(BAR + 1)
_CHOSEN_LANDINGS = 1 / 3
"""Plays are chosen as if this share of the checkers still outside will land on the best point."""


def effective_pips(evaluator: Evaluator, side: Side) -> Work[tuple[float, bool]]:
    """The count of a side that nothing can block or hit, and whether it is exact.

    One that is not exact is a little too high on average, since its plays are not ideal.
    """
    yield from evaluator.tables()
    board = _board_of(side.counts)
    if not board[_OUTSIDE].any():
        (pips,) = _from_table(evaluator, _home_indexes(board[None, _HOME]))
        return float(pips), True
    points = tuple(np.repeat(_POINTS, side.counts)[::-1].tolist())
    on_the_way = list(itertools.islice(_no_further(points, HOME_POINTS + 1), _MOST_SEARCHED + 1))
    if len(on_the_way) <= _MOST_SEARCHED:
        return (yield from _searched(evaluator, on_the_way)), True
    rollout = _Rollout(evaluator, board)
    yield from rollout.weigh_home_boards()
    return side.pips + (yield from rollout.mean_wastage()), False


def _board_of(counts: ArrayLike) -> BoardArray:
    """One side, alone on the board."""
    board = np.zeros(BOARD_BYTES, np.int8)
    board[_SIDE], board[OPPONENT + OFF] = counts, CHECKERS
    return board


def _results(
    evaluator: Evaluator, turns: Iterable[tuple[BoardArray, int]]
) -> tuple[BoardArray, NDArray[np.intp]]:
    """The side after each play of some boards and rolls, and the row at which each turn begins."""
    results = [evaluator.results(board, roll, False)[1] for board, roll in turns]
    sides = np.concatenate(results)[:, OPPONENT:][:, _SIDE]  # the board has turned
    return sides, np.cumsum([0, *map(len, results[:-1])])


def _no_further(points: Points, least: int = OFF, most: int = BAR) -> Iterator[Points]:
    """All places that checkers can reach from these, each after those that it can reach itself."""
    if not points or not min(points[0], most):
        yield (OFF,) * len(points)
        return
    for rearmost in range(least, min(points[0], most) + 1):
        for others in _no_further(points[1:], most=rearmost):
            yield rearmost, *others


def _searched(evaluator: Evaluator, on_the_way: Sequence[Points]) -> Work[float]:
    """The count of the last of these positions, with the best play of every roll."""
    counted: dict[bytes, float] = {}

    def count(points: Points) -> None:
        board = _board_of(np.bincount(points, minlength=BAR + 1))
        sides, firsts = _results(evaluator, ((board, roll) for roll in range(ROLLS)))
        is_outside = sides[:, _OUTSIDE].any(axis=1)
        pips = np.empty(len(sides))
        pips[is_outside] = [counted[side.tobytes()] for side in sides[is_outside]]
        pips[~is_outside] = _from_table(evaluator, _home_indexes(sides[~is_outside, _HOME]))
        best = np.minimum.reduceat(pips, firsts)
        counted[board[_SIDE].tobytes()] = _PIPS_PER_ROLL + float(ROLL_CHANCES @ best)

    for points in on_the_way:
        yield [functools.partial(count, points)]
    return counted.popitem()[1]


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

    def __init__(self, evaluator: Evaluator, board: BoardArray) -> None:
        self._evaluator, self._in_play = evaluator, CHECKERS - int(board[OFF])
        # By home board: its wastage, and that to be expected once the other checkers have joined.
        self._wastage, self._promised = np.empty((2, _boards_below(self._in_play + 1)))
        self._boards, self._wasted = np.tile(board, (_GAMES, 1)), np.zeros(_GAMES)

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
        sides, firsts = _results(self._evaluator, ((self._boards[n], rolls[n]) for n in games))
        homes, pips = _home_indexes(sides[:, _HOME]), sides @ _POINTS
        is_outside = sides[:, _OUTSIDE].any(axis=1)
        costs = pips + np.where(is_outside, self._promised[homes], self._wastage[homes])
        turns = zip(firsts, np.split(costs, firsts[1:]), strict=True)
        best = [first + turn.argmin() for first, turn in turns]
        moved = self._boards[games, _SIDE] @ _POINTS - pips[best]
        self._wasted[games] += _ROLL_PIPS[rolls[games]] - moved
        self._boards[games, _SIDE] = sides[best]
