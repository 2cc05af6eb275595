"""The answers about a position that need no engine."""

from tavla.api.errors import error_body
from tavla.formats import position_text
from tavla.formats.position_ids import full_gnu_id, full_xgid
from tavla.rules.diagram import diagram
from tavla.rules.dice import parse_roll, roll_name
from tavla.rules.options import Rules
from tavla.rules.position import Position, begin_turn
from tavla.rules.refusal import explain_attempt
from tavla.table.positions.analysis_schemas import IdsView, Named, PositionView
from tavla.table.positions.schemas import Attempt, Explanation, Situation, SituationView
from tavla.table.positions.views import choices_view, sides_view

PICTURE_TYPE = "image/svg+xml"


def situation_view(situation: Situation) -> SituationView:
    """The board, and the legal steps."""
    position, roll = Position.from_id(situation.position), parse_roll(situation.roll)
    return {
        "sides": sides_view(position),
        "roll_name": roll_name(roll),
        "choices": choices_view(position, roll, Rules(hit_and_run=situation.hit_and_run)),
    }


def explanation(attempt: Attempt) -> Explanation:
    """The rule that an attempt breaks, if any."""
    rules = Rules(hit_and_run=attempt.hit_and_run)
    start = begin_turn(Position.from_id(attempt.position), attempt.roll, rules)
    error = explain_attempt(start, attempt.taken, attempt.source, attempt.target)
    return {"error": error_body(error)["error"] if error else None}


def position_view(text: str) -> PositionView:
    """What an ID holds, and the board's Position ID."""
    (position, roll, away, is_cube_live), kind, whole = position_text.find_id(text)
    return {
        "id": position.id,
        "sides": sides_view(position),
        "roll": roll,
        "away": away,
        "is_cube_live": is_cube_live,
        "kind": kind,
        "whole": whole,
    }


def ids_view(named: Named) -> IdsView:
    """A position's full IDs."""
    position, roll = Position.from_id(named.position), named.roll and parse_roll(named.roll)
    situation = position_text.Situation(position, roll, named.away, named.is_cube_live)
    return {"xgid": full_xgid(situation), "gnu": full_gnu_id(situation)}


def picture(position_id: str, roll: str, play: str, *, hit_and_run: bool, dark: bool) -> bytes:
    """A position as an SVG file, with dice if there is a roll, and the arrows of a play of it."""
    board, dice = Position.from_id(position_id), parse_roll(roll) if roll or play else None
    rules = Rules(hit_and_run=hit_and_run)
    steps = board.parse_play(play, dice, rules).steps if dice and play else ()
    drawn = diagram(board.mover, board.opponent, title=board.id, roll=dice, steps=steps, dark=dark)
    return drawn.encode()
