"""The JSON of practice."""

from typing import Annotated

from pydantic import Field, StrictInt
from typing_extensions import TypedDict

from tavla.analysis.review_json import ReasonJson
from tavla.api.schemas import RequestModel
from tavla.study.decisions import DecisionView
from tavla.table.positions.schemas import Dice, RankedPlayView

DECK_PATTERN = r"^(daily|openings|(kind|phase)-[a-z_]{1,30}|review-[0-9a-f]{1,40}-\d{1,4})$"


class Practising(RequestModel):
    """A deck, and the minutes by which a student's day is ahead of UTC's."""

    deck: Annotated[str, Field(pattern=DECK_PATTERN)]
    utc_offset: Annotated[StrictInt, Field(ge=-24 * 60, le=24 * 60)]


class PuzzleAnswer(Practising):
    """A play for a puzzle. Without one, the solution is asked for."""

    puzzle: Annotated[str, Field(pattern=r"^[\w+/:]{1,40}$")]
    play: str | None = None


class RoundView(TypedDict):
    """Today's round of a deck: whether each first try was right, and the puzzles still to come."""

    results: list[bool]
    left: int


class FirstPlayView(TypedDict):
    """The opening roll and its play, to which a puzzle is the reply."""

    roll: Dice
    play: str


class PuzzleView(TypedDict):
    """`is_open` if it has had a wrong try already, whose result is then the round's last."""

    id: str
    decision: DecisionView
    after: FirstPlayView | None
    is_open: bool


class NextView(RoundView):
    """`left` includes `puzzle`, unless that is open. With `more`, another round has puzzles."""

    puzzle: PuzzleView | None
    more: bool


class OriginalView(TypedDict):
    """The play that was made in the match, and what the best does better."""

    play: str
    reasons: list[ReasonJson]


class VerdictView(TypedDict):
    """The best plays. Hers has the index `played`, and `reasons` if it is not good enough."""

    plays: list[RankedPlayView]
    played: int | None
    is_right: bool
    reasons: list[ReasonJson]
    original: OriginalView | None
