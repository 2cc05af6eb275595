"""What the network is told besides where the checkers are.

Every feature is a whole number from -127 to 127. They are part of the weight file's format.
"""

import math
from typing import Any

import numpy as np

from tavla.engine.compiler.intrinsics import bit_count, highest_bit, lowest_bit
from tavla.engine.compiler.jit import helper, inlined
from tavla.engine.kernels.board import (
    BAR,
    CHECKERS,
    HOME,
    HOME_POINTS,
    OFF,
    ON_BAR,
    OPPONENT,
    POINTS,
    Board,
    count,
    held,
    in_contact,
    mirrored,
    pips_beyond,
    turned,
)

# Each feature's usual size; training divides by it.
_SIDE_SIZES = {
    "rolls that hit": 18,
    "pips that a hit costs the enemy": 36,
    "rolls that hit twice": 9,
    "rolls that point on a blot": 9,
    "rolls that make a point": 18,
    "rearmost checker": 12,
    "its rolls that escape": 18,
    "rolls that escape the tightest blockade": 18,
    "rolls that fail to enter one checker": 18,
    "rolls that leave a checker on the bar": 18,
    "rearmost anchor": 6,
    "foremost anchor": 6,
    "pips to break contact": 32,
    "blots within enemy reach": 3,
    "longest prime": 3,
    "pips to spare": 24,
    "dice that break a point": 9,
}
_ENDING_SIZES = {
    "nearness to the end, in rolls": 3,
    "lead in the race for a mars, in rolls": 3,
    "the same in pips": 24,
}
_SHARED_SIZES = {"contact": 1, "ban": 1, "race lead": 24, "lead in a pure race": 48}
SIDE_FEATURES, ENDING_FEATURES = len(_SIDE_SIZES), len(_ENDING_SIZES)
FEATURE_SIZES = (
    *_SIDE_SIZES.values(),
    *_SIDE_SIZES.values(),
    *_ENDING_SIZES.values(),
    *_ENDING_SIZES.values(),
    *_SHARED_SIZES.values(),
)
FEATURES = len(FEATURE_SIZES)
FEATURE_LIMIT = 127

_WINDOW = 12
_WORTH_MAKING = 0b111111100  # points 2 to 8
_FAR_SIDE = POINTS & ~((1 << 18) - 1)  # from the enemy's bar point on


def _escape_table() -> Any:
    """For each pattern of blocks on the 12 points ahead, the rolls that run both dice."""
    patterns = np.arange(1 << _WINDOW)
    free = [(patterns >> (_WINDOW - ahead)) & 1 == 0 for ahead in range(_WINDOW + 1)]
    dice = range(1, 7)
    return np.sum([(free[a] | free[b]) & free[a + b] for a in dice for b in dice], 0, np.int8)


_ESCAPES = _escape_table()


@inlined
def _escapes(blocks: int, point: int) -> int:
    return int(_ESCAPES[(blocks << _WINDOW >> point) & ((1 << _WINDOW) - 1)])


@inlined
def _landings(own: int, on_bar: int, open_points: int, die: int, other_die: int) -> int:
    """Where `die` can land in a roll of two different dice, played first or second."""
    if on_bar == 0:
        return (own | own >> other_die & open_points) >> die & open_points
    entered = ON_BAR >> other_die & open_points
    free = own | entered if entered != 0 and on_bar == 1 else ON_BAR
    return free >> die & open_points


@inlined
def _double_landings(own: int, on_bar: int, open_points: int, die: int) -> int:
    reached = ON_BAR >> die & open_points if on_bar else 0
    if on_bar and not reached:
        return 0
    for step in range(4):
        if step >= on_bar:
            reached |= (own | reached) >> die & open_points
    return reached


@inlined
def _shots(own: int, on_bar: int, open_points: int, blots: int) -> tuple[int, int, int]:
    """The rolls that hit, the pips that they cost in all, and the rolls that hit twice."""
    rolls = pips = twice = 0
    if blots == 0:
        return rolls, pips, twice
    for high in range(1, 7):
        hit = _double_landings(own, on_bar, open_points, high) & blots
        rolls += hit != 0
        pips += highest_bit(hit)
        twice += bit_count(hit) > 1
        for low in range(1, high):
            by_high = _landings(own, on_bar, open_points, high, low) & blots
            by_low = _landings(own, on_bar, open_points, low, high) & blots
            hit = by_high | by_low
            rolls += 2 * (hit != 0)
            pips += 2 * highest_bit(hit)
            twice += 2 * ((by_high != 0) & (by_low != 0) & (bit_count(hit) > 1))
    return rolls, pips, twice


@inlined
def _point_making(board: Board, open_points: int, blots: int) -> tuple[int, int]:
    """The rolls that point on a blot, and those that make a point, with spare checkers."""
    made = held(board, 2)
    lone = held(board, 1) & ~made
    spares = lone | held(board, 3)
    wanted = open_points & ~made & _WORTH_MAKING
    on_blot = making = 0
    for high in range(1, 7):
        points = (made >> high | spares >> high & lone) & wanted
        on_blot += points & blots != 0
        making += points != 0
        for low in range(1, high):
            by_high, by_low = spares >> high, spares >> low
            covers = (by_high | by_low | by_high >> low) & lone
            points = (by_high & by_low | covers) & wanted
            on_blot += 2 * (points & blots != 0)
            making += 2 * (points != 0)
    return on_blot, making


@inlined
def _longest_run(points: int) -> int:
    length = 0
    for _ in range(HOME_POINTS):
        length += points != 0
        points &= points >> 1
    return length


@inlined
def _checkers_beyond(board: Board, point: int) -> int:
    checkers: int = pips_beyond(board, point) - pips_beyond(board, point + 1)
    return checkers


@inlined
def _spare_pips(board: Board) -> int:
    """How far the mover can move, up to its 3-point, with its blockade and back checkers still."""
    pips: int = pips_beyond(board, 3) - pips_beyond(board, 17) - 14 * _checkers_beyond(board, 17)
    made = held(board, 2)
    for point in range(4, 10):
        pips -= 2 * (point - 3) * (made >> point & 1)
    return pips


@inlined
def _awkward_dice(board: Board, open_points: int) -> int:
    """The sum of the dice that can be played, but only from a point with two checkers."""
    own = held(board, 1)
    spares = own & ~held(board, 2) | held(board, 3)
    total = 0
    for die in range(1, 7):
        sources = open_points << die | (0 if own & ~HOME else 1 << min(die, highest_bit(own)))
        total += die * ((own & sources != 0) & (spares & sources == 0))
    return total


@helper
def _describe_side(board: Board, features: Any, at: int) -> None:
    """Write the features of the board's mover, in the order of _SIDE_SIZES."""
    own, made, on_bar = held(board, 1), held(board, 2), count(board, BAR)
    enemies = mirrored(held(turned(board), 1))
    blocks = mirrored(held(turned(board), 2)) & POINTS
    open_points, blots = POINTS & ~blocks, enemies & POINTS & ~blocks
    rearmost, last_enemy = highest_bit(own), lowest_bit(enemies)
    engaged = POINTS & ~((2 << last_enemy) - 1)
    anchors = made & _FAR_SIDE
    closed = bit_count(mirrored(blocks) & HOME)
    tightest = 36
    for point in range(16, BAR + 1):
        tightest = min(tightest, _escapes(blocks, point))
    hits, cost, twice = _shots(own, on_bar, open_points, blots)
    on_blot, making = (0, 0) if on_bar else _point_making(board, open_points, blots)
    stuck = closed * closed if on_bar == 1 else 36 - (HOME_POINTS - closed) ** 2
    features[at] = hits
    features[at + 1] = cost // 8
    features[at + 2] = twice
    features[at + 3] = on_blot
    features[at + 4] = making
    features[at + 5] = BAR - rearmost
    features[at + 6] = 36 - _escapes(blocks, rearmost)
    features[at + 7] = 36 - tightest
    features[at + 8] = closed * closed
    features[at + 9] = stuck if on_bar else 0
    features[at + 10] = BAR - highest_bit(anchors) if anchors else 0
    features[at + 11] = BAR - lowest_bit(anchors) if anchors else 0
    features[at + 12] = min(pips_beyond(board, last_enemy) // 3, FEATURE_LIMIT)
    features[at + 13] = bit_count(own & ~made & engaged)
    features[at + 14] = _longest_run(made & engaged)
    features[at + 15] = min(_spare_pips(board), 96) // 2 if own & engaged & _FAR_SIDE else 0
    features[at + 16] = 0 if on_bar else _awkward_dice(board, open_points)


@inlined
def _racing_pips(board: Board) -> int:
    """The mover's pips, and those that its checkers on low points will waste."""
    pips: int = pips_beyond(board, 0) + 2 * max(count(board, 1) - 1, 0)
    return pips + max(count(board, 2) - 1, 0) + max(count(board, 3) - 3, 0)


@inlined
def _lead(own_pips: int, enemy_pips: int, on_roll: bool) -> float:
    """A lead, half a roll included, over the root of the pips left."""
    return (enemy_pips - own_pips + (4 if on_roll else -4)) / math.sqrt(own_pips + enemy_pips + 8)


@inlined
def _dice_to_home(board: Board) -> int:
    return _checkers_beyond(board, 6) + _checkers_beyond(board, 12) + _checkers_beyond(board, 18)


@inlined
def _describe_ending(board: Board, on_roll: bool, features: Any, at: int) -> None:
    """Write the features of the board's mover, in the order of _ENDING_SIZES."""
    rolls = (_dice_to_home(board) + CHECKERS - count(board, OFF) + 1) // 2
    features[at] = max(9 - rolls, 0)
    features[at + 1] = features[at + 2] = 0
    if count(board, OPPONENT + OFF) == 0 and _dice_to_home(board) <= 4:
        dice_to_save = _dice_to_home(turned(board)) + 1
        pips_to_save = pips_beyond(turned(board), HOME_POINTS) + dice_to_save
        lead = _lead(max(_racing_pips(board), 7 * rolls - 6), pips_to_save, on_roll)
        features[at + 1] = max(0, min((dice_to_save + 1) // 2 - rolls + on_roll + 4, 8))
        features[at + 2] = max(0, min(int(12 * lead) + 40, 80))


@inlined
def _clipped(value: float) -> int:
    return max(-FEATURE_LIMIT, min(int(value), FEATURE_LIMIT))


@helper
def describe(board: Board, ban: bool, features: Any) -> None:
    """Write all features of a game in progress."""
    contact = in_contact(board)
    endings = 2 * SIDE_FEATURES
    shared = endings + 2 * ENDING_FEATURES
    if contact:
        _describe_side(board, features, 0)
        _describe_side(turned(board), features, SIDE_FEATURES)
    else:
        for index in range(endings):
            features[index] = 0
    _describe_ending(board, True, features, endings)
    _describe_ending(turned(board), False, features, endings + ENDING_FEATURES)
    lead = _lead(_racing_pips(board), _racing_pips(turned(board)), True)
    features[shared] = contact
    features[shared + 1] = ban and contact
    features[shared + 2] = _clipped(12 * lead) if contact else 0
    features[shared + 3] = 0 if contact else _clipped(32 * lead)
