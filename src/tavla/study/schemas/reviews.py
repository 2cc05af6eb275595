"""The JSON of reviews. `AskedView` and `StateView` are part of the public API."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool
from typing_extensions import TypedDict

from tavla.analysis.review_json import (
    GameHeaderJson,
    PlayerJson,
    PlayJson,
    ProblemJson,
    ReviewJson,
)
from tavla.api.schemas import Refusal, RequestModel
from tavla.table.positions.schemas import RankedPlayView, Sides

Reading = Literal["western", "tavla", "tavla_hit_and_run"]
Count = Annotated[int, Field(ge=0, le=10**6)]
Outcome = Literal["added", "known", "replaced"]


class AskedView(TypedDict):
    """A review that is kept."""

    id: str
    state: Literal["waiting", "done"]


class QueuedView(TypedDict):
    """The share of a review's turns that are judged, and the reviews that come before it."""

    progress: float
    ahead: int


class StateView(AskedView, QueuedView):
    """`review` is null until it is done, and then as `tavla analyze --json` prints it."""

    review: ReviewJson | None


class ReviewChange(RequestModel):
    """How a file is to be read, and whether anyone with the review's address may see it.

    `is_mine` says whether the player in a `nameless` file is its student.
    """

    read_as: Reading | None = None
    shared: StrictBool | None = None
    is_mine: StrictBool | None = None


class ProblemView(ProblemJson):
    """A problem, with the file's `text` there and the `error` from which it is translated."""

    text: str
    error: Refusal


class DamageView(TypedDict):
    """The first problem of a file that was read in part, and the number of its others."""

    first: ProblemView
    more: int


class UploadView(TypedDict):
    """A file that has a review: a new one, one that she had, or one whose file it replaces."""

    name: str
    id: str
    outcome: Outcome
    damage: DamageView | None


class RefusedUploadView(TypedDict):
    """A file without a review."""

    name: str
    refusal: Refusal


class ReviewedPlayerView(TypedDict):
    """A name, which is empty for a nameless seat, and the `level` of Tavla's computer."""

    name: str
    level: int | None
    bot: bool


class ReviewHeadView(AskedView):
    """What a list shows of a review. `mine` is the student's index in `players`; `pr` is hers."""

    table_id: str | None
    file_name: str | None  # for its student only
    played_at: float
    dated: bool  # or else that is when its file was added
    players: list[ReviewedPlayerView]
    mine: int | None
    pr: float | None
    counted: bool
    nameless: bool  # a file of somebody without a name against the computer
    damage: DamageView | None
    error: Refusal | None


class ReviewListView(TypedDict):
    """A page of a student's reviews, the latest match first, and how many of all are waiting."""

    reviews: list[ReviewHeadView]
    waiting: int
    limit: Refusal | None  # why her matches are no longer reviewed


class LeadersView(TypedDict):
    """Which of two players played better, and which was luckier. Null is for neither."""

    better: int | None
    luckier: int | None


class ReviewView(ReviewHeadView, QueuedView):
    """A review without its games. `totals` is empty until it is done."""

    is_own: bool
    asks_name: bool  # it is hers, and she has never said which names are
    shared: bool
    read_as: Reading | None
    games: int
    problems: list[ProblemView]
    plies: int | None
    network: str | None
    totals: list[PlayerJson]
    leaders: LeadersView | None


class ReviewedTurnView(PlayJson):
    """A reviewed turn. `sides` has the mover first, and `played` is an index in `candidates`."""

    sides: Sides
    candidates: list[RankedPlayView]
    played: int
    note: str | None  # null unless the student has starred it


class ReviewedGameView(GameHeaderJson):
    """A reviewed game. `tallies` has each seat's index in the review's `players`."""

    plays: list[ReviewedTurnView]
    tallies: list[int]
    hit_and_run: bool


class NameView(TypedDict):
    """A name in a student's reviews, in how many it stands, and whether it is hers."""

    name: str
    matches: int
    is_own: bool


class OwnNames(RequestModel):
    """All the names that are a student's own."""

    names: Annotated[list[str], Field(max_length=50)]
