"""The compiled play generator. `tavla.rules` says the same in plain Python.

A play is an integer of up to four 10-bit steps, the first in the lowest bits. A step is
its source, plus its target shifted left by five. No play is 0.
"""

from typing import Any

from tavla.engine.compiler.intrinsics import highest_bit
from tavla.engine.compiler.jit import helper, inlined
from tavla.engine.kernels.board import (
    BAR,
    HOME,
    OFF,
    ON_BAR,
    OPPONENT,
    POINTS,
    Board,
    count,
    enemy_held,
    held,
    moved,
    turned,
)

POINT_BITS = 5
POINT_MASK = (1 << POINT_BITS) - 1
STEP_BITS = 2 * POINT_BITS
MAX_PLAYS = 3060  # the ways to pick four sources among fifteen checkers

Turn = tuple[int, int, int, int, int, int, int]
"""A turn under way, as masks: the points with at least 1, 2, 3 and 4 of the mover's
checkers (four steps cannot tell more apart), the points open to it, the enemy blots whose
hitter would have to stay, and the points where a hitter is staying."""


@inlined
def begin_turn(board: Board, ban: bool) -> Turn:
    """The turn before its first step."""
    open_points = POINTS & ~enemy_held(board, 2)
    traps = enemy_held(board, 1) & open_points & HOME if ban else 0
    return held(board, 1), held(board, 2), held(board, 3), held(board, 4), open_points, traps, 0


@inlined
def sources_of(turn: Turn, die: int) -> int:
    """The mask of points from which a die can be played."""
    one, two, _, _, open_points, _, staying = turn
    reach_open_point = open_points << die
    if one & ON_BAR:
        return ON_BAR & reach_open_point
    bear_off = 0 if one & ~HOME else 1 << min(die, highest_bit(one))
    return one & (two | ~staying) & (reach_open_point | bear_off)


@inlined
def advanced(turn: Turn, source: int, die: int) -> Turn:
    """The turn after a step."""
    one, two, three, four, open_points, traps, staying = turn
    left = 1 << source
    reached = (left >> die) & POINTS
    return (
        one & (two | ~left) | reached,
        two & (three | ~left) | one & reached,
        three & (four | ~left) | two & reached,
        four & ~left | three & reached,
        open_points,
        traps,
        staying | traps & reached,
    )


@inlined
def _step(source: int, die: int, place: int) -> int:
    return (source | max(source - die, OFF) << POINT_BITS) << place * STEP_BITS


@inlined
def _up_to(point: int) -> int:
    return (2 << point) - 1


@inlined
def _result_key(first: int, die: int, second: int, other_die: int, blots: int) -> tuple[int, int]:
    """Two numbers that are equal for two plays of one roll just when their results are."""
    if second == first - die and not blots >> second & 1:
        return first, 0  # one checker, and the stop on its way leaves no trace
    if first == second - other_die:
        return second, 0  # the same, with a checker that stood on the stop going first
    if first <= die and second <= other_die:
        return max(first, second), min(first, second)  # both come off
    return (first, second) if die > other_die else (second, first)


@helper
def _two_dice(board: Board, high: int, low: int, ban: bool, plays: Any, seen: Any) -> int:
    start = begin_turn(board, ban)
    blots = enemy_held(board, 1)
    for point in range(OPPONENT):
        seen[point] = 0
    total = 0
    for die, other_die in ((high, low), (low, high)):
        firsts = sources_of(start, die)
        while firsts:
            first = highest_bit(firsts)
            firsts ^= 1 << first
            seconds = sources_of(advanced(start, first, die), other_die)
            while seconds:
                second = highest_bit(seconds)
                seconds ^= 1 << second
                row, bit = _result_key(first, die, second, other_die, blots)
                plays[total] = _step(first, die, 0) | _step(second, other_die, 1)
                total += ~seen[row] >> bit & 1
                seen[row] |= 1 << bit
    if total:
        return total
    die = high if sources_of(start, high) else low
    return _each_source(sources_of(start, die), die, 0, 0, plays, 0)


@inlined
def _each_source(sources: int, die: int, before: int, place: int, plays: Any, total: int) -> int:
    """Append the plays that end with a step from one of `sources`."""
    while sources:
        source = highest_bit(sources)
        sources ^= 1 << source
        plays[total] = before | _step(source, die, place)
        total += 1
    return total


@helper
def _doubles(start: Turn, die: int, steps: int, plays: Any) -> int:
    """The plays of exactly so many steps, two to four.

    Playing from the rear forward gives each result once, and is the order that the rules
    restrict least: a point is covered before anything leaves it.
    """
    total = 0
    firsts = sources_of(start, die)
    while firsts:
        first = highest_bit(firsts)
        firsts ^= 1 << first
        after_one, one_step = advanced(start, first, die), _step(first, die, 0)
        seconds = sources_of(after_one, die) & _up_to(first)
        if steps == 2:
            total = _each_source(seconds, die, one_step, 1, plays, total)
            continue
        while seconds:
            second = highest_bit(seconds)
            seconds ^= 1 << second
            after_two = advanced(after_one, second, die)
            two_steps = one_step | _step(second, die, 1)
            thirds = sources_of(after_two, die) & _up_to(second)
            if steps == 3:
                total = _each_source(thirds, die, two_steps, 2, plays, total)
                continue
            while thirds:
                third = highest_bit(thirds)
                thirds ^= 1 << third
                fourths = sources_of(advanced(after_two, third, die), die) & _up_to(third)
                total = _each_source(
                    fourths, die, two_steps | _step(third, die, 2), 3, plays, total
                )
    return total


@helper
def generate(board: Board, high: int, low: int, ban: bool, plays: Any, seen: Any) -> int:
    """Fill `plays` with one legal play for each distinct result, and count them."""
    if high != low:
        total = _two_dice(board, high, low, ban, plays, seen)
    else:
        start = begin_turn(board, ban)
        total, steps = 0, 4
        while total == 0 and steps > 1:
            total = _doubles(start, high, steps, plays)
            steps -= 1
        if total == 0:
            total = _each_source(sources_of(start, high), high, 0, 0, plays, 0)
    if total == 0:
        plays[0] = 0
    return max(total, 1)


@inlined
def first_step(play: int) -> tuple[int, int, int]:
    """The source and the target of a play's first step, and the rest of the play."""
    return play & POINT_MASK, play >> POINT_BITS & POINT_MASK, play >> STEP_BITS


@inlined
def is_hit(board: Board, target: int) -> bool:
    """Whether a step to `target` lands on a blot."""
    hit: bool = (target != OFF) & (count(board, OPPONENT + BAR - target) == 1)
    return hit


@inlined
def after(board: Board, play: int) -> Board:
    """The board after a play, with the opponent on roll."""
    while play:
        source, target, play = first_step(play)
        struck = OPPONENT + BAR - (target if is_hit(board, target) else 0)
        board = moved(moved(board, source, target), struck, OPPONENT + BAR)
    return turned(board)
