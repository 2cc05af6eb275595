"""Runs the kernels of one network, on as many threads as it is given."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tavla.engine.boards import BoardArray, ChanceArray
from tavla.engine.kernels import search
from tavla.engine.kernels.board import BOARD_BYTES, CHECKERS, OFF, OPPONENT
from tavla.engine.kernels.dice import ROLL_CHANCES, ROLLS
from tavla.engine.kernels.layout import OUTPUTS, Goal, Model, Scratch, new_scratch
from tavla.engine.kernels.plays import MAX_PLAYS
from tavla.engine.values import SearchCancelledError

Task = TypeVar("Task")
Result = TypeVar("Result")
Cancel = threading.Event | None


def usable_cores() -> int:
    """The cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def flipped(chances: ChanceArray) -> ChanceArray:
    """The same chances, as the other side sees them."""
    other = chances[..., [0, 2, 1]]
    other[..., 0] = 1 - other[..., 0]
    return other


def equities(chances: ChanceArray, goal: Goal) -> ChanceArray:
    """What chances are worth when a plain win is +1 and a plain loss -1."""
    win, win_mars, lose_mars = chances.T
    worth: ChanceArray = 2 * win - 1 + goal.mars_gain * win_mars - goal.mars_cost * lose_mars
    return worth


def opposed(goal: Goal) -> Goal:
    """The other side's goal."""
    return Goal(goal.ban, goal.mars_cost, goal.mars_gain)


class _Workspace(threading.local):
    def __init__(self, model: Model) -> None:
        self.scratch = new_scratch(model)
        self.plays = np.empty(MAX_PLAYS, np.int64)
        self.results = np.empty((MAX_PLAYS, BOARD_BYTES), np.int8)


class Evaluator:
    """Safe to share between threads, and gives the same values on any number of them."""

    def __init__(self, model: Model, threads: int) -> None:
        self.model = model
        self._workspace = _Workspace(model)
        self._pool = ThreadPoolExecutor(threads, "tavla-search") if threads > 1 else None

    @property
    def scratch(self) -> Scratch:
        """The calling thread's working memory."""
        return self._workspace.scratch

    def results(self, board: BoardArray, roll: int, ban: bool) -> tuple[list[int], BoardArray]:
        """A roll's plays, and the board after each."""
        work = self._workspace
        total = search.list_results(work.scratch, board, roll, ban, work.plays, work.results)
        return work.plays[:total].tolist(), work.results[:total].copy()

    def replies(self, board: BoardArray, goal: Goal) -> tuple[BoardArray, ChanceArray]:
        """For each of the 21 rolls, the board after the best play and the mover's chances."""
        results, chances = np.empty((ROLLS, BOARD_BYTES), np.int8), np.empty((ROLLS, OUTPUTS))
        search.list_replies(self.model, self.scratch, board, goal, results, chances)
        return results, chances

    def chances(
        self, boards: BoardArray, goal: Goal, plies: int, cancel: Cancel, *, quick: bool = False
    ) -> ChanceArray:
        """The chances of the side on roll on each board."""
        if plies > 2:
            return np.array([self._deep_chances(board, goal, plies, cancel) for board in boards])
        out = np.empty((len(boards), OUTPUTS))

        def fill(rows: slice) -> None:
            search.look_ahead(self.model, self.scratch, boards[rows], goal, plies, quick, out[rows])

        size = 1 if plies == 2 else len(boards)  # shallower values are not worth a hand-over
        self.each(fill, (slice(row, row + size) for row in range(0, len(boards), size)), cancel)
        return out

    def play_out(self, board: BoardArray, goal: Goal, rolls: NDArray[np.int64]) -> ChanceArray:
        """One luck-adjusted game for each row of rolls."""
        return np.array([search.play_out(self.model, self.scratch, board, goal, r) for r in rolls])

    def each(
        self, work: Callable[[Task], Result], tasks: Iterable[Task], cancel: Cancel
    ) -> list[Result]:
        """Do short tasks on all threads, and look at `cancel` before each."""

        def unless_cancelled(task: Task) -> Result:
            if cancel is not None and cancel.is_set():
                raise SearchCancelledError("the search was cancelled")
            return work(task)

        tasks = list(tasks)
        spread = self._pool.map if self._pool and len(tasks) > 1 else map
        return list(spread(unless_cancelled, tasks))

    def _deep_chances(
        self, board: BoardArray, goal: Goal, plies: int, cancel: Cancel
    ) -> ChanceArray:
        if board[OPPONENT + OFF] == CHECKERS:
            lost: ChanceArray = self.chances(board[None], goal, 0, cancel)[0]
            return lost
        results, _ = self.replies(board, goal)
        theirs = self.chances(results, opposed(goal), plies - 1, cancel)
        mean: ChanceArray = (ROLL_CHANCES[:, None] * flipped(theirs)).sum(axis=0)
        return mean
