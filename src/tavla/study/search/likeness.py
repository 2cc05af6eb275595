"""How much two positions are alike, to a player.

Their distance is the pips that would move each side's checkers from the one to the other. With
contact it also grows with each difference in shape: an anchor, another made point, a blot, a
checker on the bar. A race is never like a position with contact.
"""

import math

import numpy as np
from numpy.typing import NDArray

from tavla.rules.position import Position, has_contact
from tavla.rules.side import BAR, HOME_POINTS, facing
from tavla.study.search.filters import Table

MOST_ALIKE = 50
LEAST_LIKENESS = 0.5

# The distance at which the likeness is a half.
_HALF_WITH_CONTACT = 200
_HALF_IN_A_RACE = 40

# What so many checkers on a point add to the shape. Making the point matters, and spares hardly do.
_SHAPE = np.array([0, 2, 6, 7, *[8] * 12])
_SHAPE_OF_BAR = np.array([0, 6, 9, *[11] * 13])
# By a side's own numbers, from off to the bar: its blockade and its anchors weigh most.
_WEIGHTS = np.array([0, 1, 1, *[2] * 6, *[1] * 9, *[3] * 7, 4])
# No anchor, one or two make another sort of game, on whichever points they are.
_PER_ANCHOR = 40

# The weightiest places come first, so that the rest need not be measured on most boards.
_STAGES = range(19, BAR + 1), range(3, 9), (1, 2, *range(9, 19))

_Boards = NDArray[np.uint8]


class Likeness:
    """Measures the likeness to one position: 1 for itself, and less the greater the distance."""

    def __init__(self, position: Position) -> None:
        self._sides = position.mover.counts, position.opponent.counts
        self._has_contact, self._costs = has_contact(position), _costs_of_shape(position)
        self._half = _HALF_WITH_CONTACT if self._has_contact else _HALF_IN_A_RACE

    def among(
        self, records: Table, passes: NDArray[np.bool_], least: float
    ) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """The indices of the records that pass and are at least so alike, and their likeness."""
        found = np.flatnonzero(passes & (records["has_contact"] == self._has_contact))
        distance, farthest = np.zeros(len(found), np.int16), round(-self._half * math.log2(least))
        boards = records["board"]
        for places in _STAGES if self._has_contact else ():
            for place in places:
                distance += self._costs[place].take(boards[:, place].take(found))
            near = np.flatnonzero(distance <= farthest)
            found, distance = found[near], distance[near]
        columns = np.ascontiguousarray(boards[found].T)
        for side, wanted in zip((columns & 15, columns >> 4), self._sides, strict=True):
            distance += _pips(side, wanted)
            if self._has_contact:
                distance += _PER_ANCHOR * np.abs(_anchors(side) - _anchors(np.array(wanted)))
        is_near = distance <= farthest
        return found[is_near], np.exp2(distance[is_near] / -self._half)


def _pips(side: _Boards, wanted: tuple[int, ...]) -> NDArray[np.int16]:
    """A checker that is too many up to some point must move on from it, which takes one pip."""
    pips, surplus = np.zeros(side.shape[1], np.int16), np.zeros(side.shape[1], np.int8)
    for checkers, count in zip(side.view(np.int8), wanted, strict=True):
        surplus += checkers - count
        pips += np.abs(surplus)
    return pips


def _anchors(side: _Boards) -> NDArray[np.int16]:
    anchors: NDArray[np.int16] = (side[facing(HOME_POINTS) : BAR] > 1).sum(axis=0, dtype=np.int16)
    return anchors


def _costs_of_shape(position: Position) -> NDArray[np.int16]:
    """For each place, the distance of each byte that a board can have there."""
    shapes = np.array([*[_SHAPE] * BAR, _SHAPE_OF_BAR]) * _WEIGHTS[:, None]
    own, other = (
        np.abs(shapes - shapes[np.arange(BAR + 1), side.counts][:, None])
        for side in (position.mover, position.opponent)
    )
    costs: NDArray[np.int16] = (other[:, :, None] + own[:, None, :]).astype(np.int16)
    return costs.reshape(BAR + 1, -1)
