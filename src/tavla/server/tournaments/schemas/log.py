"""A tournament's log."""

from typing import NotRequired

from typing_extensions import TypedDict

from tavla.club.tournament.model import Draw, Outcome, Terms


class LoggedMatch(TypedDict):
    """A match as it was when a change was made. `entrants` are IDs."""

    draw: Draw
    round: int
    entrants: tuple[int | None, int | None]
    outcome: Outcome | None
    winner: int | None
    score: tuple[int, int] | None


class LogEntry(TypedDict):
    """What a change did. `was` is the result that it replaced, and `player` whom it concerns."""

    kind: str
    match: NotRequired[LoggedMatch]
    was: NotRequired[LoggedMatch]
    undone: NotRequired[list[LoggedMatch]]
    entrants: NotRequired[list[int]]
    player: NotRequired[str]
    round: NotRequired[int]
    length: NotRequired[int]
    deadline: NotRequired[float | None]
    terms: NotRequired[Terms]
    old_terms: NotRequired[Terms]


class LogLineView(TypedDict):
    """A change, with the names that it needs. `by` is null if nobody made it.

    `bots` has those of its names that are bots'.
    """

    at: float
    by: str | None
    entry: LogEntry
    player: str | None
    names: dict[int, str]
    bots: list[str]
