"""Runs the kernels of one network, on as many threads as it is given."""

import functools
import os
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from tavla.engine.boards import BoardArray, ChanceArray
from tavla.engine.chances import flipped, opposed
from tavla.engine.compiler.target import IN_BROWSER
from tavla.engine.endings import may_reach_bearoff
from tavla.engine.kernels import search
from tavla.engine.kernels.board import BOARD_BYTES, CHECKERS, OFF, OPPONENT
from tavla.engine.kernels.dice import ROLL_CHANCES, ROLLS
from tavla.engine.kernels.layout import OUTPUTS, Floats, Goal, Model, Scratch, new_scratch
from tavla.engine.kernels.lookahead import EVERY_PLAY, Shortlist
from tavla.engine.kernels.plays import MAX_PLAYS
from tavla.engine.search.effort import Effort, Rollout, Search
from tavla.engine.values import SearchCancelledError
from tavla.engine.weights import Weights

T = TypeVar("T")
Cancel = threading.Event | None
Task = Callable[[], object]
Work = Generator[Sequence[Task], None, T]
"""A search. It yields short tasks that can be done in any order, and goes on once they are."""

_GAMES_PER_HAND_OVER = 3
_BOARDS_PER_TASK = (4096, 64, 1)  # by plies; fewer are not worth a hand-over


class Replies(NamedTuple):
    """A row for each of the 21 rolls: its play, the board after it, and the mover's chances."""

    plays: NDArray[np.int64]
    results: BoardArray
    chances: ChanceArray


def usable_cores() -> int:
    """The cores that this process may run on."""
    if IN_BROWSER:
        return 1
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _Workspace(threading.local):
    def __init__(self, model: Model) -> None:
        self.scratch = new_scratch(model)
        self.plays = np.empty(MAX_PLAYS, np.int64)
        self.results = np.empty((MAX_PLAYS, BOARD_BYTES), np.int8)


class Evaluator:
    """Safe to share between threads, and gives the same values on any number of them."""

    def __init__(self, weights: Weights, threads: int) -> None:
        self.weights, self._model = weights, weights.model_without_tables
        self._workspace = _Workspace(self._model)
        self._pool = ThreadPoolExecutor(threads, "tavla-search") if threads > 1 else None

    def __reduce__(self) -> tuple[Any, ...]:
        """It travels to a worker as its weights, and has one thread there."""
        return Evaluator, (self.weights, 1)

    @property
    def scratch(self) -> Scratch:
        """The calling thread's working memory."""
        return self._workspace.scratch

    @property
    def one_sided(self) -> Floats:
        """The one-sided bear-off table, once `tables` is done."""
        return self._model.one_sided

    def results(self, board: BoardArray, roll: int, ban: bool) -> tuple[list[int], BoardArray]:
        """A roll's plays, and the board after each."""
        work = self._workspace
        total = search.list_results(work.scratch, board, roll, ban, work.plays, work.results)
        return work.plays[:total].tolist(), work.results[:total].copy()

    def finish(self, work: Work[T], cancel: Cancel = None) -> T:
        """Do a search's tasks on all threads, and look at `cancel` before each."""

        def unless_cancelled(task: Task) -> None:
            if cancel is not None and cancel.is_set():
                raise SearchCancelledError("the search was cancelled")
            task()

        while True:
            try:
                tasks = next(work)
            except StopIteration as end:
                found: T = end.value
                return found
            spread = self._pool.map if self._pool and len(tasks) > 1 else map
            list(spread(unless_cancelled, tasks))

    def replies(
        self, board: BoardArray, goal: Goal, keep: Shortlist = search.FIRST_REPLIES
    ) -> Work[Replies]:
        """For each of the 21 rolls, the best at 0 plies of the plays in `keep`."""
        yield from self._prepare_for(board, 1)
        found = Replies(
            np.empty(ROLLS, np.int64),
            np.empty((ROLLS, BOARD_BYTES), np.int8),
            np.empty((ROLLS, OUTPUTS)),
        )
        search.list_replies(self._model, self.scratch, board, goal, keep, *found)
        return found

    def by_roll(self, board: BoardArray, goal: Goal, plies: int) -> Work[Replies]:
        """The 21 terms of a board's chances at `plies` + 1: each roll's play, judged at `plies`."""
        found = yield from self.replies(board, goal, search.FIRST_REPLIES if plies else EVERY_PLAY)
        if not plies:
            return found
        return found._replace(chances=(yield from self.after_reply(found.results, goal, plies)))

    def after_reply(self, results: BoardArray, goal: Goal, plies: int) -> Work[ChanceArray]:
        """The chances of the side that has just played, as a search of `plies` + 1 has them."""
        effort = Search(plies, search.LAST_REPLIES)
        return flipped((yield from self.chances(results, opposed(goal), effort)))

    def chances(self, boards: BoardArray, goal: Goal, effort: Effort) -> Work[ChanceArray]:
        """The chances of the side on roll on each board."""
        if isinstance(effort, Rollout):
            mean: ChanceArray = (yield from self.samples(boards, goal, effort)).mean(axis=1)
            return mean
        plies, keep = effort.plies, effort.keep
        out = np.empty((len(boards), OUTPUTS))
        if plies > 2:
            for row, board in enumerate(boards):
                out[row] = yield from self._deep_chances(board, goal, plies)
            return out
        size = _BOARDS_PER_TASK[plies]

        def fill(first: int) -> None:
            some, theirs = boards[first : first + size], out[first : first + size]
            if plies:
                search.look_ahead(self._model, self.scratch, some, goal, plies, keep, theirs)
            else:
                search.glance(self._model, self.scratch, some, goal.ban, theirs)

        yield from self._prepare_for(boards, plies)
        yield [functools.partial(fill, first) for first in range(0, len(boards), size)]
        return out

    def samples(self, boards: BoardArray, goal: Goal, rollout: Rollout) -> Work[ChanceArray]:
        """For each board and each game, an estimate of the chances of the side on roll."""
        rolls, size = rollout.rolls(), _GAMES_PER_HAND_OVER if self._pool else 1
        out = np.empty((len(boards), len(rolls), OUTPUTS))

        def play(row: int, first: int) -> None:
            games = slice(first, first + size)
            asked = boards[row], goal, rolls[games], rollout.searched
            search.play_out(self._model, self.scratch, *asked, out[row, games])

        yield from self._prepare_for(boards, rollout.plies + 1)  # an early turn looks a ply further
        firsts = range(0, len(rolls), size)
        yield [functools.partial(play, row, at) for row in range(len(boards)) for at in firsts]
        return out

    def tables(self) -> Work[None]:
        """Get the bear-off tables."""
        while not self._model.one_sided.size:
            yield [self._work_on_tables]

    def _work_on_tables(self) -> None:
        self._model = self.weights.model

    def _prepare_for(self, boards: BoardArray, plies: int) -> Work[None]:
        """Only a search that can reach a bear-off waits for the tables."""
        if not self._model.one_sided.size and may_reach_bearoff(boards, plies):
            yield from self.tables()

    def _deep_chances(self, board: BoardArray, goal: Goal, plies: int) -> Work[ChanceArray]:
        if board[OPPONENT + OFF] == CHECKERS:
            lost: ChanceArray = (yield from self.chances(board[None], goal, Search(0)))[0]
            return lost
        replies = yield from self.by_roll(board, goal, plies - 1)
        mean: ChanceArray = (ROLL_CHANCES[:, None] * replies.chances).sum(axis=0)
        return mean
