"""A student's PR over many matches, with its uncertainty, and the word for it."""

import bisect
import itertools
import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

Standard = Literal["world_class", "expert", "advanced", "intermediate", "casual", "beginner"]

_STANDARD_BOUNDS = (2.5, 5, 8, 13, 20)
_PR_PER_LOSS = 500
_NINETY_FIVE_PERCENT = 1.96


class MatchFigures(NamedTuple):
    """A player's decisions in a match, and the sums of their losses and of those squared."""

    played_at: float
    decisions: int
    loss: float
    squares: float


class Performance(NamedTuple):
    """The PR over some matches. `margin` is half the width of its 95% interval."""

    pr: float
    margin: float
    matches: int
    decisions: int
    first: float  # the times of the first match and the last
    last: float


def pr_of(loss: float, decisions: int) -> float:
    """The performance rating."""
    return _PR_PER_LOSS * loss / max(decisions, 1)


def performance(matches: Sequence[MatchFigures]) -> Performance:
    """The PR over matches with decisions, which are taken to be independent of each other."""
    times, *sums = zip(*matches, strict=True)
    decisions, loss, squares = map(sum, sums)
    variance = max(squares - loss**2 / decisions, 0) / max(decisions - 1, 1)
    margin = _NINETY_FIVE_PERCENT * _PR_PER_LOSS * math.sqrt(variance / decisions)
    return Performance(pr_of(loss, decisions), margin, len(times), decisions, times[0], times[-1])


def trend(matches: Sequence[MatchFigures], points: int) -> list[Performance]:
    """The PR over at most so many runs of matches, of about equal length."""
    count = min(points, len(matches))
    bounds = [len(matches) * number // count for number in range(count + 1)] if count else []
    return [performance(matches[begin:end]) for begin, end in itertools.pairwise(bounds)]


def standard_of(pr: float) -> Standard:
    """The word for a PR."""
    standard: Standard = get_args(Standard)[bisect.bisect_right(_STANDARD_BOUNDS, pr)]
    return standard
