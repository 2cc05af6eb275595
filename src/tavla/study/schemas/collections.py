"""The JSON of collections."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, StrictInt, model_validator
from typing_extensions import TypedDict

from tavla.analysis.facts import Kind
from tavla.analysis.phases import GamePhase
from tavla.api.schemas import RequestModel
from tavla.study.decisions import DecisionView
from tavla.study.schemas.progress import Index, PlaceView
from tavla.text.user_text import one_line

LONGEST_NAME = 60
MOST_POSITIONS = 1000
"""In one collection."""


def _tidied(name: str) -> str:
    if not (name := " ".join(one_line(name).split())):
        raise ValueError("a collection needs a name")
    return name


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_tidied)]


class Place(RequestModel):
    """A turn in one of her reviews."""

    review_id: Annotated[str, Field(pattern=r"^[0-9a-f]{1,40}$")]
    game: Index
    turn: Index


class Collecting(RequestModel):
    """The first `limit` decisions that a `query` finds, or else those at some `places`.

    Without a `name` the collection is only for practice: it is not listed, and newer ones push
    it out.
    """

    name: Name | None = None
    query: dict[str, Any] | None = None
    places: Annotated[list[Place], Field(max_length=MOST_POSITIONS)] | None = None
    limit: Annotated[StrictInt, Field(ge=1, le=MOST_POSITIONS)] = MOST_POSITIONS

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.query is None) == (self.places is None):
            raise ValueError("give either a query or places")
        return self


class Naming(RequestModel):
    """A collection's new name."""

    name: Name


class CollectionHead(TypedDict):
    """A collection with the number of its positions. Its deck is `collection-ID`."""

    id: str
    name: str | None
    count: int
    created_at: float


class CollectedView(TypedDict):
    """A decision in a collection. It has no `place` once its review is gone.

    Only a marked play has a `kind`.
    """

    number: int  # it stays the same when others are removed
    decision: DecisionView
    place: PlaceView | None
    play: str
    best: str
    loss: float
    phase: GamePhase
    kind: Kind | None
    played_at: float


class CollectionView(CollectionHead):
    """A collection with its first positions."""

    positions: list[CollectedView]
