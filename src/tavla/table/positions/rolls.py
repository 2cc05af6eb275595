"""The map of the 21 rolls on a page: its request, its reply and the engine's job."""

from typing import TYPE_CHECKING, NamedTuple

from pydantic import StrictInt
from typing_extensions import TypedDict

from tavla.rules.dice import Roll, parse_roll
from tavla.rules.errors import TavlaError
from tavla.rules.position import Position
from tavla.table.positions.analysis_schemas import Board, Question
from tavla.table.positions.schemas import Dice, Sides
from tavla.table.positions.views import sides_view

if TYPE_CHECKING:
    from tavla.engine import Engine

_PLIES = 1  # one less than a ranking has


class RollsQuestion(NamedTuple):
    """A checked request. `mapped` is the position after the play, or without one the same."""

    asked: Question
    roll: Roll | None
    mapped: Position


class Rolls(Board):
    """Asks for the opponent's rolls after a `roll` and its `play`, or else for the mover's own."""

    roll: tuple[StrictInt, StrictInt] | None = None
    play: str | None = None

    def parsed(self) -> RollsQuestion:
        """The question, with the play checked and made."""
        position, rules, _ = question = self.question()
        if self.roll is None and self.play is None:
            return RollsQuestion(question, None, position)
        if self.roll is None or self.play is None:
            raise TavlaError("give both a roll and its play, or neither")
        roll = parse_roll(self.roll)
        after = position.after(position.parse_play(self.play, roll, rules))
        return RollsQuestion(question, roll, after)


class MappedRollView(TypedDict):
    """A roll, and the equity after it. A page asks a ranking for the best play."""

    roll: Dice
    equity: float


class RollMapView(TypedDict):
    """`sides` is the board on which the rolls are played. A finished game has no rolls, or mean.

    The side that was on roll in the request comes first in `sides`, and all equities are hers.
    """

    sides: Sides
    rolls: list[MappedRollView]
    mean: float | None


def roll_map(engine: "Engine", question: RollsQuestion) -> RollMapView:
    """The map whose mean is what a ranking gives the play, or `chances` the position."""
    (_, _, away), roll, position = question
    sides, sign = sides_view(position), 1
    if roll:
        sides, sign, away = sides[::-1], -1, away and (away[1], away[0])
    if position.is_over:
        return {"sides": sides, "rolls": [], "mean": None}
    found = engine.roll_map(position, plies=_PLIES, away=away)
    rolls = [MappedRollView(roll=one.roll, equity=sign * one.equity) for one in found.rolls]
    return {"sides": sides, "rolls": rolls, "mean": sign * found.mean}
