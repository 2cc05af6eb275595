"""Ranking the plays of a roll: all are glanced at, and fewer at each further ply."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tavla.engine.boards import BoardArray, ChanceArray
from tavla.engine.evaluator import Cancel, Evaluator, equities, flipped, opposed
from tavla.engine.kernels.board import BAR, HOME_POINTS, OFF, OPPONENT
from tavla.engine.kernels.layout import Goal
from tavla.engine.values import Chances, RankedPlay
from tavla.rules.play import Play


class Filter(NamedTuple):
    """At most so many plays go one ply deeper, if they are within `margin` of the leader."""

    plays: int
    margin: float


FILTERS = {
    0: (),
    1: (Filter(8, 0.12),),
    2: (Filter(10, 0.12), Filter(5, 0.035)),
    3: (Filter(12, 0.16), Filter(8, 0.07), Filter(5, 0.03)),
}

# In a race, smaller chances than these are noise: of the network, and of the tables' floats.
_NETWORK_NOISE = 3e-4
_TABLE_NOISE = 3e-7
_NEAR = 10
_PIPS_TO_HOME = np.maximum(np.arange(BAR + 1) - HOME_POINTS, 0)
_CROSSOVERS = (np.arange(BAR + 1) + HOME_POINTS - 1) // HOME_POINTS


class Ranking:
    """The mover's chances after each result, and the depth to which it was searched."""

    def __init__(
        self, evaluator: Evaluator, results: BoardArray, goal: Goal, cancel: Cancel
    ) -> None:
        self._evaluator = evaluator
        self._results = results
        self._goal = goal
        self._race = _are_races(results)
        self._cancel = cancel
        self.plies = np.zeros(len(results), int)
        self.chances = self._search(results, 0, quick=False)
        self.equities = equities(self.chances, goal)
        self.order = self._best_first(np.arange(len(results)))

    def deepen(self, plies: int, *, choice_only: bool) -> None:
        """Search on. With `choice_only`, settle just `order[0]`, and stop at one play."""
        for depth, (most, margin) in enumerate(FILTERS[plies], start=1):
            front = self.order[self.plies[self.order] == depth - 1][:most]
            front = front[self.equities[front] >= self.equities[front[0]] - margin]
            if choice_only and len(front) == 1:
                return
            deeper = self._search(self._results[front], depth, quick=depth < plies)
            if not choice_only:
                # A dropped play keeps its distance from the leader, so all stay comparable.
                self.chances = within_bounds(self.chances + deeper[0] - self.chances[front[0]])
            self.chances[front], self.plies[front] = deeper, depth
            self.equities = equities(self.chances, self._goal)
            best = self._best_first(front)
            self.order = best if choice_only else self._led_by(int(best[0]))

    def catch_up(self, row: int) -> None:
        """Search a play that was dropped as deeply as the leader. It may turn out the better."""
        best = int(self.order[0])
        if self.plies[row] < self.plies[best]:
            pair = self._search(self._results[[best, row]], int(self.plies[best]), quick=False)
            self.chances[[row]] = within_bounds(self.chances[[best]] + pair[1] - pair[0])
            self.plies[row] = self.plies[best]
            self.equities = equities(self.chances, self._goal)
            self.order = self._led_by(row if self.equities[row] > self.equities[best] else best)

    def entry(self, row: int, play: Play) -> RankedPlay:
        """What is known about the play that leads to a result."""
        chances = Chances(*self.chances[row].tolist())
        return RankedPlay(play, float(self.equities[row]), chances, int(self.plies[row]))

    def row_of(self, result: BoardArray) -> int:
        """Which of the results a board is."""
        return int(np.flatnonzero((self._results == result).all(axis=1))[0])

    def _led_by(self, best: int) -> NDArray[np.intp]:
        others = self._best_first(np.delete(np.arange(len(self._results)), best))
        # Rounding and bounds must not lift a dropped play above the one that beat it.
        lifted = self.equities > self.equities[best]
        self.chances[lifted], self.equities[lifted] = self.chances[best], self.equities[best]
        return np.concatenate([[best], others])

    def _search(self, results: BoardArray, plies: int, *, quick: bool) -> ChanceArray:
        theirs = self._evaluator.chances(
            results, opposed(self._goal), plies, self._cancel, quick=quick
        )
        chances = flipped(theirs)
        if self._race:
            outside = self._results.reshape(-1, OPPONENT)[:, HOME_POINTS + 1 :].any()
            chances = _settled(chances, _NETWORK_NOISE if outside else _TABLE_NOISE)
        return within_bounds(chances)

    def _best_first(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        """By equity; where the game is decided, play for the mars, bear off, and come home."""
        if not self._race:
            return rows[np.argsort(-self.equities[rows], kind="stable")]
        own, chances = self._results[rows, OPPONENT : OPPONENT + BAR + 1], self.chances[rows]
        mars = chances[:, 2] - chances[:, 1]
        homeward = (own @ _PIPS_TO_HOME, own @ (_PIPS_TO_HOME > 0), own @ _CROSSOVERS)
        return rows[np.lexsort((*homeward, -own[:, OFF], mars, -self.equities[rows]))]


def _are_races(boards: BoardArray) -> bool:
    """Whether contact is over on every board, as it is after a roll that must break it."""
    occupied = boards.reshape(-1, 2, OPPONENT)[:, :, BAR::-1] > 0
    return bool((occupied.argmax(axis=2).sum(axis=1) >= BAR).all())


def _settled(chances: ChanceArray, noise: float) -> ChanceArray:
    """Where one play's outcome is certain but for noise, so is that of the plays near it.

    With a single limit, the play that noise lifts just over it would always be chosen.
    """
    certain = np.rint(chances)
    doubt = np.abs(chances - certain)
    return np.where((doubt.min(axis=0) < noise) & (doubt < _NEAR * noise), certain, chances)


def within_bounds(chances: ChanceArray) -> ChanceArray:
    """Rows of estimates, moved to the nearest chances that can be."""
    bounded = np.minimum(np.maximum(chances, 0), 1)
    bounded[:, 1] = np.minimum(bounded[:, 1], bounded[:, 0])
    bounded[:, 2] = np.minimum(bounded[:, 2], 1 - bounded[:, 0])
    return bounded
