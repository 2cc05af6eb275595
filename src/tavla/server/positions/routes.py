"""Questions about the rules that need no table: the lessons ask them, and so does the board."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StrictBool, StrictInt

from tavla.formats.fields import Json
from tavla.rules.dice import parse_roll, roll_name
from tavla.rules.options import Rules
from tavla.rules.position import Position, begin_turn
from tavla.rules.refusal import explain_attempt
from tavla.rules.side import BAR, OFF
from tavla.server.errors import error_body
from tavla.server.tables.model.setup import RequestModel
from tavla.server.tables.views import choices_view

router = APIRouter(prefix="/api/rules", include_in_schema=False)

Source = Annotated[StrictInt, Field(gt=OFF, le=BAR)]
Target = Annotated[StrictInt, Field(ge=OFF, le=BAR)]


class Situation(RequestModel):
    """A position and a roll."""

    position: str
    roll: tuple[StrictInt, StrictInt]
    hit_and_run: StrictBool = False


class Attempt(Situation):
    """After the steps `taken` (each a source and a die), a checker is picked up or put down."""

    taken: Annotated[tuple[tuple[Source, StrictInt], ...], Field(max_length=4)]
    source: Source
    target: Target | None = None


@router.post("/turn")
def describe_turn(situation: Situation) -> Json:
    """The board, and the legal steps."""
    position, roll = Position.from_id(situation.position), parse_roll(situation.roll)
    return {
        "sides": [position.mover.counts, position.opponent.counts],
        "roll_name": roll_name(roll),
        "choices": choices_view(position, roll, Rules(hit_and_run=situation.hit_and_run)),
    }


@router.post("/why")
def explain(attempt: Attempt) -> Json:
    """The rule that an attempt breaks; `error` is null if it breaks none."""
    rules = Rules(hit_and_run=attempt.hit_and_run)
    start = begin_turn(Position.from_id(attempt.position), attempt.roll, rules)
    error = explain_attempt(start, attempt.taken, attempt.source, attempt.target)
    return {"error": error and error_body(error)["error"]}
