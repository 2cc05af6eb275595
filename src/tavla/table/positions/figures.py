"""What a player counts in a position: the shots, and in a race the effective pips."""

from typing import TYPE_CHECKING

from pydantic import StrictInt
from typing_extensions import TypedDict

from tavla.analysis.facts import shots
from tavla.rules.dice import Roll, parse_roll
from tavla.rules.play import Play
from tavla.rules.position import has_contact
from tavla.rules.side import Side
from tavla.table.positions.analysis_schemas import Board, Question

if TYPE_CHECKING:
    from tavla.engine import Engine
    from tavla.engine.search.evaluator import Cancel


class Counted(Board):
    """A position, and perhaps a play of it with its roll."""

    roll: tuple[StrictInt, StrictInt] | None = None
    play: str | None = None

    def parsed(self) -> tuple[Question, Roll | None, Play | None]:
        """The question, the roll and the play, each checked. A play without a roll is ignored."""
        position, rules, _ = question = self.question()
        roll = self.roll and parse_roll(self.roll)
        if not roll or self.play is None:
            return question, roll, None
        return question, roll, position.parse_play(self.play, roll, rules)


class ShotsView(TypedDict):
    """Of 36 rolls, the mover's that can hit, and the opponent's after the play, if there is one."""

    on_roll: int
    left: int | None


class EffectivePipsView(TypedDict):
    """A side's effective pip count, and how much of it is wasted."""

    count: float
    wastage: float
    is_exact: bool


class FiguresView(TypedDict):
    """A position with contact has `shots`. A race has `effective`, with the mover first."""

    shots: ShotsView | None
    effective: list[EffectivePipsView] | None


def figures(
    engine: "Engine", question: Question, play: Play | None, cancel: "Cancel" = None
) -> FiguresView:
    """The shots by the question's rules, or each side's effective pip count."""
    position, rules, _ = question
    if not has_contact(position):
        sides = position.mover, position.opponent
        return {"shots": None, "effective": [_effective(engine, side, cancel) for side in sides]}
    left = None if play is None else shots(position.after(play), rules).anywhere
    return {"shots": {"on_roll": shots(position, rules).anywhere, "left": left}, "effective": None}


def _effective(engine: "Engine", side: Side, cancel: "Cancel") -> EffectivePipsView:
    count, is_exact = engine.effective_pips(side, cancel=cancel)
    return {"count": count, "wastage": count - side.pips, "is_exact": is_exact}
