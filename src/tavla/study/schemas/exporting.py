"""The request for a CSV file or an Anki deck."""

from typing import Annotated, Literal

from pydantic import Field

from tavla.api.schemas import RequestModel
from tavla.formats.spreadsheet import Separator
from tavla.study.schemas.progress import Index
from tavla.study.schemas.search import Query
from tavla.text import Language

_Id = Annotated[str, Field(pattern=r"^[0-9a-f]{1,40}$")]


class OfReview(RequestModel):
    """The plays of one of a review's players, or of all. A deck has only the marked ones."""

    kind: Literal["review"]
    id: _Id
    player: Index | None = None


class OfSearch(RequestModel):
    """All that a query finds."""

    kind: Literal["search"]
    query: Query


class OfCollection(RequestModel):
    """A collection's positions."""

    kind: Literal["collection"]
    id: _Id


class OfStars(RequestModel):
    """The starred positions."""

    kind: Literal["stars"]


class Exporting(RequestModel):
    """Which decisions, and in what form."""

    source: Annotated[OfReview | OfSearch | OfCollection | OfStars, Field(discriminator="kind")]
    format: Literal["apkg", "csv"]
    language: Language = "en"
    separator: Separator = ","
