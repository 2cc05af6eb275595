"""A decision on its way into a file."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from tavla.analysis.review import GameReview
from tavla.analysis.verdict import Verdict
from tavla.formats.cube import Stakes
from tavla.formats.transcript import Game
from tavla.rules.options import Rules


class Entry(NamedTuple):
    """A judged turn, with what is known of its source. `number` is its index in the `game`.

    One that has outlasted its review has no game, and perhaps a `date`. If the play that was made
    is lost too, it is not `is_played`, and the verdict is on the best play.
    """

    verdict: Verdict
    stakes: Stakes
    rules: Rules
    game: Game | None = None
    number: int = 0
    file: str | None = None
    note: str | None = None
    date: datetime.date | None = None
    is_played: bool = True

    @property
    def day(self) -> str | None:
        """When it was played, as 2026-03-31."""
        day = self.game.played_at.date() if self.game and self.game.played_at else self.date
        return day.isoformat() if day else None


class Writer(Protocol):
    """A file that is made in memory, an entry at a time."""

    def add(self, entry: Entry, rank: int) -> None:
        """Add an entry, which comes after those of a lower rank."""

    def finish(self) -> bytes:
        """The file. Nothing can be added after this."""

    def seconds_to_hold(self, now: float) -> float:
        """How long the finished file should wait before it is handed over."""


def entries_of(review: GameReview, file: str | None) -> Iterator[Entry]:
    """Each turn of a game."""
    game = review.game
    for index, verdict in enumerate(review.verdicts):
        yield Entry(verdict, review.stakes(index), game.variant.rules, game, index, file)
