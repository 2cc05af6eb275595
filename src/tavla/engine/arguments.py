"""Checks what the engine is asked."""

import operator
from collections.abc import Sequence

from tavla.engine.kernels.layout import Goal
from tavla.engine.match_equity import goal_at
from tavla.engine.search.evaluator import usable_cores
from tavla.engine.search.ranking import MAX_PLIES, Depth
from tavla.rules.errors import TavlaError, quoted
from tavla.rules.match import MAX_LENGTH
from tavla.rules.options import Rules

Away = Sequence[int] | None

_MAX_THREADS = 1024


def checked_goal(away: Away, rules: Rules) -> Goal:
    """What is played for at a score."""
    if away is None:
        return goal_at(None, rules)
    try:
        mover, opponent = away
    except (TypeError, ValueError):
        raise TavlaError(f"away is two numbers, such as (2, 3), not {quoted(away)}") from None
    own, other = (whole_number("away", points, 1, MAX_LENGTH) for points in (mover, opponent))
    return goal_at((own, other), rules)


def checked_depth(plies: int, deep: bool) -> Depth:
    """The two options as one."""
    if not isinstance(deep, bool):
        raise TavlaError(f"deep must be True or False, not {quoted(deep)}")
    plies = whole_number("plies", plies, 0, MAX_PLIES)
    return "deep" if deep else plies


def checked_threads(threads: int | None) -> int:
    """So many, or by default one for each core."""
    return usable_cores() if threads is None else whole_number("threads", threads, 1, _MAX_THREADS)


def whole_number(name: str, value: int, lowest: int, highest: int) -> int:
    """An argument as an int, or a refusal that names it."""
    if hasattr(value, "__index__") and not isinstance(value, bool) and lowest <= value <= highest:
        return operator.index(value)
    raise TavlaError(
        f"{name} must be a whole number from {lowest} to {highest}, not {quoted(value)}"
    )
