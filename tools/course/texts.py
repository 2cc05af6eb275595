"""Fills the course's texts. A placeholder means the same in all of them, and is computed here."""

import string
from collections.abc import Callable

from tavla import Play
from tavla.analysis.course import Text
from tavla.rules.side import Side, rearmost
from tavla.text import catalogue
from tools.course.features import Outcome, home_points, in_zone

Value = int | str | Play
_BEST_FIRST = (5, 4, 6, 7, 3, 20, 21, 18, 22, 8, 9, 2, 1)


def _sum(side: Side) -> str:
    stacks = [(count, point) for point, count in enumerate(side.counts) if point and count]
    return " + ".join(
        f"{n}\N{MULTIPLICATION SIGN}{point}" if n > 1 else str(point)
        for n, point in reversed(stacks)
    )


_VALUES: dict[str, Callable[[Outcome], Value]] = {
    # Before the play.
    "own_pips": lambda one: one.position.mover.pips,
    "other_pips": lambda one: one.position.opponent.pips,
    "sum": lambda one: _sum(one.position.mover),
    "rear_point": lambda one: rearmost(one.position.mover),
    "near": lambda one: in_zone(one.position.mover),
    "other_home": lambda one: home_points(one.position.opponent),
    # The play, and after it.
    "play": lambda one: one.play,
    "lead": lambda one: one.lead,
    "deficit": lambda one: -one.lead,
    "shots": lambda one: one.shots,
    "setback": lambda one: one.enemy.pips - one.position.opponent.pips,
    "hit_point": lambda one: max(one.hits),
    "made_point": lambda one: next(point for point in _BEST_FIRST if point in one.gained),
    "anchor_point": lambda one: max(one.gained),
    "own_home": lambda one: home_points(one.own),
    "prime": lambda one: len(one.prime),
}


def text(key: str, outcome: Outcome, **given: Value) -> Text:
    """A text about a play, or about a position and the empty play, with these further values."""
    names = {name for _, name, _, _ in string.Formatter().parse(catalogue("en")[key]) if name}
    values = {name: given[name] if name in given else _VALUES[name](outcome) for name in names}
    details = {name: str(one) if isinstance(one, Play) else one for name, one in values.items()}
    return Text(key, dict(sorted(details.items())))
