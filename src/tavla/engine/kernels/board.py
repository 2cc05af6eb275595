"""A position as one immutable 64-byte value.

Byte `side + point` counts the checkers of a side on a point in its own numbering, with 0
for off and 25 for the bar. The side on roll comes first. In a mask of points, bit p is point p.
"""

from typing import Any

from tavla.engine.compiler.intrinsics import highest_bit
from tavla.engine.compiler.jit import inlined, operation
from tavla.engine.compiler.kinds import ARRAY, INT, NOTHING, Vector

Board = Any
"""Inside compiled code only; Python passes an int8 array of BOARD_BYTES."""

BOARD_BYTES = 64
OPPONENT = 32
OFF, BAR = 0, 25
CHECKERS = 15
HOME_POINTS = 6
POINTS = (1 << BAR) - 2
HOME = (1 << HOME_POINTS + 1) - 2
ON_BAR = 1 << BAR
IN_PLAY = POINTS | ON_BAR

_BOARD = Vector("int8", BOARD_BYTES)
_WORDS = BOARD_BYTES // 8
_GOLDEN_RATIO = 0x9E3779B97F4A7C15
_MULTIPLIERS = [pow(_GOLDEN_RATIO, n + 1, 2**63) for n in range(_WORDS)]


def _each_byte(builder: Any, value: Any) -> Any:
    return builder.splat(builder.trunc(value, builder.i8), BOARD_BYTES)


@operation(_BOARD, ARRAY)
def read_board(builder: Any, array: Any) -> Any:
    """The board in the first 64 bytes of an array."""
    return builder.load(builder.vector_at(array, builder.i64(0), BOARD_BYTES), align=1)


@operation(NOTHING, ARRAY, _BOARD)
def write_board(builder: Any, array: Any, board: Any) -> None:
    """Put a board in the first 64 bytes of an array."""
    builder.store(board, builder.vector_at(array, builder.i64(0), BOARD_BYTES), align=1)


@operation(INT, _BOARD, INT)
def count(builder: Any, board: Any, slot: Any) -> Any:
    """The checkers in one slot."""
    return builder.sext(builder.extract_element(board, slot), builder.i64)


@operation(_BOARD, _BOARD, INT, INT)
def moved(builder: Any, board: Any, source: Any, target: Any) -> Any:
    """The board with one checker moved from slot to slot."""
    slots = builder.constants(builder.i8, range(BOARD_BYTES))
    left, reached = (
        builder.zext(builder.icmp_signed("==", slots, _each_byte(builder, slot)), board.type)
        for slot in (source, target)
    )
    return builder.add(builder.sub(board, left), reached)


@operation(_BOARD, _BOARD)
def turned(builder: Any, board: Any) -> Any:
    """The board with the other side on roll."""
    return builder.picked(board, (slot ^ OPPONENT for slot in range(BOARD_BYTES)))


@operation(INT, _BOARD, _BOARD)
def differing_slots(builder: Any, board: Any, other: Any) -> Any:
    """A mask of the slots in which two boards differ."""
    return builder.mask(builder.icmp_signed("!=", board, other))


@operation(INT, _BOARD, INT)
def held(builder: Any, board: Any, at_least: Any) -> Any:
    """A mask of the mover's points, the bar among them, with at least so many checkers."""
    enough = builder.icmp_signed(">=", board, _each_byte(builder, at_least))
    return builder.and_(builder.mask(enough), builder.i64(IN_PLAY))


@operation(INT, INT)
def mirrored(builder: Any, points: Any) -> Any:
    """A mask in the other side's numbering, in which the bar is point 0."""
    return builder.lshr(builder.bitreverse(points), builder.i64(63 - BAR))


@operation(INT, _BOARD, INT)
def pips_beyond(builder: Any, board: Any, point: Any) -> Any:
    """The pips that bring each of the mover's checkers at least as far as `point`."""
    points = builder.constants(builder.i16, range(OPPONENT))
    counts = builder.picked(board, range(OPPONENT))
    goal = builder.splat(builder.trunc(point, builder.i16), OPPONENT)
    distances = builder.builtin(f"llvm.usub.sat.v{OPPONENT}i16", points.type, points, goal)
    pips = builder.mul(builder.sext(counts, points.type), distances)
    return builder.sext(builder.total(pips), builder.i64)


@operation(INT, _BOARD, INT)
def board_key(builder: Any, board: Any, salt: Any) -> Any:
    """A 64-bit hash of a board and of a number that says what is asked about it."""
    multipliers = builder.constants(builder.i64, _MULTIPLIERS)
    words = builder.bitcast(board, multipliers.type)
    for extra in (multipliers, builder.splat(salt, _WORDS), multipliers):
        words = builder.mul(builder.add(words, extra), multipliers)
        words = builder.xor(
            words, builder.lshr(words, builder.constants(builder.i64, [32] * _WORDS))
        )
    return builder.total(words)


@inlined
def enemy_held(board: Board, at_least: int) -> int:
    """A mask, in the mover's numbering, of the points with so many enemy checkers."""
    mask: int = mirrored(held(turned(board), at_least)) & POINTS
    return mask


@inlined
def in_contact(board: Board) -> bool:
    """Whether a checker has yet to pass one of the other side."""
    contact: bool = highest_bit(held(board, 1)) + highest_bit(held(turned(board), 1)) > BAR
    return contact


@inlined
def is_lost(board: Board) -> bool:
    """Whether the side that has just played bore off its last checker."""
    lost: bool = count(board, OPPONENT + OFF) == CHECKERS
    return lost


@inlined
def is_bearoff(board: Board) -> bool:
    """Whether both sides have all their checkers home or off."""
    home: bool = (held(board, 1) | held(turned(board), 1)) & ~HOME == 0
    return home
