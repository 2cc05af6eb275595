"""Private routes that answer questions about the rules, for the lessons and the board."""

from fastapi import APIRouter

from tavla.api.errors import error_body
from tavla.rules.dice import parse_roll, roll_name
from tavla.rules.options import Rules
from tavla.rules.position import Position, begin_turn
from tavla.rules.refusal import explain_attempt
from tavla.table.positions.schemas import Attempt, Explanation, Situation, SituationView
from tavla.table.positions.views import choices_view, sides_view

router = APIRouter(prefix="/api/rules")


@router.post("/turn")
def describe_turn(situation: Situation) -> SituationView:
    """The board, and the legal steps."""
    position, roll = Position.from_id(situation.position), parse_roll(situation.roll)
    return {
        "sides": sides_view(position),
        "roll_name": roll_name(roll),
        "choices": choices_view(position, roll, Rules(hit_and_run=situation.hit_and_run)),
    }


@router.post("/why")
def explain(attempt: Attempt) -> Explanation:
    """The rule that an attempt breaks, if any."""
    rules = Rules(hit_and_run=attempt.hit_and_run)
    start = begin_turn(Position.from_id(attempt.position), attempt.roll, rules)
    error = explain_attempt(start, attempt.taken, attempt.source, attempt.target)
    return {"error": error_body(error)["error"] if error else None}
