"""The JSON of collections."""

from typing import Annotated

from pydantic import AfterValidator, Field, StrictInt
from typing_extensions import TypedDict

from tavla.analysis.facts import Kind
from tavla.analysis.phases import GamePhase
from tavla.analysis.verdict import Mark
from tavla.api.schemas import RequestModel
from tavla.study.decisions import DecisionView
from tavla.study.schemas.progress import PlaceView
from tavla.study.schemas.search import Query
from tavla.text.user_text import one_line

LONGEST_NAME = 60
MOST_POSITIONS = 1000
"""In one collection."""


def _tidied(name: str) -> str:
    name = " ".join(one_line(name).split())
    if not "".join(filter(str.isprintable, name)).strip():
        raise ValueError("a collection needs a name")
    return name


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_tidied)]
Number = Annotated[int, Field(ge=0, lt=MOST_POSITIONS)]
Offset = Annotated[int, Field(ge=0, le=MOST_POSITIONS)]


class Collecting(RequestModel):
    """The first `limit` decisions that a query finds.

    Without a `name` the collection is only for practice: it is not listed, and newer ones push
    it out.
    """

    name: Name | None = None
    query: Query
    limit: Annotated[StrictInt, Field(ge=1, le=MOST_POSITIONS)] = MOST_POSITIONS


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

    Only a marked play has a `mark` and a `kind`.
    """

    number: int  # it stays the same when others are removed
    decision: DecisionView
    place: PlaceView | None
    play: str
    best: str
    loss: float
    mark: Mark | None
    phase: GamePhase
    kind: Kind | None
    played_at: float


class CollectionView(CollectionHead):
    """A collection with some of its positions."""

    positions: list[CollectedView]
