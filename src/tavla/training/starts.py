"""Made-up starts for games of the kinds that people reach and self-play seldom does.

They need only be plausible: a few turns of play make them natural.
"""

import numpy as np
from numpy.typing import NDArray

from tavla.engine.boards import START_BOARD, BoardArray
from tavla.engine.kernels.board import BAR, CHECKERS, HOME_POINTS, OFF, OPPONENT

Side = NDArray[np.int8]
"""One side's checkers on each of its own points."""

_ANCHORS = np.arange(20, BAR)
_BLOCKADE = np.array([6, 5, 4, 3, 7, 2, 8, 1])  # in the order in which it is usually built


def back_game(random: np.random.Generator) -> BoardArray:
    """One side has two or three anchors, and the other is on its way home."""
    defender, leader = START_BOARD.copy().reshape(2, OPPONENT)
    defender[24] = 0
    anchors = random.choice(_ANCHORS, random.choice([2, 2, 2, 3]), replace=False)
    defender[anchors] = 2
    defender[BAR] = random.choice([0, 0, 1, 1, 2, 3])
    while defender.sum() > CHECKERS:  # those that were hit
        defender[random.choice(np.repeat(np.arange(14), defender[:14]))] -= 1
    _advance(leader, defender, (10, 75), random)
    _advance(defender, leader, (0, 15), random, rearmost=13)
    return _board(defender, leader, random)


def late_hit(random: np.random.Generator) -> BoardArray:
    """One side is bearing off, and has been hit or is about to risk it."""
    defender, leader = np.zeros((2, OPPONENT), np.int8)
    was_hit = random.random() < 0.7
    leader[BAR] = was_hit * random.choice([1, 1, 1, 2])
    leader[OFF] = random.integers(1, 13)
    highest = int(random.integers(2, HOME_POINTS + 1))
    if not was_hit:
        highest = max(highest, 4)
        defender[BAR - random.integers(1, 4)] = random.integers(1, 4)
    home = [point for point in range(1, highest + 1) if not defender[BAR - point]]
    leader[highest] = 1
    np.add.at(leader, random.choice(home, CHECKERS - leader.sum()), 1)
    order = np.argsort(random.normal(np.arange(len(_BLOCKADE)), 1.2))
    defender[_BLOCKADE[order[: random.integers(2, 6)]]] = 2
    free = [point for point in range(3, BAR) if not leader[BAR - point]]
    np.add.at(defender, random.choice(free, CHECKERS - defender.sum()), 1)
    _advance(defender, leader, (0, 30), random, rearmost=18)
    return _board(defender, leader, random)


def _advance(
    side: Side, other: Side, pips: tuple[int, int], random: np.random.Generator, rearmost: int = BAR
) -> None:
    """Move about so many pips at random, but not past the 3-point or onto the other side."""
    for die in random.integers(1, 7, 2 * random.integers(*pips) // 7):
        sources = [
            point
            for point in range(max(HOME_POINTS + 1, 3 + die), rearmost + 1)
            if side[point] and not other[BAR - point + die]
        ]
        if sources:
            weights = np.array(sources, float) ** 2
            source = random.choice(sources, p=weights / weights.sum())
            side[source] -= 1
            side[source - die] += 1


def _board(one: Side, other: Side, random: np.random.Generator) -> BoardArray:
    return np.concatenate([one, other] if random.integers(2) else [other, one])
