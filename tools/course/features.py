"""What a player sees on the board, before a play and after it."""

import functools
import itertools
from dataclasses import dataclass

from tavla import Play, Position, Rules
from tavla.analysis.facts import shots
from tavla.rules.position import has_contact
from tavla.rules.side import BAR, HOME_POINTS, Side, facing, rearmost

FAR_HOME = facing(HOME_POINTS)
_ZONE = 11  # from here, a checker can join an attack in its home


def made(side: Side, first: int = 1, last: int = BAR - 1) -> set[int]:
    """The side's made points in a range."""
    return {point for point in range(first, last + 1) if side.counts[point] > 1}


def home_points(side: Side) -> int:
    """How many points of its home the side has made."""
    return len(made(side, 1, HOME_POINTS))


def anchors(side: Side) -> set[int]:
    """The side's made points in the other's home."""
    return made(side, FAR_HOME)


def in_zone(side: Side) -> int:
    """The checkers in the side's home or near it."""
    return sum(side.counts[1 : _ZONE + 1])


def prime(side: Side, enemy: Side) -> range:
    """The side's longest row of made points that the enemy's rearmost checker has yet to pass."""
    ahead = range(facing(rearmost(enemy)) + 1, BAR)
    rows = itertools.groupby(ahead, lambda point: side.counts[point] > 1)
    longest = max((list(row) for is_made, row in rows if is_made), key=len, default=[])
    return range(longest[0], longest[-1] + 1) if longest else range(0)


@dataclass(frozen=True)
class Outcome:
    """A play from a position. Points are in the mover's numbering."""

    position: Position
    play: Play

    @functools.cached_property
    def after(self) -> Position:
        """With the opponent on roll."""
        return self.position.after(self.play)

    @property
    def own(self) -> Side:
        """The mover's checkers afterwards."""
        return self.after.opponent

    @property
    def enemy(self) -> Side:
        """The opponent's checkers afterwards."""
        return self.after.mover

    @property
    def lead(self) -> int:
        """By how many pips the mover is then ahead."""
        return self.enemy.pips - self.own.pips

    @property
    def is_race(self) -> bool:
        """Whether no hit is possible any more."""
        return not has_contact(self.after)

    @functools.cached_property
    def shots(self) -> int:
        """The opponent's rolls that hit."""
        return shots(self.after, Rules()).anywhere

    @property
    def hits(self) -> set[int]:
        """The points on which it hits."""
        return {step.target for step in self.play.steps if step.hit}

    @property
    def home_hits(self) -> set[int]:
        """Those of them in the mover's home."""
        return {point for point in self.hits if point <= HOME_POINTS}

    @property
    def loose_hits(self) -> set[int]:
        """Those in her home on which the hitter stays alone."""
        return self.home_hits - made(self.own)

    @property
    def gained(self) -> set[int]:
        """The points that it makes."""
        return made(self.own) - made(self.position.mover)

    @property
    def lost(self) -> set[int]:
        """The made points that it gives up."""
        return made(self.position.mover) - made(self.own)

    @property
    def prime(self) -> range:
        """The mover's longest row of points in the opponent's way."""
        return prime(self.own, self.enemy)
