"""Between the rule book's values and the kernels' integers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tavla.engine.kernels.board import OPPONENT
from tavla.engine.kernels.plays import POINT_BITS, POINT_MASK, STEP_BITS
from tavla.rules.dice import ALL_ROLLS, RollLike, parse_roll
from tavla.rules.play import Play, Step
from tavla.rules.position import Position
from tavla.rules.side import BAR, OFF, facing

BoardArray = NDArray[np.int8]
ChanceArray = NDArray[np.floating[Any]]
"""To win, to win a mars and to lose a mars, along the last axis."""

_PADDING = (0,) * (OPPONENT - BAR - 1)


def board_of(position: Position) -> BoardArray:
    """A position in the kernels' layout."""
    counts = position.mover.counts + _PADDING + position.opponent.counts + _PADDING
    return np.frombuffer(bytearray(counts), np.int8)


def roll_number(roll: RollLike) -> int:
    """A roll's place among the 21."""
    return ALL_ROLLS.index(parse_roll(roll))


def play_of(packed: int, position: Position) -> Play:
    """A play of the compiled generator, with its hits worked out."""
    steps: list[Step] = []
    while packed:
        source, target = packed & POINT_MASK, packed >> POINT_BITS & POINT_MASK
        on_blot = target != OFF and position.opponent.counts[facing(target)] == 1
        steps.append(Step(source, target, on_blot and all(s.target != target for s in steps)))
        packed >>= STEP_BITS
    return Play(tuple(steps))


START_BOARD = board_of(Position.start())
