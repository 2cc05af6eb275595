"""The five levels at which the computer plays."""

import random
from collections.abc import Iterable
from typing import NamedTuple

from tavla.engine.values import RankedPlay
from tavla.rules.dice import RollLike, parse_roll
from tavla.rules.errors import TavlaError, quoted
from tavla.rules.play import Play
from tavla.rules.position import Position


class Level(NamedTuple):
    """A weak level misjudges each of the best few plays by `blur`, in points per game."""

    plies: int
    considered: int = 1
    blur: float = 0.0


LEVELS = {
    1: Level(plies=0, considered=8, blur=0.5),
    2: Level(plies=0, considered=5, blur=0.15),
    3: Level(plies=0, considered=3, blur=0.055),
    4: Level(plies=0),
    5: Level(plies=3),
}


def checked_level(level: int) -> Level:
    """A level by its number."""
    if isinstance(level, bool) or level not in list(LEVELS):
        raise TavlaError(f"the levels are 1 to 5, not {quoted(level)}")
    return LEVELS[level]


def misjudged_play(
    position: Position, roll: RollLike, ranked: Iterable[RankedPlay], blur: float
) -> Play:
    """The play that seems best when each equity is blurred, always in the same way."""
    misjudgement = random.Random(f"{position.id} {parse_roll(roll)}")
    return max(ranked, key=lambda entry: misjudgement.gauss(entry.equity, blur)).play
