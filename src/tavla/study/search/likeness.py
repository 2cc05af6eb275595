"""How much two positions are alike."""

import numpy as np
from numpy.typing import NDArray

from tavla.rules.position import Position
from tavla.study.search.records import board_of

MOST_ALIKE = 50
LEAST_LIKENESS = 0.5


def likeness(boards: NDArray[np.uint8], position: Position) -> NDArray[np.float64]:
    """For each board, from 1 for the position itself down to 0."""
    board, target = np.ascontiguousarray(boards.T), np.array(board_of(position), np.uint8)
    pips = np.zeros(len(boards), np.int16)
    for shift in (0, 4):
        surplus = np.zeros(len(boards), np.int8)
        for place, wanted in zip(board, target, strict=True):
            surplus += (place >> shift & 15).view(np.int8) - np.int8(wanted >> shift & 15)
            pips += np.abs(surplus)
    return 0.5 ** (pips / 80)
