"""A position with its roll, score and rules, and the text by which it is stored."""

from typing import NamedTuple

from typing_extensions import TypedDict

from tavla.rules.dice import Roll
from tavla.rules.options import Rules
from tavla.rules.position import Position
from tavla.server.positions.schemas import Dice, Sides
from tavla.server.positions.views import sides_view


class DecisionView(TypedDict):
    """`sides` has the mover first, and `away` the points that each side needs."""

    sides: Sides
    roll: Dice
    away: tuple[int, int] | None
    hit_and_run: bool


class Decision(NamedTuple):
    """Without `away` it is judged by points per game."""

    position: Position
    roll: Roll
    away: tuple[int, int] | None
    rules: Rules

    @classmethod
    def from_key(cls, key: str) -> "Decision":
        """The decision that has this key."""
        position, *numbers = key.split(":")
        high, low, own, other, hit_and_run = map(int, numbers)
        away, rules = (own, other) if own else None, Rules(hit_and_run=bool(hit_and_run))
        return cls(Position.from_id(position), (high, low), away, rules)

    @property
    def key(self) -> str:
        """Such as `4HPwATDgc/ABMA:3:1:5:5:0`."""
        parts = self.position.id, *self.roll, *(self.away or (0, 0)), int(self.rules.hit_and_run)
        return ":".join(map(str, parts))

    def view(self) -> DecisionView:
        """The form in which the page gets it."""
        return {
            "sides": sides_view(self.position),
            "roll": self.roll,
            "away": self.away,
            "hit_and_run": self.rules.hit_and_run,
        }
