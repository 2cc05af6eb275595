"""How much two positions are alike, to a player.

Their distance is the pips that would move each side's checkers from the one to the other. With
contact it also grows with each difference in shape: an anchor, another made point, a blot, a
checker on the bar. A race is never like a position with contact.
"""

import numpy as np
from numpy.typing import NDArray

from tavla.rules.position import Position, has_contact
from tavla.rules.side import BAR, HOME_POINTS, facing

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

_Boards = NDArray[np.uint8]


def likeness(boards: _Boards, position: Position) -> NDArray[np.float64]:
    """For each of some records' boards, from 1 for the position itself down to 0."""
    places = np.ascontiguousarray(boards.T)
    own, other = places & 15, places >> 4
    distance = _pips(own, position.mover.counts) + _pips(other, position.opponent.counts)
    if is_contact := has_contact(position):
        for place, costs in zip(places, _costs_of_shape(position), strict=True):
            distance += costs.take(place)
        for side, wanted in ((own, position.mover), (other, position.opponent)):
            distance += _PER_ANCHOR * np.abs(_anchors(side) - _anchors(np.array(wanted.counts)))
    alike: NDArray[np.float64] = np.exp2(
        distance / -(_HALF_WITH_CONTACT if is_contact else _HALF_IN_A_RACE)
    )
    return alike * ((_rearmost(own) + _rearmost(other) > BAR) == is_contact)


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


def _rearmost(side: _Boards) -> _Boards:
    numbers = np.arange(BAR + 1, dtype=np.uint8)[:, None]
    rearmost: _Boards = ((side > 0) * numbers).max(axis=0)
    return rearmost


def _costs_of_shape(position: Position) -> NDArray[np.int16]:
    """For each place, the distance of each byte that a board can have there."""
    shapes = np.array([*[_SHAPE] * BAR, _SHAPE_OF_BAR]) * _WEIGHTS[:, None]
    own, other = (
        np.abs(shapes - shapes[np.arange(BAR + 1), side.counts][:, None])
        for side in (position.mover, position.opponent)
    )
    costs: NDArray[np.int16] = (other[:, :, None] + own[:, None, :]).astype(np.int16)
    return costs.reshape(BAR + 1, -1)
