"""The JSON of a search among a student's own decisions."""

import datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, StrictInt, model_validator
from typing_extensions import TypedDict

from tavla.analysis.facts import Kind
from tavla.analysis.phases import GamePhase
from tavla.analysis.verdict import Mark
from tavla.api.schemas import RequestModel
from tavla.rules.position import Position
from tavla.rules.side import CHECKERS
from tavla.study.decisions import DecisionView
from tavla.study.schemas.progress import PlaceView

MOST_CONDITIONS = 12
LONGEST_PAGE = 50

Order = Literal["loss", "date", "likeness"]

_Die = Annotated[StrictInt, Field(ge=1, le=6)]
_Point = Annotated[StrictInt, Field(ge=1, le=24)]
_Checkers = Annotated[StrictInt, Field(ge=0, le=CHECKERS)]
_Needed = Annotated[StrictInt, Field(ge=1, le=99)]
_Loss = Annotated[float, Field(ge=0, le=100, strict=True)]
_PositionId = Annotated[
    str, Field(max_length=100), AfterValidator(lambda text: Position.from_id(text).id)
]


class Condition(RequestModel):
    """How many checkers, made points or blots a side has in a place.

    A span's two points are in the student's numbering, for either side.
    """

    side: Literal["own", "other"]
    place: Literal["bar", "off"] | tuple[_Point, _Point]
    count: Literal["checkers", "points", "blots"] = "checkers"
    least: _Checkers = 0
    most: _Checkers = CHECKERS

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.least > self.most:
            raise ValueError("least is more than most")
        if isinstance(self.place, str) and self.count != "checkers":
            raise ValueError("only checkers can be on the bar or off")
        return self


class CalendarDay(RequestModel):
    """A day, and the minutes by which the student's clock was ahead of UTC on it."""

    day: datetime.date
    utc_offset: Annotated[StrictInt, Field(ge=-24 * 60, le=24 * 60)] = 0


class Query(RequestModel):
    """What a decision must be. All fields must hold, and of a list any one; `pattern` wholly.

    Both ends of a range are part of it. `opponent` is the `value` of an `OpponentNameView`, or any
    spelling of that. `like` has the student on roll.
    """

    phases: Annotated[tuple[GamePhase, ...], Field(max_length=50)] = ()
    kinds: Annotated[tuple[Kind, ...], Field(max_length=50)] = ()
    least_loss: _Loss | None = None
    most_loss: _Loss | None = None
    rolls: Annotated[tuple[tuple[_Die, _Die], ...], Field(max_length=36)] = ()
    doubles: StrictBool | None = None
    own_needs: _Needed | None = None
    other_needs: _Needed | None = None
    standing: Literal["ahead", "level", "behind"] | None = None
    opponent: Annotated[str, Field(max_length=200)] | None = None
    since: CalendarDay | None = None
    until: CalendarDay | None = None
    recent: StrictBool = False  # only the matches that say where she loses most
    pattern: Annotated[tuple[Condition, ...], Field(max_length=MOST_CONDITIONS)] = ()
    like: _PositionId | None = None
    order: Order | None = None  # by default likeness with `like`, and otherwise loss

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.order == "likeness" and self.like is None:
            raise ValueError("the order by likeness needs a position in like")
        if self.most_loss is not None and (self.least_loss or 0) > self.most_loss:
            raise ValueError("least_loss is more than most_loss")
        if self.since and self.until and self.since.day > self.until.day:
            raise ValueError("since is later than until")
        return self


class Searching(RequestModel):
    """A query, and which part of its result is wanted."""

    query: Query
    offset: Annotated[StrictInt, Field(ge=0, le=10**8)] = 0
    limit: Annotated[StrictInt, Field(ge=0, le=LONGEST_PAGE)] = 20


class OpponentNameView(TypedDict):
    """A name, which is empty for a nameless seat, or else the `level` of Tavla's computer."""

    value: str
    name: str
    level: int | None


class MetOpponentView(OpponentNameView):
    """An opponent, and in how many of the matches that count she has met her."""

    matches: int


class FoundView(TypedDict):
    """One of her decisions. Only a marked play has a `kind`.

    `needs` has the points that each side needed for the match, and `likeness` is 1 for the very
    position that was asked for.
    """

    decision: DecisionView
    place: PlaceView
    play: str
    best: str
    loss: float
    mark: Mark | None
    kind: Kind | None
    phase: GamePhase
    needs: tuple[int, int] | None
    opponent: OpponentNameView
    played_at: float  # these three are its review's
    dated: bool
    table_id: str | None
    likeness: float | None


class SearchView(TypedDict):
    """The figures of a whole result, and a part of it.

    `unindexed` counts the reviews from before an upgrade that cannot be searched yet.
    """

    total: int
    loss: float
    pr: float | None
    items: list[FoundView]
    unindexed: int
