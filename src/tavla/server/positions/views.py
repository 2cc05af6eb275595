"""Builds the JSON of positions and plays."""

from typing import TYPE_CHECKING

from tavla.analysis.review_json import chances_json
from tavla.rules.dice import Roll
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position, begin_turn
from tavla.rules.turn import choices
from tavla.server.positions import schemas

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
    options = choices(begin_turn(position, roll, rules))
    numbers = {turn: number for number, turn in enumerate(options.next_steps)}
    nodes: list[schemas.Node] = [
        {
            "steps": [(s.source, s.target, die, s.hit, numbers[to]) for s, die, to in branches],
            "held": turn.held,
        }
        for turn, branches in options.next_steps.items()
    ]
    return {"nodes": nodes, "forced": len(options.plays) == 1}


def ranked_view(entry: "RankedPlay") -> schemas.RankedPlayView:
    """A play with its equity and chances."""
    return {
        "play": str(entry.play),
        "steps": steps_view(entry.play),
        "equity": entry.equity,
        "plies": entry.plies,
        "standard_error": entry.standard_error,
        **chances_json(entry.chances),
    }
