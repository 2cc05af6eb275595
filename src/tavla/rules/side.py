"""One player's checkers."""

from dataclasses import dataclass

from tavla.rules.errors import TavlaError, quoted

OFF, BAR = 0, 25
CHECKERS = 15
HOME_POINTS = 6

Counts = tuple[int, ...]
"""The checkers off (0), on points 1 to 24 and on the bar (25), in a side's own numbering."""


def facing(point: int) -> int:
    """A point's number as the other side counts it."""
    return BAR - point


@dataclass(frozen=True, slots=True)
class Side:
    """`side[point]` counts the checkers on a point, in this side's own numbering."""

    counts: Counts

    def __getitem__(self, point: int) -> int:
        if not OFF <= point <= BAR:
            raise _NoSuchPointError(f"points run from 0 (off) to 25 (the bar), not {quoted(point)}")
        return self.counts[point]

    @property
    def bar(self) -> int:
        """The checkers on the bar."""
        return self.counts[BAR]

    @property
    def off(self) -> int:
        """The checkers borne off."""
        return self.counts[OFF]

    @property
    def pips(self) -> int:
        """The pips that bear off all checkers."""
        return sum(point * count for point, count in enumerate(self.counts))


def rearmost(side: Side) -> int:
    """The point of the checker that has furthest to go."""
    return max(point for point, count in enumerate(side.counts) if count)


class _NoSuchPointError(TavlaError, IndexError):
    """An IndexError too, so that iterating over a side ends."""
