"""Ranking the plays of a roll: all are glanced at, and fewer get each greater effort."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tavla.engine.boards import BoardArray, ChanceArray
from tavla.engine.chances import equities, flipped, opposed, within_bounds
from tavla.engine.compiler.jit import uncompiled
from tavla.engine.kernels.board import BAR, HOME_POINTS, OPPONENT
from tavla.engine.kernels.choice import NETWORK_NOISE, TABLE_NOISE, WAY_HOME, settled
from tavla.engine.kernels.layout import Goal
from tavla.engine.kernels.search import FIRST_REPLIES
from tavla.engine.search.contest import DEEP_ROLLOUT, Contest
from tavla.engine.search.effort import Effort, Rollout, Search
from tavla.engine.search.evaluator import Evaluator, Work
from tavla.engine.values import Chances, RankedPlay
from tavla.rules.play import Play

Depth = int | Literal["deep"]
Rows = NDArray[np.intp]


class Stage(NamedTuple):
    """At most so many plays get this effort, if they are within `margin` of the leader."""

    plays: int
    margin: float
    effort: Effort


MAX_PLIES = 3
_QUICK = Search(1, FIRST_REPLIES)
_TO_TWO_PLIES = (Stage(12, 0.16, _QUICK), Stage(8, 0.07, Search(2)))
STAGES: dict[Depth, tuple[Stage, ...]] = {
    0: (),
    1: (Stage(8, 0.12, Search(1)),),
    2: (Stage(10, 0.12, _QUICK), Stage(5, 0.035, Search(2))),
    3: (*_TO_TWO_PLIES, Stage(5, 0.03, Search(3))),
    "deep": (*_TO_TWO_PLIES, Stage(5, 0.035, DEEP_ROLLOUT)),
}

_settled = uncompiled(settled)


def ranked(
    evaluator: Evaluator,
    results: BoardArray,
    goal: Goal,
    depth: Depth,
    *,
    choice_only: bool = False,
    alike: int = 1,
    also: Sequence[int] = (),
) -> Work["Ranking"]:
    """Rank a roll's results. With `choice_only`, settle just `order[0]`, and stop at one play.

    The first `alike` of them, and the rows in `also`, get as much effort as the leader.
    """
    ranking = Ranking(evaluator, results, goal)
    yield from ranking.glance()
    yield from ranking.deepen(depth, choice_only=choice_only)
    if alike > 1 or also:
        yield from ranking.judge_alike(alike, also)
    return ranking


class Ranking:
    """The mover's chances after each result, and the depth to which it was searched."""

    def __init__(self, evaluator: Evaluator, results: BoardArray, goal: Goal) -> None:
        self._evaluator = evaluator
        self._results = results
        self._goal = goal
        self._race = _are_races(results)
        self._contest: Contest | None = None
        self._effort: Effort = Search(0)
        self.plies = np.zeros(len(results), int)

    def glance(self) -> Work[None]:
        """Begin by judging all results at 0 plies."""
        rows = np.arange(len(self._results))
        self.chances: ChanceArray = yield from self._judge(rows)
        self.equities = equities(self.chances, self._goal)
        self.order = self._best_first(rows)

    def deepen(self, depth: Depth, *, choice_only: bool) -> Work[None]:
        """Search on, stage by stage."""
        # In a race the plays differ by less than the noise of a short rollout.
        for most, margin, effort in STAGES[MAX_PLIES if self._race and depth == "deep" else depth]:
            front = self.order[self.plies[self.order] == self._effort.plies][:most]
            front = front[self.equities[front] >= self.equities[front[0]] - margin]
            if choice_only and len(front) == 1:
                return
            self._effort = effort
            yield from self._rejudge(front, choice_only=choice_only)

    def judge_alike(self, shown: int, also: Sequence[int]) -> Work[None]:
        """Give the first so many plays, and some others, the effort that the leader has had."""
        while True:
            rows = np.array(list(dict.fromkeys([*self.order[:shown], *also])))
            behind = rows[self.plies[rows] != self._effort.plies]
            if not len(behind):
                return
            yield from self._rejudge(np.concatenate([self.order[:1], behind]), choice_only=False)

    def entry(self, row: int, play: Play) -> RankedPlay:
        """What is known about the play that leads to a result."""
        chances = Chances.of(self.chances[row].tolist(), self._goal)
        error = self._contest.standard_error(row) if self._contest else None
        return RankedPlay(play, float(self.equities[row]), chances, int(self.plies[row]), error)

    def _rejudge(self, rows: Rows, *, choice_only: bool) -> Work[None]:
        """Judge the leader, which comes first, and its rivals with the present effort."""
        judged = yield from self._judge(rows)
        if not choice_only:
            # Every other play keeps its distance from the leader, so all stay comparable.
            self.chances = within_bounds(self.chances + (judged[0] - self.chances[rows[0]]))
        self.chances[rows], self.plies[rows] = judged, self._effort.plies
        self.equities = equities(self.chances, self._goal)
        best = self._best_first(rows)
        self.order = best if choice_only else self._led_by(int(best[0]))

    def _led_by(self, best: int) -> Rows:
        others = self._best_first(np.delete(np.arange(len(self._results)), best))
        # Rounding and bounds must not lift a dropped play above the one that beat it.
        lifted = self.equities > self.equities[best]
        self.chances[lifted], self.equities[lifted] = self.chances[best], self.equities[best]
        return np.concatenate([[best], others])

    def _judge(self, rows: Rows) -> Work[ChanceArray]:
        if isinstance(self._effort, Rollout):
            self._contest = self._contest or Contest(
                self._evaluator, self._results, self._goal, self._effort
            )
            return within_bounds((yield from self._contest.chances(rows.tolist())))
        results, goal = self._results[rows], opposed(self._goal)
        chances = flipped((yield from self._evaluator.chances(results, goal, self._effort)))
        if self._race:
            outside = self._results.reshape(-1, OPPONENT)[:, HOME_POINTS + 1 :].any()
            least_doubt = np.abs(chances - np.rint(chances)).min(axis=0)
            chances = _settled(chances, least_doubt, NETWORK_NOISE if outside else TABLE_NOISE)
        return within_bounds(chances)

    def _best_first(self, rows: Rows) -> Rows:
        """By equity; where the game is decided, play for the mars, bear off, and come home."""
        if not self._race:
            return rows[np.argsort(-self.equities[rows], kind="stable")]
        own, chances = self._results[rows, OPPONENT : OPPONENT + BAR + 1], self.chances[rows]
        mars = chances[:, 2] - chances[:, 1]
        return rows[np.lexsort((own @ WAY_HOME, mars, -self.equities[rows]))]


def _are_races(boards: BoardArray) -> bool:
    """Whether contact is over on every board, as it is after a roll that must break it."""
    occupied = boards.reshape(-1, 2, OPPONENT)[:, :, BAR::-1] > 0
    return bool((occupied.argmax(axis=2).sum(axis=1) >= BAR).all())
