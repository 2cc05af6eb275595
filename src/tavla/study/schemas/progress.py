"""The JSON of a student's progress, her positions and her stars."""

from typing import Annotated

from pydantic import Field, StrictInt
from typing_extensions import TypedDict

from tavla.analysis.facts import Kind
from tavla.analysis.phases import GamePhase
from tavla.analysis.progress import Standard
from tavla.api.schemas import RequestModel
from tavla.study.decisions import DecisionView

LONGEST_NOTE = 500

Limit = Annotated[int, Field(ge=1, le=10**6)]
Index = Annotated[StrictInt, Field(ge=0, le=10**6)]


class PerformanceView(TypedDict):
    """The PR over the matches from `first` to `last`, with half the width of its 95% interval."""

    pr: float
    margin: float
    matches: int
    decisions: int
    first: float
    last: float


class PhaseLossView(TypedDict):
    """The decisions in a phase, all that they lost, and how many of them are marked."""

    phase: GamePhase
    decisions: int
    loss: float
    pr: float
    mistakes: int


class KindLossView(TypedDict):
    """The marked plays of a kind, and what they lost."""

    kind: Kind
    loss: float
    mistakes: int


class ProgressView(TypedDict):
    """Losses are of the last `recent` matches, the greatest first.

    `unclaimed` counts the reviews in which none of the names is hers.
    """

    current: PerformanceView | None
    standard: Standard | None
    trend: list[PerformanceView]
    recent: int
    phases: list[PhaseLossView]
    kinds: list[KindLossView]
    names: list[str]
    unclaimed: int
    stars: int


class PlaceView(TypedDict):
    """A turn in a review."""

    review_id: str
    game: int
    turn: int


class StarView(TypedDict):
    """A starred position. It has no `place` once its review is gone."""

    position: str
    decision: DecisionView
    place: PlaceView | None
    note: str


class Starring(RequestModel):
    """A turn in a review, and the note for it."""

    review_id: str
    game: Index
    turn: Index
    note: Annotated[str, Field(max_length=LONGEST_NOTE)]
