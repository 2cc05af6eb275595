"""How often the engine's best play follows a rule of thumb."""

import itertools
import statistics
from collections.abc import Iterable
from typing import NamedTuple

from tavla import Rules
from tavla.engine.engine import shared_engine
from tools.course.games import Turn
from tools.course.thumbs import Case, Thumb

LEAST_AGREEMENT = 0.75


class Trial(NamedTuple):
    """The share of turns in which the best play follows a rule, and in which a random one does."""

    best: float
    random: float


def try_thumb(thumb: Thumb, turns: Iterable[Turn], count: int) -> Trial:
    """Try a rule on the first turns to which it applies, at 2 plies."""

    def agrees(case: Case) -> bool:
        position, roll, *_ = case.turn
        best = shared_engine(Rules()).best_play(position, roll, away=thumb.away)
        return any(one.play == best for one in case.following)

    cases = list(itertools.islice(thumb.cases(turns), count))
    by_chance = statistics.mean(len(case.following) / len(case.plays) for case in cases)
    return Trial(statistics.mean(map(agrees, cases)), by_chance)
