"""The JSON of table talk."""

from typing import Annotated, Literal

from pydantic import StringConstraints
from typing_extensions import TypedDict

from tavla.api.schemas import RequestModel

# The catalogues have each under `phrase.<name>`.
Phrase = Literal[
    "hello",
    "good_luck",
    "what_a_roll",
    "no_fixing",
    "mars_coming",
    "tea",
    "one_moment",
    "well_played",
    "thanks",
    "another",
]


class Remark(RequestModel):
    """A `phrase` or a `text`. With an `id` of your own making, it is safe to send it again."""

    phrase: Phrase | None = None
    text: Annotated[str, StringConstraints(strip_whitespace=True)] | None = None
    id: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,64}$")] | None = None


class RemarkView(TypedDict):
    """What a seat said: a `phrase` or a `text`. `at` is in seconds since 1970."""

    id: str
    seat: int
    at: float
    phrase: str | None
    text: str | None


class OwnRemarkView(RemarkView):
    """A remark in its speaker's export."""

    table: str
