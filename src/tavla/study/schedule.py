"""When a puzzle comes back, by FSRS."""

import datetime
from typing import NamedTuple

import fsrs

_DAY_SECONDS = 24 * 3600
# Practice is daily, so there are no steps of minutes: a failed puzzle comes back the next day.
_SCHEDULER = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


class Day(NamedTuple):
    """A moment, and the midnights around it where the student is."""

    now: float
    start: float
    end: float

    @classmethod
    def at(cls, now: float, utc_offset: int) -> "Day":
        """For a student whose clock is so many minutes ahead of UTC."""
        start = (now + 60 * utc_offset) // _DAY_SECONDS * _DAY_SECONDS - 60 * utc_offset
        return cls(now, start, start + _DAY_SECONDS)

    @property
    def noon(self) -> float:
        """The middle of this day."""
        return self.noon_of(self.now)

    @property
    def earliest_start(self) -> float:
        """No day that is still running, in any time zone, began before this."""
        return self.now - _DAY_SECONDS

    def noon_of(self, moment: float) -> float:
        """The middle of the calendar day on which a moment falls."""
        return self.start + ((moment - self.start) // _DAY_SECONDS + 0.5) * _DAY_SECONDS


class Schedule(NamedTuple):
    """What FSRS knows of a puzzle.

    A day is stored as its noon, which stays on that day when the clocks change. FSRS counts whole
    periods of 24 hours, and between noons those are calendar days.
    """

    stability: float
    difficulty: float
    scheduled_at: float
    due: float


def after_try(before: Schedule | None, day: Day, *, is_right: bool) -> Schedule:
    """The schedule after a first try. Only the first in a day tells what she remembers."""
    if before and before.scheduled_at >= day.start:
        return before
    card, today = fsrs.Card(card_id=0), day.noon
    if before:
        stability, difficulty, last, due = before
        last = day.noon_of(last)
        card = fsrs.Card(0, fsrs.State.Review, None, stability, difficulty, _at(due), _at(last))
    rating = fsrs.Rating.Good if is_right else fsrs.Rating.Again
    card, _ = _SCHEDULER.review_card(card, rating, _at(today))
    assert card.stability
    assert card.difficulty
    return Schedule(card.stability, card.difficulty, today, card.due.timestamp())


def _at(seconds: float) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC)
