"""Between the rule book's values and the kernels' integers."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tavla.engine.kernels.board import BOARD_BYTES, OPPONENT
from tavla.engine.kernels.plays import POINT_BITS, POINT_MASK, STEP_BITS
from tavla.rules.dice import ALL_ROLLS, RollLike, parse_roll
from tavla.rules.errors import TavlaError, quoted
from tavla.rules.play import Play, Step
from tavla.rules.position import Position, require_unfinished
from tavla.rules.side import BAR, CHECKERS, OFF, facing

BoardArray = NDArray[np.int8]
ChanceArray = NDArray[np.floating[Any]]
"""To win, to win a mars and to lose a mars, along the last axis."""

_HOMES_FIRST = [0, 4, 1, 2, 5, 6, 3, 7]  # a board's slots, by eights
_PADDING = (0,) * (OPPONENT - BAR - 1)


def board_of(position: Position) -> BoardArray:
    """A position in the kernels' layout."""
    counts = position.mover.counts + _PADDING + position.opponent.counts + _PADDING
    return np.frombuffer(bytearray(counts), np.int8)


def boards_of(positions: Iterable[Position]) -> BoardArray:
    """The same for many positions, none of which may be finished."""
    if not isinstance(positions, Iterable):
        raise TavlaError(f"expected a list of positions, not {quoted(positions)}")
    listed = list(positions)
    try:
        sides = [bytearray(side.counts) for one in listed for side in (one.mover, one.opponent)]
    except AttributeError:
        sides = []
    boards = np.frombuffer(bytearray(_PADDING).join([*sides, b""]), np.int8)
    if len(sides) < len(listed) or (boards[OFF::OPPONENT] == CHECKERS).any():
        for position in listed:
            require_unfinished(position)
    return boards.reshape(-1, BOARD_BYTES)


def alike_together(boards: BoardArray) -> NDArray[np.intp]:
    """An order by the points that are held, in which the network has less to update each time."""
    held = np.packbits(boards > 1, axis=1)[:, _HOMES_FIRST]
    return np.argsort(np.ascontiguousarray(held).view(">u8")[:, 0].astype(np.uint64))


def roll_number(roll: RollLike) -> int:
    """A roll's place among the 21."""
    return ALL_ROLLS.index(parse_roll(roll))


def play_of(packed: int, position: Position) -> Play:
    """A play of the compiled generator."""
    moves = []
    while packed:
        moves.append((packed & POINT_MASK, packed >> POINT_BITS & POINT_MASK))
        packed >>= STEP_BITS
    return play_along(moves, position)


def play_along(moves: Iterable[tuple[int, int]], position: Position) -> Play:
    """The play of these sources and targets, with its hits worked out."""
    steps: list[Step] = []
    for source, target in moves:
        on_blot = target != OFF and position.opponent.counts[facing(target)] == 1
        steps.append(Step(source, target, on_blot and all(s.target != target for s in steps)))
    return Play(tuple(steps))


START_BOARD = board_of(Position.start())
