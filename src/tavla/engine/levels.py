"""The five levels at which the computer plays."""

from collections.abc import Iterable
from typing import NamedTuple

from tavla.engine.boards import board_of, roll_number
from tavla.engine.compiler.jit import uncompiled
from tavla.engine.kernels.choice import SLOT_SEEDS, misjudgement
from tavla.engine.values import RankedPlay
from tavla.rules.dice import RollLike
from tavla.rules.errors import TavlaError, quoted
from tavla.rules.play import Play
from tavla.rules.position import Position

_misjudgement = uncompiled(misjudgement)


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
    seed = int(board_of(position) @ SLOT_SEEDS) + roll_number(roll)
    return max(
        enumerate(ranked), key=lambda one: one[1].equity + blur * _misjudgement(seed, one[0])
    )[1].play
