"""Builds the JSON of positions and plays."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tavla.analysis.facts import Fact
from tavla.analysis.reasons import reasons_in
from tavla.analysis.review_json import chances_json, reasons_json
from tavla.rules.dice import Roll
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position, begin_turn
from tavla.rules.turn import choices
from tavla.table.positions import schemas

if TYPE_CHECKING:
    from tavla.engine import RankedPlay


def sides_view(position: Position) -> schemas.Sides:
    """The checkers of both sides, the mover's first."""
    return [position.mover.counts, position.opponent.counts]


def steps_view(play: Play) -> list[schemas.StepView]:
    """A play's steps, in the mover's numbering."""
    return [{"source": s.source, "target": s.target, "hit": s.hit} for s in play.steps]


def choices_view(position: Position, roll: Roll, rules: Rules) -> schemas.ChoicesView:
    """The legal steps of a roll as a graph, so that a client needs no rules of its own."""
    nodes, ends = choices(begin_turn(position, roll, rules))
    numbers = {node: number for number, node in enumerate(nodes)}
    return {
        "nodes": [
            {
                "steps": [
                    (s.source, s.target, die, s.hit, numbers[to]) for s, die, to in node.branches
                ],
                "held": node.turn.held,
            }
            for node in nodes
        ],
        "forced": len(ends) == 1,
    }


def ranked_views(
    position: Position, ranked: "Sequence[RankedPlay]", rules: Rules, away: tuple[int, int] | None
) -> list[schemas.RankedPlayView]:
    """Plays, the best first, each with the reasons why the best beats it at this score."""
    return list(map(ranked_view, ranked, reasons_in(position, ranked, rules, away)))


def ranked_view(entry: "RankedPlay", reasons: Sequence[Fact] = ()) -> schemas.RankedPlayView:
    """A play with its equity and chances."""
    return {
        "play": str(entry.play),
        "steps": steps_view(entry.play),
        "equity": entry.equity,
        "plies": entry.plies,
        "standard_error": entry.standard_error,
        "reasons": reasons_json(reasons),
        **chances_json(entry.chances),
    }
